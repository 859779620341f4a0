//! An agent's name, which takes no room in builds that never show it.

#[cfg(feature = "std")]
use std::string::String;

/// A name for [`StateMachine::named`](crate::StateMachine::named): a `&'static str`, or with `std`
/// a `String`. Names are left out when machines are compared.
#[derive(Clone, Debug, Default)]
pub struct AgentName([Stored; super::KEEPS_NAMES as usize]);

#[derive(Clone, Debug, Default)]
enum Stored {
    #[default]
    None,
    Static(&'static str),
    #[cfg(feature = "std")]
    Shared(std::sync::Arc<str>),
    /// A stand-in for an agent, whose changes are not the game's.
    #[cfg(feature = "std")]
    Muted,
}

impl AgentName {
    pub(crate) fn get(&self) -> Option<&str> {
        match self.0.first()? {
            Stored::None => None,
            Stored::Static(name) => Some(name),
            #[cfg(feature = "std")]
            Stored::Shared(name) => Some(name),
            #[cfg(feature = "std")]
            Stored::Muted => None,
        }
    }

    #[cfg(feature = "std")]
    pub(crate) fn muted() -> Self {
        Self(core::array::from_fn(|_| Stored::Muted))
    }

    /// Whether the agent's changes of state are written.
    #[inline(always)]
    pub(crate) fn is_heard(&self) -> bool {
        match self.0.first() {
            None => false,
            #[cfg(feature = "std")]
            Some(Stored::Muted) => false,
            Some(_) => true,
        }
    }
}

impl From<&'static str> for AgentName {
    fn from(name: &'static str) -> Self {
        Self(core::array::from_fn(|_| Stored::Static(name)))
    }
}

#[cfg(feature = "std")]
impl From<String> for AgentName {
    fn from(name: String) -> Self {
        Self(core::array::from_fn(|_| Stored::Shared(name.as_str().into())))
    }
}

impl Eq for AgentName {}

/// Debug and release builds must agree on which machines are equal.
impl PartialEq for AgentName {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}
