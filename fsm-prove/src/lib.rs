//! Checks a machine's `promises` against every run.
//!
//! `outer` follows every run at once, and some that cannot happen, so what it never meets is
//! impossible. `inner` tries single runs on the real engine, so what it meets is possible.
//! `schedule` gives each its turn until one of them decides.
//!
//! This crate is internal and has no stable API. Designers use `fsm prove`.

mod fuel;
mod inner;
mod interval;
mod obstacles;
mod outer;
mod program;
mod schedule;
mod scripts;

use std::ops::ControlFlow;

use fsm_core::Definition;
use fsm_lang::promise::Promise;
pub use outer::{Audit, Call};

/// What is known of one promise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Whether it holds.
    pub verdict: Verdict,
    /// The run that shows it, for a broken `never` or `returnsTo` and for a `reaches` that holds.
    /// It passes on this machine.
    pub script: Option<String>,
    /// The same run as a regression test, which fails for as long as it breaks the promise.
    pub test_script: Option<String>,
}

impl Finding {
    /// An undecided promise, with the reason.
    pub fn undecided(reason: String) -> Self {
        Self { verdict: Verdict::Undecided(reason), script: None, test_script: None }
    }
}

/// Never a guess.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is true of every run.
    Holds,
    /// It is not.
    Broken,
    /// What stood in the way.
    Undecided(String),
}

/// How far the work has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Progress {
    /// The updates and messages that have been followed, which is the same on every computer.
    pub steps: u64,
    /// How many promises have a verdict.
    pub decided: usize,
}

/// A finding for each promise, in order. It goes on until all are decided, or `watch` breaks.
pub fn prove(
    definition: &Definition,
    promises: &[Promise],
    watch: &mut dyn FnMut(Progress) -> ControlFlow<()>,
) -> Vec<Finding> {
    let program = program::Program::new(definition, promises);
    schedule::Schedule::new(&program, promises).run(&fuel::Meter::new(watch))
}
