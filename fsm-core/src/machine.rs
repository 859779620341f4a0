//! The trait that game code drives a machine through.

use core::fmt;
use core::hash::Hash;
use core::time::Duration;

use fsm_model::{Effect, StateId};

use crate::agent::{Edit, Status, View};
use crate::catalog::{Catalog, Space, id_of, state_of};
use crate::debug::AgentName;
use crate::engine::{self, Engine, Queue};
use crate::handle::{Keyed, Marked, Payload};
use crate::outline::Outline;
use crate::role::{Role, Settable};
use crate::rules::Rules;
#[cfg(feature = "std")]
use crate::snapshot::{self, Migration, Policy, RestoreError, Snapshot};
use crate::store::{Read, Store};
use crate::{Behavior, Dt, Fault, Frame, Parameter, Scalar, Tag, Trigger, VariantOf};

/// A machine's storage and rules. Only `fsm-core` and generated code implement this.
#[expect(missing_docs, reason = "hidden from games")]
pub trait Parts<Message, Value> {
    type Store: Store<Value = Value>;
    type Rules: Rules<Message>;

    fn parts(&self) -> (&Self::Store, &Self::Rules);
    fn parts_mut(&mut self) -> (&mut Self::Store, &Self::Rules);
}

/// One agent's state machine, generated or loaded.
///
/// Methods that can change the state take the game's [`Behavior`], or `&mut ()` for no callbacks.
/// Each of them but `stop` and `reset` first enters the initial state if the machine has not started.
///
/// Games use this trait, and do not implement it.
pub trait StateMachine: Sized + Parts<Self::Message, Self::Value> {
    /// The generated `State` enum, or a loaded machine's `StateHandle`.
    type State: Copy + Eq + Hash + fmt::Debug + Send + Sync + 'static + Keyed;
    /// The generated `Action` enum, or a loaded machine's `ActionHandle`.
    type Action: Copy + Eq + Hash + fmt::Debug + Send + Sync + 'static + Keyed;
    /// The generated `Message` enum, or `LoadedMessage`.
    type Message: Clone + PartialEq + fmt::Debug + Send + Sync + 'static + Payload;
    /// What each frame of the stack carries.
    type Value: Clone + Default;
    /// The type that ties parameter handles to this kind of machine.
    type Marker: Copy + Eq + fmt::Debug + 'static + Marked;
    /// The machine that behaviors are written against: this one, unless it wraps another.
    type Base: StateMachine<
            State = Self::State,
            Action = Self::Action,
            Message = Self::Message,
            Value = Self::Value,
            Marker = Self::Marker,
            Base = Self::Base,
        >;

    /// Names the agent in debug output and to `fsm attach`. A build with neither stores no name.
    #[must_use]
    fn named(mut self, name: impl Into<AgentName>) -> Self {
        *self.parts_mut().0.name_mut() = name.into();
        self
    }

    /// As [`StateMachine::set_seed`], for a new agent.
    #[must_use]
    fn seeded(mut self, seed: u64) -> Self {
        self.set_seed(seed);
        self
    }

    /// Sets the generator's state. The same seed and inputs then give the same run everywhere.
    ///
    /// Without this, an agent takes a seed of its own each time that it starts, which differs from
    /// launch to launch. A file that never draws has no generator; a loaded or `Live` machine still
    /// keeps the seed, for a reload that adds a draw.
    fn set_seed(&mut self, seed: u64) {
        edit(self).set_seed(seed, true);
    }

    /// The generator's state, which as a seed repeats the draws from here on. `None` until it has one.
    fn seed(&self) -> Option<u64> {
        view(self).seed().map(|(state, _)| state)
    }

    /// As [`StateMachine::set_variant`], for a new agent.
    #[must_use]
    fn with_variant(mut self, variant: impl Into<Option<VariantOf<Self>>>) -> Self {
        self.set_variant(variant);
        self
    }

