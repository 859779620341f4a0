//! What restoring changed.

use core::fmt;
use std::string::String;
use std::vec::Vec;

use super::RestoreError;

/// What had to change for a machine to fit an edited definition. `Display` gives a line for each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Migration(pub(super) Vec<Adjustment>);

impl Migration {
    /// Whether everything carried over as it was.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each change.
    pub fn adjustments(&self) -> &[Adjustment] {
        &self.0
    }

    /// Adds the changes of another agent that are not listed yet.
    pub(crate) fn merge(&mut self, other: Self) {
        for adjustment in other.0 {
            if !self.0.contains(&adjustment) {
                self.0.push(adjustment);
            }
        }
    }
}

/// One change in a [`Migration`], with the name of what it concerns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Adjustment {
    /// The parameter is new, and starts at its default.
    ParameterAdded(String),
    /// The parameter is gone, and its value with it.
    ParameterDropped(String),
    /// The parameter was found through its `formerly`.
    ParameterRenamed {
        /// The saved name.
        from: String,
        /// The name in the file.
        to: String,
    },
    /// The parameter has a new type, which holds its value exactly.
    ValueConverted(String),
    /// The parameter's new type cannot hold its value, so it has its default.
    ValueLost(String),
    /// The parameter has become a setting, so the file's value takes the place of its own.
    ParameterIsSetting(String),
    /// The variant is gone from the file, so the agent has none.
    VariantGone(String),
    /// The state is gone from the file. It gets no `exit`.
    StateGone(String),
    /// The state was found through its `formerly`.
    StateRenamed {
        /// The saved name.
        from: String,
        /// The name in the file.
        to: String,
    },
    /// The state has another parent, and stays active with its time.
    StateMoved(String),
    /// The state cannot be active with the leaves that were kept. Unless it is gone from the file, it
    /// gets its `exit` at the next call.
    StateLeft(String),
    /// The state has become active, and gets its `enter` at the next call.
    StateAdded(String),
    /// The frame with this top-level state has left the stack. Those of its states that still
    /// exist get their `exit` at the next call.
    FrameDropped(String),
    /// The state has left more frames than the agent can hold pending exits for, so at least one
    /// of its `exit` calls is not made.
    ExitSkipped(String),
    /// A timer of a transition of this state, or of the machine, starts again.
    TimerRestarted(String),
    /// A cooldown or a count of repeats of this state, or of the machine, is zero, since its rule
    /// is gone or cannot be identified.
    CooldownCleared(String),
    /// A deferred message no longer fits the file, and is dropped.
    MessageDropped(String),
    /// The state has forgotten its last child.
    HistoryDropped(String),
}

impl fmt::Display for Adjustment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ParameterAdded(name) => {
                write!(f, "the parameter `{name}` is new, and has its default")
            }
            Self::ParameterDropped(name) => write!(f, "the parameter `{name}` is gone"),
            Self::ParameterRenamed { from, to } => {
                write!(f, "the parameter `{from}` is now `{to}`")
            }
            Self::ValueConverted(name) => {
                write!(f, "the parameter `{name}` keeps its value in a new type")
            }
            Self::ValueLost(name) => {
                write!(
                    f,
                    "the parameter `{name}` has its default, since its new type cannot hold its value"
                )
            }
            Self::ParameterIsSetting(name) => write!(f, "the parameter `{name}` is now a setting"),
            Self::VariantGone(name) => write!(f, "the variant `{name}` is gone"),
            Self::StateGone(name) => write!(f, "the state `{name}` is gone"),
            Self::StateRenamed { from, to } => write!(f, "the state `{from}` is now `{to}`"),
            Self::StateMoved(name) => write!(f, "the state `{name}` has moved, and stays active"),
            Self::StateLeft(name) => write!(f, "the state `{name}` is no longer active"),
            Self::StateAdded(name) => write!(f, "the state `{name}` will be entered"),
            Self::FrameDropped(name) => {
                write!(f, "the frame of `{name}` is dropped from the stack")
            }
            Self::ExitSkipped(name) => {
                write!(
                    f,
                    "the state `{name}` has left several frames, and does not get an `exit` for each"
                )
            }
            Self::TimerRestarted(name) => write!(f, "a timer of `{name}` starts again"),
            Self::CooldownCleared(name) => {
                write!(f, "a cooldown or a count of repeats of `{name}` is cleared")
            }
            Self::MessageDropped(name) => write!(f, "a deferred `{name}` is dropped"),
            Self::HistoryDropped(name) => write!(f, "the history of `{name}` is forgotten"),
        }
    }
}

impl fmt::Display for Migration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines = self.0.iter().enumerate();
        lines
            .try_for_each(|(count, line)| write!(f, "{}{line}", if count == 0 { "" } else { "\n" }))
    }
}

/// What fitting has changed so far.
#[derive(Default)]
pub(super) struct Notes {
    pub(super) adjustments: Vec<Adjustment>,
    /// The first loss that only a migration accepts.
    pub(super) refusal: Option<RestoreError>,
}

impl Notes {
    pub(super) fn add(&mut self, adjustment: Adjustment) {
        self.adjustments.push(adjustment);
    }

    pub(super) fn refuse(&mut self, error: impl FnOnce() -> RestoreError) {
        self.refusal.get_or_insert_with(error);
    }
}
