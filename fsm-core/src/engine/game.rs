//! Calls the game back.

use fsm_model::StateId;

use super::queue::Queue;
use super::tree::Event;
use crate::agent::{Edit, NO_FIELDS};
use crate::catalog::{Catalog, state_of};
use crate::change::{Flight, Leaves};
use crate::store::Store;
use crate::{Behavior, Context, Fault, StateMachine};

/// What a callback can learn about why it is called.
pub(crate) struct Cause<'a, Message> {
    pub(crate) message: Option<&'a Message>,
    pub(crate) flight: Option<&'a Flight>,
    pub(crate) leaves: Leaves<'a>,
}

impl<Message> Copy for Cause<'_, Message> {}

impl<Message> Clone for Cause<'_, Message> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<Message> Cause<'_, Message> {
    pub(super) const NONE: Self = Self { message: None, flight: None, leaves: Leaves::NONE };
}

/// The game's side of one call.
pub(super) struct Game<'a, M: StateMachine, B: ?Sized> {
    pub(super) behavior: &'a mut B,
    pub(super) queue: &'a mut Queue<M>,
}

impl<M: StateMachine, B: Behavior<M> + ?Sized> Game<'_, M, B> {
    /// Calls the game back about `state`.
    #[inline(always)]
    pub(super) fn call(
        &mut self,
        agent: &mut Edit<'_, impl Store<Value = M::Value>, impl Catalog>,
        state: StateId,
        cause: Cause<'_, M::Message>,
        callback: impl FnOnce(&mut B, M::State, &mut Context<'_, M>),
    ) {
        let (index, catalog) = (agent.store.agent(), agent.catalog);
        let mut cx =
            Context { agent: index, store: agent.store, catalog, queue: self.queue, state, cause };
        callback(self.behavior, state_of(catalog, state), &mut cx);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn tell(
        &mut self,
        agent: &mut Edit<'_, impl Store<Value = M::Value>, impl Catalog>,
        event: Event,
        state: StateId,
        cause: Cause<'_, M::Message>,
    ) {
        let model = agent.model();
        let has_steps = model.uses.state_steps;
        match event {
            Event::Enter => {
                if model.uses.end && model.is_end(state) {
                    self.queue.drop_moves();
                }
                if has_steps && !model.state(state).on_enter.is_empty() {
                    agent.reborrow().assign(&model.state(state).on_enter, NO_FIELDS, 0);
                }
                self.call(agent, state, cause, B::enter);
                if has_steps {
                    agent.evaluate_duration(agent.view().top(), state);
                }
            }
            Event::Exit => {
                if has_steps && !model.state(state).on_exit.is_empty() {
                    agent.reborrow().assign(&model.state(state).on_exit, NO_FIELDS, 0);
                }
                self.call(agent, state, cause, B::exit);
            }
            Event::Pause => self.call(agent, state, cause, B::pause),
            Event::Resume => self.call(agent, state, cause, B::resume),
        }
    }

    #[cold]
    pub(super) fn fault(
        &mut self,
        agent: &mut Edit<'_, impl Store<Value = M::Value>, impl Catalog>,
        fault: Fault,
        message: Option<&M::Message>,
    ) {
        let state = agent.view().first_leaf(agent.view().top());
        self.call(agent, state, Cause { message, ..Cause::NONE }, |behavior, _, cx| {
            behavior.fault(fault, cx);
        });
    }
}
