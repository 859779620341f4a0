//! Messages and moves, from the game or queued by callbacks.

use arrayvec::ArrayVec;
use fsm_model::{Effect, MOST_FIELDS, StateId};

use super::pick::Pick;
use super::{Cause, Engine, Request};
use crate::agent::{Status, fields_of};
use crate::catalog::Space;
use crate::handle::Payload;
use crate::outline::MessageInfo;
use crate::rules::Rules;
use crate::store::Store;
use crate::{Behavior, Fault, StateMachine};

impl<M, S, R, B> Engine<'_, M, S, R, B>
where
    M: StateMachine,
    S: Store<Value = M::Value>,
    R: Rules<M::Message>,
    B: Behavior<M> + ?Sized,
{
    #[inline]
    pub(crate) fn send(mut self, message: &M::Message) -> bool {
        self.start();
        let taken = self.deliver(message);
        self.run_requests();
        self.finish();
        taken
    }

    pub(crate) fn command(
        mut self,
        effect: Effect,
        target: StateId,
        value: Option<M::Value>,
    ) -> Result<(), Fault> {
        self.start();
        let outcome = self.relocate(effect, target, value);
        self.run_requests();
        self.finish();
        outcome
    }

    /// Says whether a transition was taken. A message that the definition lacks is ignored.
    #[inline]
    fn deliver(&mut self, message: &M::Message) -> bool {
        let Some(index) = self.agent.catalog.position(Space::Message, message.key()) else {
            return false;
        };
        if self.agent.layout().deferred.count > 0 && self.reborrow().puts_aside(index, message) {
            return false;
        }
        let (model, cause) = (self.agent.model(), Cause { message: Some(message), ..Cause::NONE });
        for lane in (0..model.layout.lanes.count as usize).rev() {
            let leaf = model.states.get(self.agent.view().lane(lane).index());
            for &state in leaf.map_or(&[][..], |leaf| &leaf.path).iter().rev() {
                self.game.call(&mut self.agent, state, cause, |behavior, state, cx| {
                    behavior.message(state, message, cx);
                });
            }
        }
        self.react(0, Some(message));
        self.round(Some(message))
    }

    #[inline(never)]
    fn puts_aside(mut self, index: usize, message: &M::Message) -> bool {
        let (view, catalog) = (self.agent.view(), self.agent.catalog);
        let is_deferred = view.defers(view.top(), index);
        if is_deferred && !self.agent.defer(index, &fields_of(catalog, Some(message))) {
            self.game.fault(&mut self.agent, Fault::DeferredFull, Some(message));
        }
        is_deferred
    }

    /// Takes out the oldest message that no active or paused state defers.
    fn release(&mut self) -> Option<M::Message> {
        let view = self.agent.view();
        let is_free =
            |&(_, index): &(_, usize)| !(0..=view.top()).any(|frame| view.defers(frame, index));
        let (place, index) = view.deferred().enumerate().find(is_free)?;
        let values: ArrayVec<_, MOST_FIELDS> = view.deferred_fields(place, index).collect();
        self.agent.remove_deferred(place);
        MessageInfo::<M>::new(self.agent.catalog, index).build(&values)
    }

    fn relocate(
        &mut self,
        effect: Effect,
        target: StateId,
        value: Option<M::Value>,
    ) -> Result<(), Fault> {
        let view = self.agent.view();
        let pick = Pick::requested(view, effect, target, view.least_exited(effect, target));
        self.admit(&pick, None)?;
        self.reborrow().take_several(&[pick], None, value);
        Ok(())
    }

    #[inline]
    pub(super) fn run_requests(&mut self) {
        if !self.game.queue.waiting().is_empty() || self.agent.view().has_deferred() {
            self.reborrow().drain();
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn drain(mut self) {
        while let Some(request) =
            self.release().map(Request::Send).or_else(|| self.game.queue.next())
        {
            match request {
                Request::Send(message) => _ = self.deliver(&message),
                // The fault callback has heard of a refusal, and there is no caller to tell.
                Request::Move(effect, target, value) => drop(self.relocate(effect, target, value)),
            }
        }
        self.agent.flag(Status::PENDING_MESSAGES, false);
    }
}