    /// Gives the agent this variant's settings at once, or with `None` the declared ones. It calls
    /// no callback.
    ///
    /// Before a start, each parameter that still has the previous variant's default gets this
    /// one's. After a start, defaults apply at [`StateMachine::reset`].
    fn set_variant(&mut self, variant: impl Into<Option<VariantOf<Self>>>) {
        edit(self).choose_variant(variant.into());
    }

    /// The variant that was last chosen, if any.
    fn variant(&self) -> Option<VariantOf<Self>> {
        view(self).variant_handle()
    }

    /// The agent's name if it has one, or else the machine's.
    fn name(&self) -> &str {
        view(self).name()
    }

    /// Lets `dt` pass, takes the transitions that fire, calls `update` on the active states
    /// and resets the triggers.
    #[inline(always)]
    fn update<B: Behavior<Self::Base> + ?Sized>(&mut self, dt: impl Into<Dt>, behavior: &mut B) {
        let (store, rules) = self.parts_mut();
        engine::update(store, rules, behavior, dt.into());
    }

    /// Hands `message` to the active states at once, and says whether it made a transition fire.
    #[inline]
    fn send<B: Behavior<Self::Base> + ?Sized>(
        &mut self,
        message: impl Into<Self::Message>,
        behavior: &mut B,
    ) -> bool {
        let (store, rules) = self.parts_mut();
        Engine::new(store, rules, behavior, &mut Queue::new()).send(&message.into())
    }

    /// Enters the initial state now, if the machine has not started.
    fn start<B: Behavior<Self::Base> + ?Sized>(&mut self, behavior: &mut B) {
        let (store, rules) = self.parts_mut();
        Engine::new(store, rules, behavior, &mut Queue::new()).only_start();
    }

    /// Exits every frame, top down, and leaves the machine as if not started: no history, cooldown,
    /// deferred message or trigger, but its other parameters kept. Requests that the exits make are dropped.
    fn stop<B: Behavior<Self::Base> + ?Sized>(&mut self, behavior: &mut B) {
        let (store, rules) = self.parts_mut();
        Engine::new(store, rules, behavior, &mut Queue::new()).stop(false);
    }

    /// As [`StateMachine::stop`], and gives every parameter its default in the agent's variant, for an
    /// agent that is used again.
    fn reset<B: Behavior<Self::Base> + ?Sized>(&mut self, behavior: &mut B) {
        let (store, rules) = self.parts_mut();
        Engine::new(store, rules, behavior, &mut Queue::new()).stop(true);
    }

    /// Changes the active frame to `state`, exiting as little as possible and keeping its value.
    fn go_to<B: Behavior<Self::Base> + ?Sized>(&mut self, state: Self::State, behavior: &mut B) {
        let _ = command(self, Effect::To, Some(state), None, behavior);
    }

    /// As [`StateMachine::go_to`], but replaces the frame's value after the exits.
    fn go_to_with<B: Behavior<Self::Base> + ?Sized>(
        &mut self,
        state: Self::State,
        value: Self::Value,
        behavior: &mut B,
    ) {
        let _ = command(self, Effect::To, Some(state), Some(value), behavior);
    }

    /// Pauses the active states, and enters `state` on a new frame that carries `value`.
    ///
    /// # Errors
    ///
    /// If the stack is full or `state` is not a top-level state. The `fault` callback hears of it
    /// too, and nothing changes. A state that a reload has removed is an error with no callback.
    fn push<B: Behavior<Self::Base> + ?Sized>(
        &mut self,
        state: Self::State,
        value: Self::Value,
        behavior: &mut B,
    ) -> Result<(), Fault> {
        command(self, Effect::Push, Some(state), Some(value), behavior)
    }

    /// Exits the active frame and resumes the one below. The last frame goes to the initial state.
    fn pop<B: Behavior<Self::Base> + ?Sized>(&mut self, behavior: &mut B) {
        let _ = command(self, Effect::Pop, None, None, behavior);
    }

    /// Exits every frame, and enters the initial state with the default value.
    fn clear<B: Behavior<Self::Base> + ?Sized>(&mut self, behavior: &mut B) {
        let _ = command(self, Effect::Clear, None, None, behavior);
    }

