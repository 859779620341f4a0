//! A behavior that only takes notes, for a game to act on after the call.

use core::fmt;
use std::vec::{Drain, Vec};

use crate::{Behavior, Context, Fault, StateMachine};

/// Collects every callback but `update` and `changed`, in order.
///
/// A behavior cannot borrow a world that also owns the machine. Lend the machine this instead, and
/// go through the events once the call has returned and the world is free again.
///
/// ```
/// # use fsm_core::{EventKind, Events, prelude::*};
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// let (mut ai, mut events) = (guard::Machine::new(), Events::new());
/// ai.start(&mut events);
/// let kinds: Vec<_> = events.drain().map(|event| event.kind).collect();
/// assert_eq!(kinds, [EventKind::Enter(guard::State::Patrol)]);
/// ```
pub struct Events<M: StateMachine>(Vec<Event<M>>);

/// One callback, with what its context said at the time.
#[non_exhaustive]
pub struct Event<M: StateMachine> {
    /// Which callback it was.
    pub kind: EventKind<M::State, M::Action>,
    /// The agent's index in its crowd, or 0.
    pub agent: usize,
    /// The message that caused it, if one did.
    pub message: Option<M::Message>,
    /// The active frame's value.
    pub value: M::Value,
}

/// A callback of [`Behavior`], with its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is named after its callback")]
pub enum EventKind<State, Action> {
    Enter(State),
    Exit(State),
    Pause(State),
    Resume(State),
    Message(State),
    Action(Action),
    Fault(Fault),
}

impl<M: StateMachine> Events<M> {
    /// With nothing collected.
    pub fn new() -> Self {
        Self(Vec::new())
    }

    /// Takes the events out, oldest first, and keeps the room for the next call.
    pub fn drain(&mut self) -> Drain<'_, Event<M>> {
        self.0.drain(..)
    }

    /// Whether nothing is waiting.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn note(&mut self, kind: EventKind<M::State, M::Action>, cx: &Context<'_, M>) {
        let (message, value) = (cx.message().cloned(), cx.value().clone());
        self.0.push(Event { kind, agent: cx.agent(), message, value });
    }
}

impl<M: StateMachine> Behavior<M> for Events<M> {
    fn enter(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.note(EventKind::Enter(state), cx);
    }

    fn exit(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.note(EventKind::Exit(state), cx);
    }

    fn pause(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.note(EventKind::Pause(state), cx);
    }

    fn resume(&mut self, state: M::State, cx: &mut Context<'_, M>) {
        self.note(EventKind::Resume(state), cx);
    }

    fn message(&mut self, state: M::State, _: &M::Message, cx: &mut Context<'_, M>) {
        self.note(EventKind::Message(state), cx);
    }

    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M>) {
        self.note(EventKind::Action(action), cx);
    }

    fn fault(&mut self, fault: Fault, cx: &Context<'_, M>) {
        cx.report(fault);
        self.note(EventKind::Fault(fault), cx);
    }

    #[inline(always)]
    fn __branches_on_state(&self) -> bool {
        false
    }
}

impl<M: StateMachine> Default for Events<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: StateMachine> fmt::Debug for Events<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(&self.0).finish()
    }
}

impl<M: StateMachine> fmt::Debug for Event<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Event");
        fields
            .field("kind", &self.kind)
            .field("agent", &self.agent)
            .field("message", &self.message);
        fields.finish_non_exhaustive()
    }
}
