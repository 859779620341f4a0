//! The way from one set of states to another, which leaves an agent whole if a callback panics.

use fsm_model::{Effect, StateId};

use super::pick::Pick;
use super::tree::{self, Event};
use crate::agent::{Edit, Status};
use crate::catalog::Catalog;
use crate::store::Store;

/// An agent on its way from one set of states to another. If it is dropped before it is complete,
/// it goes the rest of the way with no callback, and the states that were still to be entered get
/// their `enter` at the next call.
pub(super) struct Passage<'a, S: Store<Value: Clone + Default>, C: Catalog> {
    pub(super) agent: Edit<'a, S, C>,
    /// In file order.
    picks: &'a [Pick],
    /// The frame value that code supplied.
    value: Option<S::Value>,
    stage: Stage,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Leaving,
    Entering,
    Resuming,
    Complete,
}

impl<'a, S: Store<Value: Clone + Default>, C: Catalog> Passage<'a, S, C> {
    #[inline]
    pub(super) fn new(agent: Edit<'a, S, C>, picks: &'a [Pick], value: Option<S::Value>) -> Self {
        Self { agent, picks, value, stage: Stage::Leaving }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn leave(
        &mut self,
        pick: &Pick,
        mut tell: impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
    ) {
        leave(&mut self.agent, pick, &mut tell);
    }

    /// Changes the stack, between the exits and the enters.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn shift(&mut self) {
        self.stage = shift(&mut self.agent, self.picks, self.value.take());
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn arrive(
        &mut self,
        pick: &Pick,
        mut tell: impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
    ) {
        let agent = &mut self.agent;
        match pick.flight.effect {
            Effect::Stay => {}
            _ if self.stage == Stage::Resuming => tree::resume(agent, &mut tell),
            _ => tree::enter(agent, pick.entry(agent.model()), pick.goal(), None, &mut tell),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn complete(mut self) {
        self.stage = Stage::Complete;
    }
}

impl<S: Store<Value: Clone + Default>, C: Catalog> Drop for Passage<'_, S, C> {
    #[inline(always)]
    fn drop(&mut self) {
        if self.stage != Stage::Complete {
            recover(
                self.agent.store,
                self.agent.catalog,
                self.picks,
                self.stage,
                self.value.take(),
            );
        }
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn leave<S: Store<Value: Default> + ?Sized, C: Catalog + ?Sized>(
    agent: &mut Edit<'_, S, C>,
    pick: &Pick,
    tell: &mut impl FnMut(&mut Edit<'_, S, C>, Event, StateId),
) {
    let has_stack = agent.layout().frames > 1;
    match pick.flight.effect {
        Effect::Stay => {}
        Effect::Push if has_stack => tree::pause(agent, tell),
        Effect::Clear if has_stack => tree::exit_all_frames(agent, tell),
        _ => tree::exit(agent, pick.exited, tell),
    }
}

/// A pick that does more than change the active frame is the only one that changes anything.
#[cfg_attr(not(debug_assertions), inline(always))]
fn shift<S: Store<Value: Clone + Default> + ?Sized>(
    agent: &mut Edit<'_, S, impl Catalog + ?Sized>,
    picks: &[Pick],
    value: Option<S::Value>,
) -> Stage {
    let (top, has_stack) = (agent.view().top(), agent.layout().frames > 1);
    let effect = picks.last().map_or(Effect::Stay, |pick| pick.flight.effect);
    if effect != Effect::Stay {
        agent.store.note_change();
    }
    match effect {
        Effect::Pop if top > 0 => {
            agent.pop_frame();
            return Stage::Resuming;
        }
        Effect::Push if has_stack => {
            agent.push_frame(value.unwrap_or_else(|| agent.store.value(top).clone()));
        }
        Effect::Stay | Effect::To if value.is_none() => {}
        _ => *agent.store.value_mut(top) = value.unwrap_or_default(),
    }
    Stage::Entering
}

#[cold]
fn recover<T: Clone + Default>(
    store: &mut dyn Store<Value = T>,
    catalog: &dyn Catalog,
    picks: &[Pick],
    mut stage: Stage,
    value: Option<T>,
) {
    let (agent, model) = (&mut Edit { store, catalog }, catalog.model());
    if stage == Stage::Leaving {
        picks.iter().rev().for_each(|pick| leave(agent, pick, &mut |_, _, _| {}));
        stage = shift(agent, picks, value);
        agent.flag(Status::OWES_RESUME, stage == Stage::Resuming);
    }
    for pick in
        picks.iter().filter(|pick| pick.flight.effect != Effect::Stay && stage == Stage::Entering)
    {
        let (root, view) = (pick.entry(model), agent.view());
        let entered = view.leaves(view.top()).filter(|&id| model.is_within(id, root)).max();
        tree::enter(agent, root, pick.goal(), None, &mut |agent, _, state| {
            if Some(state) > entered {
                agent.set_owed(state, true);
                agent.flag(Status::OWES_ENTER, true);
            }
        });
    }
    agent.evaluate_missing_durations();
}