    /// Exits every frame, and enters `state` with `value`: a new order.
    fn clear_to<B: Behavior<Self::Base> + ?Sized>(
        &mut self,
        state: Self::State,
        value: Self::Value,
        behavior: &mut B,
    ) {
        let _ = command(self, Effect::Clear, Some(state), Some(value), behavior);
    }

    /// The value of a parameter or a setting.
    #[inline(always)]
    fn get<T: Scalar>(&self, parameter: Parameter<Self::Marker, T, impl Role>) -> T {
        view(self).get(parameter)
    }

    /// Sets a parameter.
    #[inline(always)]
    fn set<T: Scalar>(&mut self, parameter: Parameter<Self::Marker, T, impl Settable>, value: T) {
        edit(self).set(parameter, value);
    }

    /// Sets a trigger, which the next update sees and then resets.
    #[inline(always)]
    fn trigger(&mut self, trigger: Trigger<Self::Marker, impl Settable>) {
        edit(self).set_trigger(trigger, true);
    }

    /// Clears a trigger before an update has seen it.
    fn reset_trigger(&mut self, trigger: Trigger<Self::Marker, impl Settable>) {
        edit(self).set_trigger(trigger, false);
    }

    /// Whether a trigger is set.
    fn is_triggered(&self, trigger: Trigger<Self::Marker, impl Role>) -> bool {
        view(self).is_triggered(trigger)
    }

    /// Whether the initial state has been entered.
    fn is_started(&self) -> bool {
        !view(self).status().has(Status::UNSTARTED)
    }

    /// The first active leaf. Before the machine starts, the leaf that it will start in.
    #[inline(always)]
    fn state(&self) -> Self::State {
        let view = view(self);
        state_of(view.catalog, view.first_leaf(view.top()))
    }

    /// Whether `state` is active. None is before the machine starts, nor are those in paused frames.
    #[inline(always)]
    fn is_in(&self, state: Self::State) -> bool {
        view(self).is_in(state)
    }

    /// Whether an active state has `tag`.
    fn has_tag(&self, tag: impl Tag<Self::Marker>) -> bool {
        view(self).has_tag(tag)
    }

    /// Whether the active top-level state is `final` and done. Nothing stops by itself.
    #[inline]
    fn is_done(&self) -> bool {
        view(self).model().uses.end && view(self).overshoot(StateId::MACHINE).is_some()
    }

    /// False if no update from the present states can read `parameter`, so that the game can skip
    /// working it out. A message that the game or a callback sends may still read it.
    fn needs<T: Scalar>(&self, parameter: Parameter<Self::Marker, T, impl Settable>) -> bool {
        let view = view(self);
        let index = view.catalog.position(Space::Parameter, parameter.key);
        index.is_some_and(|index| view.needs(index as u16))
    }

    /// The active states, in file order: parents before their children.
    fn active(&self) -> impl DoubleEndedIterator<Item = Self::State> {
        let view = view(self);
        view.frame(view.top()).map(move |state| state_of(view.catalog, state))
    }

    /// Seconds since [`StateMachine::state`] was entered.
    #[inline]
    fn time_in_state(&self) -> f32 {
        let (view, top) = (view(self), self.depth() - 1);
        view.seconds_in(top, view.first_leaf(top))
    }

    /// The exact time since `state` was entered, if it is active.
    fn time_in(&self, state: Self::State) -> Option<Duration> {
        view(self).time_in(state)
    }

    /// The number of frames on the stack, which is at least 1.
    #[inline]
    fn depth(&self) -> usize {
        view(self).top() + 1
    }

