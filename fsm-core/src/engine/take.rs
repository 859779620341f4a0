//! Step 4: exits, then actions, then enters.

use fsm_model::{Effect, StateId};

use super::passage::Passage;
use super::pick::{PerLeaf, Pick};
use super::{Cause, Engine};
use crate::agent::Status;
use crate::change::{Flight, Leaves};
use crate::rules::Rules;
use crate::store::Store;
use crate::{Behavior, Change, Fault, StateMachine, debug};

impl<M, S, R, B> Engine<'_, M, S, R, B>
where
    M: StateMachine,
    S: Store<Value = M::Value>,
    R: Rules<M::Message>,
    B: Behavior<M> + ?Sized,
{
    /// Refuses a push that cannot be made.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn admit(&mut self, pick: &Pick, message: Option<&M::Message>) -> Result<(), Fault> {
        let model = self.agent.model();
        let fault = match pick.flight.effect {
            Effect::Push if model.state(pick.target).parent != StateId::MACHINE => {
                Fault::NotTopLevel
            }
            Effect::Push if self.agent.view().top() + 1 == model.layout.frames => Fault::StackFull,
            _ => return Ok(()),
        };
        self.game.fault(&mut self.agent, fault, message);
        Err(fault)
    }

    #[inline(never)]
    pub(super) fn take_several(
        mut self,
        picks: &[Pick],
        message: Option<&M::Message>,
        value: Option<M::Value>,
    ) {
        let mut sorted = PerLeaf::new();
        let in_file_order = if picks.is_sorted_by_key(|pick| pick.exited) {
            picks
        } else {
            sorted.extend(picks.iter().copied());
            sorted.sort_unstable_by_key(|pick| pick.exited);
            &sorted
        };
        self.take(picks, in_file_order, message, value);
    }

    /// Takes picks that have been admitted. `value` is the frame value that code supplied.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take(
        &mut self,
        picks: &[Pick],
        in_file_order: &[Pick],
        message: Option<&M::Message>,
        value: Option<M::Value>,
    ) {
        let (model, mut before) = (self.agent.model(), PerLeaf::new());
        self.note_lanes(&mut before);
        if self.agent.view().has_deferred() {
            // If a callback panics, the next call delivers the messages that this change frees.
            self.agent.flag(Status::PENDING_MESSAGES, true);
        }
        let cause = |pick| cause(model, pick, &before, message);
        let Self { agent, game } = self;
        for pick in picks {
            if let Some(rule) = pick.flight.rule {
                game.behavior.__fired(rule as usize);
            }
            game.run_steps(agent, pick, |rule| &rule.before, cause(pick));
        }
        let mut passage = Passage::new(agent.reborrow(), in_file_order, value);
        for pick in in_file_order.iter().rev() {
            passage.leave(pick, |agent, event, state| game.tell(agent, event, state, cause(pick)));
        }
        for pick in picks {
            game.run_steps(&mut passage.agent, pick, |rule| &rule.between, cause(pick));
        }
        passage.shift();
        for pick in in_file_order {
            passage.arrive(pick, |agent, event, state| game.tell(agent, event, state, cause(pick)));
        }
        passage.complete();
        for pick in picks.iter().filter(|pick| pick.flight.effect != Effect::Stay) {
            self.announce(pick, cause(pick));
        }
    }

    /// With one lane, a flight says all that there is to say about leaves.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn note_lanes(&self, lanes: &mut PerLeaf<StateId>) {
        let view = self.agent.view();
        if view.layout().has_regions() {
            lanes.extend((0..view.layout().lanes.count as usize).map(|lane| view.lane(lane)));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn announce(&mut self, pick: &Pick, cause: Cause<'_, M::Message>) {
        let (model, mut after) = (self.agent.model(), PerLeaf::new());
        self.note_lanes(&mut after);
        let is_partial = model.layout.has_regions() && pick.flight.effect == Effect::To;
        let lanes =
            model.state(if is_partial { pick.entry(model) } else { StateId::MACHINE }).lanes;
        let flight = Flight { to: self.agent.view().lane(lanes.0 as usize), ..pick.flight };
        let leaves =
            Leaves { entered: after.get(lanes.indices()).unwrap_or_default(), ..cause.leaves };
        let cause = Cause { flight: Some(&flight), leaves, ..cause };
        self.game.call(&mut self.agent, flight.to, cause, |behavior, _, cx| {
            let change = Change::new(cx.catalog, flight, leaves, cause.message);
            if debug::ENABLED && cx.store.name().is_heard() {
                debug::write(&change.line(cx.name()));
            }
            behavior.changed(change, cx);
        });
    }
}

/// `lanes` is what the active frame held before anything was taken.
#[inline]
pub(super) fn cause<'a, Message>(
    model: &fsm_model::Model,
    pick: &'a Pick,
    lanes: &'a [StateId],
    message: Option<&'a Message>,
) -> Cause<'a, Message> {
    let has_several = model.layout.has_regions() && pick.flight.effect != Effect::Stay;
    let left = if has_several { &lanes[model.state(pick.exited).lanes.indices()] } else { &[] };
    Cause { message, flight: Some(&pick.flight), leaves: Leaves { left, entered: &[] } }
}
