//! A machine as a component.

use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

use bevy_ecs::prelude::*;
use bevy_reflect::{FromReflect, Reflectable};
use fsm_core::role::{Role, Settable};
use fsm_core::{Parameter, Scalar, Standalone, Trigger, VariantOf};

use crate::lifecycle::{Seat, Stamp, discarded, inserted};
use crate::reflect::Inspection;
use crate::{entity_of, id_of};

/// A machine that can be a component: any generated, live or loaded one whose frame values are
/// reflected.
#[diagnostic::on_unimplemented(
    note = "a frame value needs `#[derive(Clone, Default, Reflect)]`, so that scenes can save it"
)]
pub trait FsmMachine:
    Standalone<Value: Reflectable + FromReflect> + Clone + Send + Sync + 'static
{
}

impl<M> FsmMachine for M where
    M: Standalone<Value: Reflectable + FromReflect> + Clone + Send + Sync + 'static
{
}

/// An entity's machine, which [`FsmPlugin`](crate::FsmPlugin) starts and updates.
///
/// It dereferences to the machine for reading. Whatever changes the state goes through
/// [`FsmCommands`](crate::FsmCommands), so that observers and markers keep up.
///
/// Removing or replacing it, or despawning its entity, stops the machine and runs the exits.
/// Assigning to it, as rollback does, runs none, and the markers follow at the next update or
/// command. `Changed<Fsm<M>>` matches a change of state or of a parameter, but not time passing.
// Bevy's derive takes the name `M` for itself.
#[derive(Component)]
#[component(on_insert = inserted::<Machine>, on_discard = discarded::<Machine>, map_entities)]
#[require(Seat<Machine>)]
pub struct Fsm<Machine: FsmMachine> {
    machine: Machine,
    pub(crate) stamp: Stamp,
    pub(crate) is_stopped: bool,
    /// Whether it was done after the last call, so that the event comes once.
    pub(crate) was_done: bool,
    /// What reflection lends out, since the machine has no fields of its own to lend.
    pub(crate) inspection: OnceLock<Box<Inspection<Machine::Value>>>,
}

impl<M: FsmMachine> Fsm<M> {
    /// A machine that has started already, as one from a saved game, gets its markers but no events.
    pub fn new(machine: M) -> Self {
        let (was_done, inspection) = (machine.is_done(), OnceLock::new());
        Self { machine, stamp: Stamp::NONE, is_stopped: false, was_done, inspection }
    }

    /// Sets a parameter.
    #[inline]
    pub fn set<T: Scalar>(&mut self, parameter: Parameter<M::Marker, T, impl Settable>, value: T) {
        self.machine_mut().set(parameter, value);
    }

    /// Sets an `id` parameter to an entity, or to none.
    #[inline]
    pub fn set_entity(
        &mut self,
        parameter: Parameter<M::Marker, u64, impl Settable>,
        entity: impl Into<Option<Entity>>,
    ) {
        self.set(parameter, id_of(entity));
    }

    /// The entity in an `id` parameter, if there is one.
    #[inline]
    pub fn entity(&self, parameter: Parameter<M::Marker, u64, impl Role>) -> Option<Entity> {
        entity_of(self.get(parameter))
    }

    /// Sets a trigger, which the next update sees and then resets.
    #[inline]
    pub fn trigger(&mut self, trigger: Trigger<M::Marker, impl Settable>) {
        self.machine_mut().trigger(trigger);
    }

    /// Clears a trigger before an update has seen it.
    pub fn reset_trigger(&mut self, trigger: Trigger<M::Marker, impl Settable>) {
        self.machine_mut().reset_trigger(trigger);
    }

    /// Chooses a variant, or none: see [`StateMachine::set_variant`](fsm_core::StateMachine::set_variant).
    pub fn set_variant(&mut self, variant: impl Into<Option<VariantOf<M>>>) {
        self.machine_mut().set_variant(variant);
    }

    /// Seeds its draws: see [`StateMachine::set_seed`](fsm_core::StateMachine::set_seed).
    pub fn set_seed(&mut self, seed: u64) {
        self.machine_mut().set_seed(seed);
    }

    /// The active frame's value, to change.
    pub fn value_mut(&mut self) -> &mut M::Value {
        self.machine_mut().value_mut()
    }

    /// Whether the command `stop` holds it until a `start`.
    pub fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    /// The only way to change the machine, so that no inspection outlives what it shows.
    #[inline(always)]
    pub(crate) fn machine_mut(&mut self) -> &mut M {
        self.apply_inspector_edits();
        &mut self.machine
    }

    /// Returns whether there were any.
    #[inline(always)]
    pub(crate) fn apply_inspector_edits(&mut self) -> bool {
        self.inspection.get_mut().is_some() && self.end_inspection()
    }

    #[cold]
    #[inline(never)]
    fn end_inspection(&mut self) -> bool {
        self.inspection
            .take()
            .is_some_and(|inspection| inspection.carry_edits_to(&mut self.machine))
    }
}

impl<M: FsmMachine> Deref for Fsm<M> {
    type Target = M;

    #[inline]
    fn deref(&self) -> &M {
        &self.machine
    }
}

impl<M: FsmMachine> Clone for Fsm<M> {
    fn clone(&self) -> Self {
        let mut machine = self.machine.clone();
        if let Some(inspection) = self.inspection.get() {
            inspection.carry_edits_to(&mut machine);
        }
        Self { machine, inspection: OnceLock::new(), ..*self }
    }
}

impl<M: FsmMachine + Default> Default for Fsm<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: FsmMachine + PartialEq> PartialEq for Fsm<M> {
    fn eq(&self, other: &Self) -> bool {
        self.machine == other.machine && self.is_stopped == other.is_stopped
    }
}

impl<M: FsmMachine + fmt::Debug> fmt::Debug for Fsm<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Fsm").field(&self.machine).finish()
    }
}