    /// The frames, from the bottom to the active one.
    fn stack(&self) -> impl DoubleEndedIterator<Item = Frame<'_, Self>> + ExactSizeIterator {
        let (store, rules) = self.parts();
        Frame::all(store, rules)
    }

    /// The active frame's value.
    fn value(&self) -> &Self::Value {
        self.parts().0.value(view(self).top())
    }

    /// The active frame's value, to change.
    fn value_mut(&mut self) -> &mut Self::Value {
        let top = view(self).top();
        self.parts_mut().0.value_mut(top)
    }

    /// Everything that decides the machine's future, by names, for a save game.
    ///
    /// Within one process, as for rollback, `clone` does the same job far faster.
    #[cfg(feature = "std")]
    fn snapshot(&self) -> Snapshot<Self::Value> {
        let (store, catalog) = self.parts();
        snapshot::save(View { store, catalog })
    }

    /// Goes on from a snapshot as if never interrupted, and calls no callback.
    ///
    /// If the file has been edited since, states and parameters are found by name or `formerly`,
    /// moved leaves stay active, and exact numbers change type. The result lists each change.
    ///
    /// # Errors
    ///
    /// If the snapshot is damaged, or a state, frame or value would be lost. Nothing changes.
    #[cfg(feature = "std")]
    fn restore(&mut self, snapshot: &Snapshot<Self::Value>) -> Result<Migration, RestoreError> {
        let (store, rules) = self.parts_mut();
        snapshot::restore(store, rules, snapshot, Policy::Refuse)
    }

    /// As [`StateMachine::restore`], but accepts those losses and lists them. A value that does not
    /// fit gives way to the default. A frame whose state is gone falls back to the initial
    /// states of the nearest surviving ancestor, which get their `enter` at the next call. With no
    /// such ancestor the frame is dropped; the bottom one goes to the initial state instead.
    ///
    /// # Errors
    ///
    /// If the snapshot is damaged. Nothing changes.
    #[cfg(feature = "std")]
    fn migrate(&mut self, snapshot: &Snapshot<Self::Value>) -> Result<Migration, RestoreError> {
        let (store, rules) = self.parts_mut();
        snapshot::restore(store, rules, snapshot, Policy::Migrate)
    }

    /// Why each transition of the active states is or is not firing, highest priority first.
    ///
    /// ```
    /// # use fsm_core::prelude::*;
    /// # fsm_core::include_fsm!("doc/guard.fsm");
    /// let mut ai = guard::Machine::new();
    /// ai.start(&mut ());
    /// assert_eq!(ai.explain()[0].verdict().to_string(), "needs health < 20, but health is 100");
    /// ```
    #[cfg(feature = "std")]
    fn explain(&self) -> std::vec::Vec<crate::explain::Explanation<'_, Self::Base>> {
        crate::explain::explain(view(self))
    }

    /// As [`StateMachine::explain`], for the transitions that wait for `message`, and with its
    /// fields. Nothing is sent.
    #[cfg(feature = "std")]
    fn explain_message(
        &self,
        message: &Self::Message,
    ) -> std::vec::Vec<crate::explain::Explanation<'_, Self::Base>> {
        crate::explain::explain_message(view(self), message)
    }

    /// The definition's states, parameters and transitions, in the file's wording.
    fn outline(&self) -> Outline<'_, Self::Base> {
        Outline::new(self.parts().1)
    }
}

/// An agent's data, by the model's numbers.
#[inline(always)]
pub fn view<M: StateMachine>(machine: &M) -> View<'_, M::Store, M::Rules> {
    let (store, catalog) = machine.parts();
    View { store, catalog }
}

#[inline(always)]
pub(crate) fn edit<M: StateMachine>(machine: &mut M) -> Edit<'_, M::Store, M::Rules> {
    let (store, catalog) = machine.parts_mut();
    Edit { store, catalog }
}

/// Only a push can be refused, so the other callers have no result to pass on.
fn command<M: StateMachine, B: Behavior<M::Base> + ?Sized>(
    machine: &mut M,
    effect: Effect,
    target: Option<M::State>,
    value: Option<M::Value>,
    behavior: &mut B,
) -> Result<(), Fault> {
    let (store, rules) = machine.parts_mut();
    let target = target.map_or(Some(StateId::NONE), |state| id_of(rules, state));
    let target = target.ok_or(Fault::UnknownState)?;
    Engine::new(store, rules, behavior, &mut Queue::new()).command(effect, target, value)
}
