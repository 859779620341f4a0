//! What can go wrong while a machine runs.

use core::fmt;

use crate::engine::MOST_REQUESTS;

/// Something that a machine was asked to do and did not. It is never left half changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fault {
    /// `dt` was negative, NaN or infinite, and counted as zero.
    BadTime,
    /// Callbacks made more than 64 requests in one call from the game, or the rounds of one update
    /// chose more than 512 transitions. The rest were dropped.
    Runaway,
    /// A push found `stackDepth` frames on the stack already.
    StackFull,
    /// Code pushed a state that is nested in another.
    NotTopLevel,
    /// Code pushed a state that the definition does not have, such as one that a reload removed.
    /// Such handles are ignored, so this is only returned, and no callback hears of it.
    UnknownState,
    /// A message was to be deferred while `deferCapacity` were waiting, and was dropped.
    DeferredFull,
}

impl Fault {
    /// The name that traces use, such as `stack-full`.
    pub fn name(self) -> &'static str {
        match self {
            Self::BadTime => "bad-time",
            Self::Runaway => "runaway",
            Self::StackFull => "stack-full",
            Self::NotTopLevel => "not-top-level",
            Self::UnknownState => "unknown-state",
            Self::DeferredFull => "deferred-full",
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BadTime => f.write_str("dt is negative, NaN or infinite, and counts as zero"),
            Self::Runaway => write!(
                f,
                "callbacks made more than {MOST_REQUESTS} requests in one call, and the rest were \
                 dropped; check for a cycle of `send` or `go_to` calls"
            ),
            Self::StackFull => f.write_str(
                "cannot push onto a full stack; raise `stackDepth` in the file, or pop first",
            ),
            Self::DeferredFull => f.write_str(
                "the queue of deferred messages is full, and a message was dropped; raise \
                 `deferCapacity` in the file",
            ),
            Self::NotTopLevel => f.write_str("cannot push a nested state; push a top-level one"),
            Self::UnknownState => {
                f.write_str("cannot push a state that the definition does not have")
            }
        }
    }
}

impl core::error::Error for Fault {}
