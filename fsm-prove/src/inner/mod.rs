//! Tries single runs on the real engine.
//!
//! `moves` asks `outer` which inputs are worth setting. `breadth` tries those in order, `walk` goes
//! far by chance, and `shorten` trims the `run` that has met a `target`.

mod agent;
mod aim;
mod breadth;
mod moves;
mod run;
mod shorten;
mod target;
mod waits;
mod walk;

pub(crate) use agent::Agent;
pub(crate) use breadth::search;
pub(crate) use run::Run;
pub(crate) use target::{Hunt, Target};
pub(crate) use walk::wander;
