//! Requests to a machine, from any system or observer.

use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use fsm_core::__private::Call;
use fsm_core::role::Settable;
use fsm_core::{Behavior, Parameter, Scalar, Trigger, VariantOf};

use crate::FsmMachine;
use crate::request::{Request, request};

/// Adds [`fsm`](FsmCommandsExt::fsm) to `EntityCommands`.
pub trait FsmCommandsExt: sealed::Sealed {
    /// The entity's machine of type `M`: `commands.entity(hero).fsm::<Hero>().send(Message::Jump)`.
    fn fsm<M: FsmMachine>(&mut self) -> FsmCommands<'_, M>;
}

mod sealed {
    pub trait Sealed {}
    impl Sealed for super::EntityCommands<'_> {}
}

impl FsmCommandsExt for EntityCommands<'_> {
    fn fsm<M: FsmMachine>(&mut self) -> FsmCommands<'_, M> {
        FsmCommands { entity: self.reborrow(), machine: PhantomData }
    }
}

/// Commands for one entity's machine. Each does what the method of
/// [`StateMachine`](fsm_core::StateMachine) with its name does, in order, when commands are applied.
///
/// An entity that waits for its asset keeps them until that has loaded. One that has been despawned
/// ignores them.
pub struct FsmCommands<'a, M> {
    entity: EntityCommands<'a>,
    machine: PhantomData<fn() -> M>,
}

impl<M: FsmMachine> FsmCommands<'_, M> {
    /// Sends a message.
    pub fn send(&mut self, message: impl Into<M::Message>) -> &mut Self {
        self.call(Call::Send(message.into()))
    }

    /// Changes the active frame to `state`.
    pub fn go_to(&mut self, state: M::State) -> &mut Self {
        self.call(Call::GoTo(state))
    }

    /// Changes the active frame to `state`, and replaces its value.
    pub fn go_to_with(&mut self, state: M::State, value: M::Value) -> &mut Self {
        self.call(Call::GoToWith(state, value))
    }

    /// Enters `state` on a new frame. A refusal is a [`Faulted`](crate::Faulted) event.
    pub fn push(&mut self, state: M::State, value: M::Value) -> &mut Self {
        self.call(Call::Push(state, value))
    }

    /// Exits the active frame and resumes the one below.
    pub fn pop(&mut self) -> &mut Self {
        self.call(Call::Pop)
    }

    /// Exits every frame, and enters the initial state.
    pub fn clear(&mut self) -> &mut Self {
        self.call(Call::Clear)
    }

    /// Exits every frame, and enters `state` with `value`.
    pub fn clear_to(&mut self, state: M::State, value: M::Value) -> &mut Self {
        self.call(Call::ClearTo(state, value))
    }

    /// Enters the initial state now, and not at the next update. This is what ends a `stop`.
    pub fn start(&mut self) -> &mut Self {
        self.call(Call::Start)
    }

    /// Exits every frame. Until `start`, the machine is not updated, and drops messages and moves.
    pub fn stop(&mut self) -> &mut Self {
        self.call(Call::Stop)
    }

    /// Exits every frame while observers can still read the entity, and then despawns it.
    pub fn despawn(&mut self) {
        self.stop().entity.try_despawn();
    }

    /// Exits every frame, and gives every parameter its default. The next update starts the machine
    /// again, unless it is stopped.
    pub fn reset(&mut self) -> &mut Self {
        self.call(Call::Reset)
    }

    /// Sets a parameter.
    pub fn set<T: Scalar>(
        &mut self,
        parameter: Parameter<M::Marker, T, impl Settable>,
        value: T,
    ) -> &mut Self {
        self.write(move |machine| machine.set(parameter, value))
    }

    /// Sets an `id` parameter to an entity, or to none.
    pub fn set_entity(
        &mut self,
        parameter: Parameter<M::Marker, u64, impl Settable>,
        entity: impl Into<Option<Entity>>,
    ) -> &mut Self {
        self.set(parameter, crate::id_of(entity))
    }

    /// Sets a trigger.
    pub fn trigger(&mut self, trigger: Trigger<M::Marker, impl Settable>) -> &mut Self {
        self.write(move |machine| machine.trigger(trigger))
    }

    /// Clears a trigger before an update has seen it.
    pub fn reset_trigger(&mut self, trigger: Trigger<M::Marker, impl Settable>) -> &mut Self {
        self.write(move |machine| machine.reset_trigger(trigger))
    }

    /// Chooses a variant, or none.
    pub fn set_variant(&mut self, variant: impl Into<Option<VariantOf<M>>>) -> &mut Self {
        let variant = variant.into();
        self.write(move |machine| machine.set_variant(variant))
    }

    /// Seeds its draws.
    pub fn set_seed(&mut self, seed: u64) -> &mut Self {
        self.write(move |machine| machine.set_seed(seed))
    }

    /// Does anything to the machine, such as restoring a snapshot or looking a handle up by name.
    ///
    /// The second argument is the behavior that triggers observers. Markers are put right afterwards
    /// whether or not it was used. An error is logged. To swap a loaded machine for one of another
    /// file, insert a new [`Fsm`](crate::Fsm): callbacks from before such a swap would panic here.
    ///
    /// ```
    /// # use bevy_ecs::prelude::*;
    /// # use fsm_bevy::prelude::*;
    /// fn shout(commands: &mut Commands, sentry: Entity) {
    ///     commands.entity(sentry).fsm::<LoadedMachine>().run(|ai, observers| {
    ///         ai.send(ai.definition().message("alarm")?, observers);
    ///         Ok(())
    ///     });
    /// }
    /// ```
    pub fn run(
        &mut self,
        call: impl FnOnce(&mut M, &mut dyn Behavior<M::Base>) -> Result + Send + 'static,
    ) -> &mut Self {
        let entity = self.entity.id();
        self.queue(Request::Run(Box::new(move |machine, events| {
            if let Err(error) = call(machine, events) {
                log::error!("a request to the machine of {entity} failed: {error}");
            }
        })))
    }

    fn write(&mut self, write: impl Fn(&mut M) + Send + 'static) -> &mut Self {
        self.queue(Request::Write(Box::new(write)))
    }

    fn call(&mut self, call: Call<M::Base>) -> &mut Self {
        self.queue(Request::Call(call))
    }

    fn queue(&mut self, asked: Request<M>) -> &mut Self {
        let entity = self.entity.id();
        self.entity.commands().queue(move |world: &mut World| request(world, entity, asked));
        self
    }
}

impl<M> fmt::Debug for FsmCommands<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("FsmCommands").field(&self.entity.id()).finish()
    }
}
