//! The six steps of an update.
//!
//! An ordinary one has no trigger set, nothing to catch up on, and only reactions that do sums. It is
//! inlined into the game's loop as far as the choice, and whatever follows a transition is left out
//! of line.

use fsm_model::{RuleId, StateId};

use super::{Cause, Engine, Queue};
use crate::agent::{Edit, Tick, View};
use crate::finally::Finally;
use crate::rules::{Choice, Rules};
use crate::store::{Read, Store};
use crate::{Behavior, Dt, Fault, StateMachine};

#[inline(always)]
pub(crate) fn update<M: StateMachine>(
    store: &mut impl Store<Value = M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    dt: Dt,
) {
    // One branch for both: an ordinary status is zero, and so is the sign of a good step.
    if u32::from(View { store, catalog: rules }.status().0) | dt.sign() != 0 {
        core::hint::cold_path();
        return update_in_full(store, rules, behavior, dt);
    }
    advance(Edit { store, catalog: rules }, dt);
    if rules.model().uses.polled_reactions
        && let Some(reaction) =
            rules.react(&mut Tick { agent: Edit { store, catalog: rules }, dt: dt.nanoseconds })
    {
        core::hint::cold_path();
        return go_on_from(store, rules, behavior, reaction, dt);
    }
    let first = View { store, catalog: rules }.lane(0);
    // The behavior's branch then serves the checks too, and trying to do without it would gain nothing.
    let is_leaf_needed = behavior.__branches_on_state() && !rules.model().layout.has_regions();
    let choice = if is_leaf_needed {
        rules.with_leaf(
            first,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |leaf| {
                let choice = rules.poll(leaf, store);
                if choice.is_none() {
                    rest(store, rules, behavior, leaf, dt);
                }
                choice
            },
        )
    } else {
        let choice = if rules.may_fire(store) {
            any_choice(View { store, catalog: rules }, first)
        } else {
            None
        };
        if choice.is_none() {
            rest(store, rules, behavior, first, dt);
        }
        choice
    };
    if let Some(choice) = choice {
        core::hint::cold_path();
        fire_apart(store, rules, behavior, choice, dt);
    }
}

#[inline(always)]
fn any_choice<Message>(
    view: View<'_, impl Read, impl Rules<Message>>,
    first: StateId,
) -> Option<Choice> {
    let (mut lane, mut leaf) = (0, first);
    loop {
        if (lane == 0 || leaf != StateId::NONE)
            && let Some(choice) = view.catalog.poll(leaf, view.store)
        {
            return Some(choice);
        }
        lane += 1;
        if lane >= view.layout().lanes.count as usize {
            return None;
        }
        leaf = view.lane(lane);
    }
}

/// Step 2.
#[inline(always)]
pub(crate) fn advance<Message, R: Rules<Message>>(mut agent: Edit<'_, impl Store, R>, dt: Dt) {
    agent.pass_time(dt.nanoseconds);
    if agent.model().uses.holds {
        agent.catalog.hold(&mut Tick { agent, dt: dt.nanoseconds });
    }
}

/// The rest of an ordinary update in which nothing fires. `first` is the first active leaf.
#[inline(always)]
pub(crate) fn rest<M: StateMachine>(
    store: &mut impl Store<Value = M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    first: StateId,
    dt: Dt,
) {
    let queue = &mut Queue::new();
    let mut engine = Engine::new(store, rules, behavior, queue);
    engine.update_states(first, dt);
    if !engine.game.queue.waiting().is_empty() {
        engine.conclude();
    }
}

#[inline(never)]
fn fire_apart<M: StateMachine>(
    store: &mut impl Store<Value = M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    choice: Choice,
    dt: Dt,
) {
    fire(store, rules, behavior, choice, dt);
}

/// The rest of an ordinary update in which some leaf has made `choice`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn fire<M: StateMachine>(
    store: &mut impl Store<Value = M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    choice: Choice,
    dt: Dt,
) {
    let queue = &mut Queue::new();
    let mut engine = Engine::new(store, rules, behavior, queue);
    engine.game.queue.dt = dt.nanoseconds;
    if rules.model().layout.has_regions() {
        engine.reborrow().round(None);
    } else {
        engine.take_choice(choice, None);
    }
    engine.respond(dt);
    engine.finish();
}

#[inline(never)]
fn update_in_full<M: StateMachine>(
    store: &mut impl Store<Value = M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    dt: Dt,
) {
    let queue = &mut Queue::new();
    let mut engine = Engine::new(store, rules, behavior, queue);
    engine.start();
    if dt.is_bad() {
        engine.game.fault(&mut engine.agent, Fault::BadTime, None);
    }
    advance(engine.agent.reborrow(), dt);
    engine.update_from(0, dt);
}

/// The rest of an update that was ordinary up to `reaction`.
#[inline(never)]
pub(crate) fn go_on_from<M: StateMachine>(
    store: &mut impl Store<Value = M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    reaction: RuleId,
    dt: Dt,
) {
    Engine::new(store, rules, behavior, &mut Queue::new()).update_from(reaction, dt);
}

impl<M, S, R, B> Engine<'_, M, S, R, B>
where
    M: StateMachine,
    S: Store<Value = M::Value>,
    R: Rules<M::Message>,
    B: Behavior<M> + ?Sized,
{
    /// The reactions from this id on, and all that follows them.
    #[inline]
    fn update_from(mut self, reaction: RuleId, dt: Dt) {
        self.game.queue.dt = dt.nanoseconds;
        if self.agent.model().uses.polled_reactions {
            self.react(reaction, None);
        }
        self.agent.see_triggers(dt.nanoseconds);
        let guard = Finally::new(&mut self, |engine| engine.agent.reset_seen_triggers());
        if guard.held.agent.model().uses.further_rounds {
            guard.held.reborrow().rounds();
        } else {
            guard.held.round(None);
        }
        guard.held.respond(Dt { seconds: dt.seconds(), ..dt });
        drop(guard);
        self.finish();
    }

    /// What follows step 4, up to step 6.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn respond(&mut self, dt: Dt) {
        self.run_requests();
        self.update_states(self.agent.view().lane(0), dt);
        self.run_requests();
    }

    /// Step 5. Nothing here can panic, so it all folds away if the callback does nothing.
    #[inline(always)]
    fn update_states(&mut self, first: StateId, dt: Dt) {
        let model = self.agent.model();
        if model.layout.width() == 1 {
            return self.update_state(first, dt);
        }
        for lane in 0..model.layout.lanes.count as usize {
            let leaf = if lane == 0 { first } else { self.agent.view().lane(lane) };
            for &state in model.states.get(leaf.index()).map_or(&[][..], |leaf| &leaf.path) {
                self.update_state(state, dt);
            }
        }
    }

    #[inline(always)]
    fn update_state(&mut self, state: StateId, dt: Dt) {
        self.game.call(&mut self.agent, state, Cause::NONE, |behavior, state, cx| {
            behavior.update(state, cx, dt.seconds);
        });
    }

    #[cold]
    #[inline(never)]
    fn conclude(mut self) {
        self.run_requests();
        self.finish();
    }
}
