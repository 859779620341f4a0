//! Entities that live as long as a state of their ancestor's machine.

use std::fmt;
use std::marker::PhantomData;

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::Reflect;
use fsm_core::__private::outline_of;

use crate::names::names_of;
use crate::relay::Relay;
use crate::{Fsm, FsmMachine, FsmWaiting};

/// Despawns its entity when the nearest ancestor with an [`Fsm<M>`] next exits a state:
/// `commands.spawn((ChildOf(guard), DespawnOnStateExit::<Ai>::new(State::Alert)))`.
///
/// A pause does not count. A reload or a `run` that ends the state with no exit does, and so does
/// any assignment over a started machine, as in a rollback, that leaves the state on no frame.
#[derive(Component, Reflect)]
#[component(immutable, on_insert = inserted::<M>)]
#[reflect(Component, Clone, type_path = false)]
pub struct DespawnOnStateExit<M: FsmMachine> {
    state: String,
    #[reflect(ignore)]
    machine: PhantomData<fn() -> M>,
}

impl<M: FsmMachine> DespawnOnStateExit<M> {
    /// `state` is a generated `State`, or a name in the file.
    pub fn new(state: impl fmt::Display) -> Self {
        Self { state: state.to_string(), machine: PhantomData }
    }

    fn belongs_to(&self, state: M::State, rules: &M::Rules) -> bool {
        let state = outline_of::<M>(rules).state(state);
        state.is_some_and(|it| names_of(it).any(|name| name == self.state))
    }
}

impl<M: FsmMachine> Clone for DespawnOnStateExit<M> {
    fn clone(&self) -> Self {
        Self::new(&self.state)
    }
}

impl<M: FsmMachine> fmt::Debug for DespawnOnStateExit<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("DespawnOnStateExit").field(&self.state).finish()
    }
}

fn inserted<M: FsmMachine>(world: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    if crate::lifecycle::has_plugin::<M>(&world, entity) {
        world.resource::<Relay<M>>().queue().has_scoped = true;
    }
    let parent = |&child: &Entity| world.get::<ChildOf>(child).map(ChildOf::parent);
    let mut ancestors = std::iter::successors(parent(&entity), parent);
    if let Some(owner) = ancestors.find(|&ancestor| has_machine::<M>(&world, ancestor))
        && let Some(fsm) = world.get::<Fsm<M>>(owner)
        && let Some(scoped) = world.get::<DespawnOnStateExit<M>>(entity)
        && !fsm.outline().states().any(|state| scoped.belongs_to(state.handle(), fsm.parts().1))
    {
        let (machine, state) = (fsm.outline(), &scoped.state);
        log::error!("`{machine}` has no state `{state}`, so no exit will despawn {entity}");
    }
}

pub(crate) fn despawn_scoped<M: FsmMachine>(
    world: &mut World,
    owner: Entity,
    state: M::State,
    rules: &M::Rules,
) {
    despawn_where::<M>(world, owner, |scoped| scoped.belongs_to(state, rules));
}

/// The states on every frame of a machine.
pub(crate) struct Stack<M: FsmMachine>(Vec<M::State>, M::Rules);

impl<M: FsmMachine> Stack<M> {
    pub(crate) fn of(machine: &M) -> Self {
        let frames = machine.stack().filter(|_| machine.is_started());
        Self(frames.flat_map(|frame| frame.states()).collect(), machine.parts().1.clone())
    }

    fn holds(&self, scoped: &DespawnOnStateExit<M>) -> bool {
        self.0.iter().any(|&state| scoped.belongs_to(state, &self.1))
    }
}

/// A change of state that has made no callbacks.
pub(crate) struct Leap<M: FsmMachine> {
    /// None after an assignment, which leaves no trace of what it has overwritten.
    pub(crate) from: Option<Stack<M>>,
    pub(crate) to: Stack<M>,
}

pub(crate) fn despawn_orphans<M: FsmMachine>(world: &mut World, owner: Entity, leap: &Leap<M>) {
    let Leap { from, to } = leap;
    despawn_where(world, owner, |it| {
        !to.holds(it) && from.as_ref().is_none_or(|old| old.holds(it))
    });
}

/// A loaded machine has no `Fsm` while it waits.
fn has_machine<M: FsmMachine>(world: &World, entity: Entity) -> bool {
    world.get::<Fsm<M>>(entity).is_some() || world.get::<FsmWaiting<M>>(entity).is_some()
}

fn despawn_where<M: FsmMachine>(
    world: &mut World,
    owner: Entity,
    is_due: impl Fn(&DespawnOnStateExit<M>) -> bool,
) {
    let children = |parent| world.get::<Children>(parent).into_iter().flatten().copied();
    let (mut unvisited, mut due): (Vec<_>, Vec<_>) = (children(owner).collect(), Vec::new());
    while let Some(entity) = unvisited.pop() {
        if world.get(entity).is_some_and(&is_due) {
            due.push(entity);
        } else if !has_machine::<M>(world, entity) {
            unvisited.extend(children(entity));
        }
    }
    for entity in due {
        // An observer of one may have despawned another.
        let _ = world.try_despawn(entity);
    }
}
