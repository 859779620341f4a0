//! What a machine does, written once for every kind of storage and rules.
//!
//! `update` has the six steps. `round` and `further` choose, `take` orders what the picks do, and
//! `tree` enters and exits states. `react` runs reactions and `steps` what a rule does. `request`
//! runs messages and moves, and `life` starts and stops.

mod further;
mod game;
mod life;
mod passage;
mod pick;
mod queue;
mod react;
mod request;
mod round;
mod steps;
mod take;
mod tree;
mod update;

pub use further::MOST_CHOSEN;
pub(crate) use game::Cause;
use game::Game;
#[cfg(feature = "std")]
pub(crate) use pick::{PerLeaf, Pick, gather};
pub use queue::MOST_REQUESTS;
pub(crate) use queue::{Queue, Request};
pub(crate) use update::update;
#[cfg(feature = "std")]
pub(crate) use update::{advance, fire, go_on_from, rest};

use crate::StateMachine;
use crate::agent::Edit;

/// One call from the game. `M` is the machine that the behavior is written against.
pub(crate) struct Engine<'a, M: StateMachine, S, R, B: ?Sized> {
    agent: Edit<'a, S, R>,
    game: Game<'a, M, B>,
}

impl<'a, M: StateMachine, S, R, B: ?Sized> Engine<'a, M, S, R, B> {
    #[inline(always)]
    pub(crate) fn new(
        store: &'a mut S,
        rules: &'a R,
        behavior: &'a mut B,
        queue: &'a mut Queue<M>,
    ) -> Self {
        Self { agent: Edit { store, catalog: rules }, game: Game { behavior, queue } }
    }

    /// Functions that are not inlined take this copy by value, which lets the original stay in
    /// registers.
    #[inline(always)]
    fn reborrow(&mut self) -> Engine<'_, M, S, R, B> {
        Engine::new(self.agent.store, self.agent.catalog, self.game.behavior, self.game.queue)
    }
}
