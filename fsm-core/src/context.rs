//! What a callback can do with the machine that called it.

use core::fmt;
use core::time::Duration;

use fsm_model::{Effect, StateId};

use crate::agent::{Edit, View};
use crate::catalog::{Catalog, id_of, state_of};
use crate::debug::{self, FaultLine, Line};
use crate::engine::{Cause, Queue, Request};
use crate::outline::Outline;
use crate::role::{Role, Settable};
use crate::store::Store;
use crate::{Change, Fault, Frame, Parameter, Scalar, StateMachine, Tag, Trigger, VariantOf};

/// The machine, as one of its callbacks sees it.
///
/// Setting a parameter takes effect at once. `send`, `push`, `pop`, `clear` and `go_to` are
/// requests: they wait until the step in progress is complete, and then run first in, first out,
/// inside the same call from the game.
pub struct Context<'a, M: StateMachine> {
    pub(crate) store: &'a mut dyn Store<Value = M::Value>,
    pub(crate) catalog: &'a dyn Catalog,
    pub(crate) queue: &'a mut Queue<M>,
    pub(crate) state: StateId,
    /// A field, since a call through `store` would keep the optimiser from seeing past the callback.
    pub(crate) agent: usize,
    pub(crate) cause: Cause<'a, M::Message>,
}

impl<'a, M: StateMachine> Context<'a, M> {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_, dyn Store<Value = M::Value> + '_, dyn Catalog + '_> {
        View { store: self.store, catalog: self.catalog }
    }

