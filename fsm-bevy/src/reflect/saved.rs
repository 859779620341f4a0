//! A machine as a scene's file holds it.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use bevy_reflect::serde::{
    DeserializeWithRegistry, SerializeWithRegistry, TypedReflectDeserializer,
    TypedReflectSerializer,
};
use bevy_reflect::{FromReflect, Reflect, ReflectDeserialize, ReflectSerialize, TypeRegistry};
use fsm_core::{Migration, RestoreError, Snapshot};
use serde::de::{DeserializeSeed, Error};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::entities::{map_ids, map_inside};
use crate::entity_id::swap_scene_encoding;
use crate::{Fsm, FsmMachine};

/// As a component, it is a loaded machine that has been read from a scene and has no rules yet.
#[derive(Component, Reflect, Clone)]
#[component(immutable, on_insert = inserted::<Machine>, map_entities)]
#[reflect(Component, Clone, type_path = false)]
pub(crate) struct SavedFsm<Machine: FsmMachine> {
    snapshot: Bare,
    /// One for each frame. They lie apart, since only the type registry can read and write them.
    values: Vec<Machine::Value>,
    is_stopped: bool,
}

#[derive(Reflect, Clone)]
#[reflect(opaque, Serialize, Deserialize)]
struct Bare(Snapshot);

impl Serialize for Bare {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.clone().map_ids(swap_scene_encoding).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Bare {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Self(Snapshot::deserialize(deserializer)?.map_ids(swap_scene_encoding)))
    }
}

type Restore<M> =
    fn(&mut M, &Snapshot<<M as fsm_core::StateMachine>::Value>) -> Result<Migration, RestoreError>;

impl<M: FsmMachine> SavedFsm<M> {
    fn of(fsm: &Fsm<M>) -> Self {
        let mut values = Vec::new();
        let snapshot = Bare(fsm.snapshot().map_values(|value| values.push(value)));
        Self { snapshot, values, is_stopped: fsm.is_stopped }
    }

    pub(crate) fn open(
        &self,
        rules: &M::Rules,
        restore: Restore<M>,
    ) -> Result<(Fsm<M>, Migration), String> {
        let (mut values, mut frames) = (self.values.iter().cloned(), 0);
        let snapshot = self.snapshot.0.clone().map_values(|()| {
            frames += 1;
            values.next().unwrap_or_default()
        });
        if frames != self.values.len() {
            return Err(format!("it has {frames} frames, but {} values", self.values.len()));
        }
        let mut machine = M::with_rules(rules);
        let migration = restore(&mut machine, &snapshot).map_err(|error| error.to_string())?;
        let mut fsm = Fsm::new(machine);
        fsm.is_stopped = self.is_stopped && !fsm.is_started();
        Ok((fsm, migration))
    }
}

#[cfg(feature = "assets")]
fn inserted<M: FsmMachine>(mut world: DeferredWorld<'_>, context: HookContext) {
    crate::attach::attach_later::<M>(
        &mut world,
        context.entity,
        crate::attach::Occasion::MachineInserted,
    );
}

#[cfg(not(feature = "assets"))]
#[expect(clippy::extra_unused_type_parameters, reason = "its twin needs it")]
fn inserted<M>(_: DeferredWorld<'_>, HookContext { entity, .. }: HookContext) {
    log::error!("the saved machine of {entity} cannot find its rules without the feature `assets`");
}

impl<M: FsmMachine> MapEntities for SavedFsm<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        self.snapshot.0 = map_ids(self.snapshot.0.clone(), mapper);
        map_inside(&mut self.values, mapper);
    }
}

impl<M: FsmMachine> SerializeWithRegistry for Fsm<M> {
    fn serialize<S: Serializer>(&self, to: S, registry: &TypeRegistry) -> Result<S::Ok, S::Error> {
        // A clone has an inspector's latest edits.
        TypedReflectSerializer::new(&SavedFsm::of(&self.clone()), registry).serialize(to)
    }
}

impl<'de, M: FsmMachine> DeserializeWithRegistry<'de> for SavedFsm<M> {
    fn deserialize<D: Deserializer<'de>>(
        from: D,
        registry: &TypeRegistry,
    ) -> Result<Self, D::Error> {
        let fields = TypedReflectDeserializer::of::<Self>(registry).deserialize(from)?;
        Self::from_reflect(&*fields)
            .ok_or_else(|| Error::custom("a machine needs `snapshot`, `values` and `is_stopped`"))
    }
}

impl<'de, M: FsmMachine> DeserializeWithRegistry<'de> for Fsm<M> {
    fn deserialize<D: Deserializer<'de>>(
        from: D,
        registry: &TypeRegistry,
    ) -> Result<Self, D::Error> {
        let saved = SavedFsm::<M>::deserialize(from, registry)?;
        let rules =
            M::compiled_rules().ok_or_else(|| Error::custom("its rules are not compiled in"))?;
        Ok(saved.open(&rules, M::restore).map_err(Error::custom)?.0)
    }
}
