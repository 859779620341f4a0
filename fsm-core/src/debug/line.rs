//! The lines that a sink receives.

use core::fmt;

use fsm_model::{Effect, Model, Reason, StateId};

use crate::Fault;

/// One line of debug output, in parts. `Display` gives the text.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Line<'a> {
    /// An agent changed state.
    Change(ChangeLine<'a>),
    /// Something went wrong.
    Fault(FaultLine<'a>),
}

/// `Guard: Chase -> Flee (transition: any state, health < 20)`
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct ChangeLine<'a> {
    /// The agent's name, or else the machine's.
    pub agent: &'a str,
    /// The first leaf left or paused.
    pub from: &'a str,
    /// The first leaf entered or resumed.
    pub to: &'a str,
    /// Every leaf left or paused.
    pub left: LeafNames<'a>,
    /// Every leaf entered or resumed.
    pub entered: LeafNames<'a>,
    /// What kind of change it was.
    pub effect: Effect,
    /// Why, in the file's wording.
    pub reason: Reason<'a>,
}

/// The names of one or more leaves, in file order. `Display` gives `Fly + Slam`.
#[derive(Clone, Copy)]
pub struct LeafNames<'a> {
    pub(crate) model: &'a Model,
    pub(crate) first: StateId,
    pub(crate) others: &'a [StateId],
}

impl<'a> LeafNames<'a> {
    /// Each name.
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        let ids = [self.first]
            .into_iter()
            .chain(self.others.iter().copied().filter(|&id| id != StateId::NONE));
        ids.map(move |id| &*self.model.state(id).name)
    }
}

impl fmt::Display for LeafNames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut names = self.names().enumerate();
        names.try_for_each(|(count, name)| {
            write!(f, "{}{name}", if count == 0 { "" } else { " + " })
        })
    }
}

impl fmt::Debug for LeafNames<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.names()).finish()
    }
}

/// `Worker: fault stack-full: cannot push onto a full stack; ...`
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FaultLine<'a> {
    /// The agent's name, or else the machine's.
    pub agent: &'a str,
    /// What went wrong.
    pub fault: Fault,
}

impl ChangeLine<'_> {
    pub(crate) fn write_without_agent(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} -> {} ({}: {})", self.left, self.entered, self.effect.label(), self.reason)
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Change(change) => {
                write!(f, "{}: ", change.agent)?;
                change.write_without_agent(f)
            }
            Self::Fault(FaultLine { agent, fault }) => {
                write!(f, "{agent}: fault {}: {fault}", fault.name())
            }
        }
    }
}
