//! The entities that a machine holds: in `id`s, and in its frames' values.

use bevy_ecs::entity::MapEntities;
use bevy_ecs::prelude::*;
use bevy_reflect::{PartialReflect, ReflectMut};
use fsm_core::Snapshot;
use fsm_core::outline::{ParameterInfo, Type};

use crate::{Fsm, FsmMachine, entity_of, id_of};

impl<M: FsmMachine> MapEntities for Fsm<M> {
    fn map_entities<E: EntityMapper>(&mut self, mapper: &mut E) {
        let outline = self.outline();
        let fields = outline.messages().flat_map(|message| message.fields().map(|field| field.1));
        let mut types = outline.parameters().map(ParameterInfo::value_type).chain(fields);
        let has_ids = types.any(|value_type| value_type == Type::Id);
        drop(types);
        if has_ids || size_of::<M::Value>() > 0 {
            rewrite(self.machine_mut(), |snapshot| {
                map_ids(snapshot, mapper).map_values(|mut value| {
                    map_inside(&mut value, mapper);
                    value
                })
            });
        }
    }
}

/// Changes what only a snapshot reaches: paused frames and deferred messages.
pub(crate) fn rewrite<M: FsmMachine>(
    machine: &mut M,
    change: impl FnOnce(Snapshot<M::Value>) -> Snapshot<M::Value>,
) {
    machine.restore(&change(machine.snapshot())).expect("a machine takes its own snapshot");
}

pub(crate) fn map_ids<T>(snapshot: Snapshot<T>, mapper: &mut dyn EntityMapper) -> Snapshot<T> {
    snapshot.map_ids(|id| entity_of(id).map_or(id, |entity| id_of(mapper.get_mapped(entity))))
}

/// Goes by reflection, since a value such as `u32` has no `MapEntities` and cannot be given one.
pub(crate) fn map_inside(value: &mut dyn PartialReflect, mapper: &mut dyn EntityMapper) {
    if let Some(entity) = value.try_downcast_mut::<Entity>() {
        *entity = mapper.get_mapped(*entity);
        return;
    }
    macro_rules! each {
        ($holder:ident.$get:ident) => {
            for index in 0.. {
                let Some(inner) = $holder.$get(index) else { break };
                map_inside(inner, mapper);
            }
        };
    }
    #[allow(clippy::match_wildcard_for_single_variants, reason = "a feature of Bevy adds another")]
    match value.reflect_mut() {
        ReflectMut::Struct(fields) => each!(fields.field_at_mut),
        ReflectMut::Enum(fields) => each!(fields.field_at_mut),
        ReflectMut::TupleStruct(fields) => each!(fields.field_mut),
        ReflectMut::Tuple(fields) => each!(fields.field_mut),
        ReflectMut::List(items) => each!(items.get_mut),
        ReflectMut::Array(items) => each!(items.get_mut),
        ReflectMut::Map(map) => {
            for (mut key, mut inner) in map.drain() {
                map_inside(&mut *key, mapper);
                map_inside(&mut *inner, mapper);
                map.insert_boxed(key, inner);
            }
        }
        ReflectMut::Set(set) => {
            for mut item in set.drain() {
                map_inside(&mut *item, mapper);
                set.insert_boxed(item);
            }
        }
        _ => {}
    }
}
