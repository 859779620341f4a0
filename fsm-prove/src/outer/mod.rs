//! Follows every run at once, with bounds in place of values and with times left open.
//!
//! `step` is the engine on a `situation`, one path at a time. `closure` gathers all that the agent
//! can come to, and `way_back` shows that the game can always bring a goal about.

mod audit;
mod checkpoints;
mod closure;
mod oracle;
mod situation;
mod step;
mod way_back;

pub use audit::{Audit, Call};
pub(crate) use closure::explore;
pub(crate) use situation::{Precision, Situation};
pub(crate) use step::{Act, Pace, Place, Step};
pub(crate) use way_back::{Strays, always_leads_back};

/// The most situations or agents that one search keeps, which bounds its memory.
pub(crate) const MOST_KEPT: usize = 200_000;