    #[inline(always)]
    fn edit(&mut self) -> Edit<'_, dyn Store<Value = M::Value> + 'a, dyn Catalog + 'a> {
        Edit { store: self.store, catalog: self.catalog }
    }

    /// The value of a parameter or a setting.
    #[inline(always)]
    pub fn get<T: Scalar>(&self, parameter: Parameter<M::Marker, T, impl Role>) -> T {
        self.view().get(parameter)
    }

    /// Sets a parameter.
    #[inline(always)]
    pub fn set<T: Scalar>(&mut self, parameter: Parameter<M::Marker, T, impl Settable>, value: T) {
        self.edit().set(parameter, value);
    }

    /// The agent's variant, if it has one.
    pub fn variant(&self) -> Option<VariantOf<M>> {
        self.view().variant_handle()
    }

    /// Chooses a variant at once: see [`StateMachine::set_variant`].
    pub fn set_variant(&mut self, variant: impl Into<Option<VariantOf<M>>>) {
        self.edit().choose_variant(variant.into());
    }

    /// Sets a trigger. If this update has already chosen its transitions, the next one sees it.
    #[inline(always)]
    pub fn trigger(&mut self, trigger: Trigger<M::Marker, impl Settable>) {
        self.edit().set_trigger(trigger, true);
    }

    /// Clears a trigger before an update has seen it.
    pub fn reset_trigger(&mut self, trigger: Trigger<M::Marker, impl Settable>) {
        self.edit().set_trigger(trigger, false);
    }

    /// Whether a trigger is set.
    #[inline(always)]
    pub fn is_triggered(&self, trigger: Trigger<M::Marker, impl Role>) -> bool {
        self.view().is_triggered(trigger)
    }

    /// The state that this callback is about. For an action, that is the first leaf left, or the
    /// transition's owner if nothing is left.
    #[inline(always)]
    pub fn state(&self) -> M::State {
        state_of(self.catalog, self.state)
    }

    /// Whether `state` is active, which it is from just before its `enter` to just after its `exit`.
    #[inline(always)]
    pub fn is_in(&self, state: M::State) -> bool {
        self.view().is_in(state)
    }

    /// Whether an active state has `tag`.
    pub fn has_tag(&self, tag: impl Tag<M::Marker>) -> bool {
        self.view().has_tag(tag)
    }

    /// The active states, in file order.
    pub fn active(&self) -> impl DoubleEndedIterator<Item = M::State> {
        self.view().frame(self.view().top()).map(|state| state_of(self.catalog, state))
    }

    /// Seconds since [`Context::state`] was entered, or zero once it has been exited.
    #[inline(always)]
    pub fn time_in_state(&self) -> f32 {
        self.view().seconds_in(self.view().top(), self.state)
    }

    /// The exact time since `state` was entered, if it is active.
    pub fn time_in(&self, state: M::State) -> Option<Duration> {
        self.view().time_in(state)
    }

    /// The message that caused this callback, if one did.
    pub fn message(&self) -> Option<&'a M::Message> {
        self.cause.message
    }

    /// The transition or request in flight, if this callback is part of one.
    pub fn change(&self) -> Option<Change<'a, M>> {
        self.cause
            .flight
            .map(|&flight| Change::new(self.catalog, flight, self.cause.leaves, self.cause.message))
    }

    /// The number of frames on the stack, which is at least 1.
    pub fn depth(&self) -> usize {
        self.view().top() + 1
    }

    /// The frames, from the bottom to the active one.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = Frame<'_, M>> + ExactSizeIterator {
        Frame::all(self.store, self.catalog)
    }

    /// The active frame's value.
    #[inline(always)]
    pub fn value(&self) -> &M::Value {
        self.store.value(self.view().top())
    }

    /// The active frame's value, to change.
    #[inline(always)]
    pub fn value_mut(&mut self) -> &mut M::Value {
        self.store.value_mut(self.view().top())
    }

    /// The value `frames` frames below the active one, if the stack is that deep.
    pub fn value_below(&self, frames: usize) -> Option<&M::Value> {
        Some(self.store.value(self.view().top().checked_sub(frames)?))
    }

    /// The same value, to change: a way to hand a result to the task that waits for it.
    pub fn value_below_mut(&mut self, frames: usize) -> Option<&mut M::Value> {
        Some(self.store.value_mut(self.view().top().checked_sub(frames)?))
    }

    /// Requests [`StateMachine::send`].
    pub fn send(&mut self, message: impl Into<M::Message>) {
        self.queue.push(Request::Send(message.into()));
    }

    /// Requests [`StateMachine::go_to`].
    pub fn go_to(&mut self, state: M::State) {
        self.request(Effect::To, state, None);
    }

    /// Requests [`StateMachine::go_to_with`].
    pub fn go_to_with(&mut self, state: M::State, value: M::Value) {
        self.request(Effect::To, state, Some(value));
    }

    /// Requests [`StateMachine::push`]. A refusal goes to the `fault` callback.
    pub fn push(&mut self, state: M::State, value: M::Value) {
        self.request(Effect::Push, state, Some(value));
    }

    /// Requests [`StateMachine::pop`].
    pub fn pop(&mut self) {
        self.queue.push(Request::Move(Effect::Pop, StateId::NONE, None));
    }

    /// Requests [`StateMachine::clear`].
    pub fn clear(&mut self) {
        self.queue.push(Request::Move(Effect::Clear, StateId::NONE, None));
    }

    /// Requests [`StateMachine::clear_to`].
    pub fn clear_to(&mut self, state: M::State, value: M::Value) {
        self.request(Effect::Clear, state, Some(value));
    }

    fn request(&mut self, effect: Effect, state: M::State, value: Option<M::Value>) {
        if let Some(target) = id_of(self.catalog, state) {
            self.queue.push(Request::Move(effect, target, value));
        }
    }

    /// The agent's index in its crowd, or 0 for a machine on its own.
    #[inline(always)]
    pub fn agent(&self) -> usize {
        self.agent
    }

    /// The agent's name: see [`StateMachine::named`].
    pub fn name(&self) -> &str {
        self.view().name()
    }

    /// The definition's states, parameters and transitions.
    pub fn outline(&self) -> Outline<'a, M> {
        Outline::new(self.catalog)
    }

    /// Writes a fault to the debug sink, as the default `fault` callback does.
    pub fn report(&self, fault: Fault) {
        debug::write(&Line::Fault(FaultLine { agent: self.name(), fault }));
    }
}

impl<M: StateMachine> fmt::Debug for Context<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("state", &&*self.catalog.model().state(self.state).name)
            .field("message", &self.message())
            .field("change", &self.change())
            .finish_non_exhaustive()
    }
}
