//! A machine as plain fields, for an inspector to show and edit.

use bevy_ecs::prelude::*;
use bevy_reflect::{PartialReflect, Reflect};
use fsm_core::outline::{AnyParameter, ParameterInfo, VariantInfo};

use crate::entities::rewrite;
use crate::{Fsm, FsmMachine, entity_of, id_of};

/// Edits to the first three fields are dropped, since a change of state needs a command.
#[derive(Reflect)]
pub(crate) struct Inspection<V> {
    states: Vec<String>,
    seconds_in_state: f32,
    is_stopped: bool,
    variant: Option<String>,
    parameters: Vec<Parameter>,
    /// Those of the frames, from the bottom.
    values: Vec<V>,
}

#[derive(Reflect)]
struct Parameter {
    name: String,
    value: Value,
}

#[derive(Reflect, Debug)]
enum Value {
    Float(f32),
    Int(i32),
    Bool(bool),
    Trigger(bool),
    Timer(f32),
    Enum(String),
    Entity(Entity),
    Id(u64),
}

impl<V: PartialReflect + Clone> Inspection<V> {
    pub(super) fn of<M: FsmMachine<Value = V>>(fsm: &Fsm<M>) -> Self {
        let outline = fsm.outline();
        let states = fsm.active().filter_map(|state| outline.state(state));
        let parameters = outline
            .parameters()
            .map(|info| Parameter { name: info.name().into(), value: Value::read::<M>(fsm, info) });
        Self {
            states: states.map(|state| state.name().into()).collect(),
            seconds_in_state: fsm.time_in_state(),
            is_stopped: fsm.is_stopped,
            variant: variant_name::<M>(fsm).map(Into::into),
            parameters: parameters.collect(),
            values: fsm.stack().map(|frame| frame.value().clone()).collect(),
        }
    }

    /// `machine` is as it was when this was made. Returns whether any field was edited.
    pub(crate) fn carry_edits_to<M: FsmMachine<Value = V>>(&self, machine: &mut M) -> bool {
        let before = machine.clone();
        let outline = before.outline();
        let mut is_edited = self.variant.as_deref() != variant_name(&before);
        if is_edited {
            let named = |name| outline.variants().find(|variant| variant.name() == name);
            match self.variant.as_deref().map(|name| named(name).ok_or(name)).transpose() {
                Ok(variant) => machine.set_variant(variant.map(VariantInfo::handle)),
                Err(name) => log::warn!("`{outline}` has no variant `{name}`"),
            }
        }
        for Parameter { name, value } in &self.parameters {
            let info = outline.parameters().find(|info| info.name() == name);
            let is_same = info.is_some_and(|info| value.is(&Value::read(&before, info)));
            is_edited |= !is_same;
            if !is_same && info.and_then(|info| value.write(machine, info)).is_none() {
                log::warn!(
                    "`{outline}` has no parameter `{name}` that a game can set to {value:?}"
                );
            }
        }
        let mut pairs = before.stack().zip(&self.values);
        if pairs.any(|(frame, value)| value.reflect_partial_eq(frame.value()) != Some(true)) {
            let mut values = self.values.iter().cloned();
            rewrite(machine, |saved| saved.map_values(|old| values.next().unwrap_or(old)));
            is_edited = true;
        }
        is_edited
    }
}

fn variant_name<M: FsmMachine>(machine: &M) -> Option<&str> {
    Some(machine.outline().variant(machine.variant()?)?.name())
}

impl Value {
    fn read<M: FsmMachine>(machine: &M, info: ParameterInfo<'_, M::Base>) -> Self {
        match info.reader() {
            AnyParameter::Float(handle) => Self::Float(machine.get(handle)),
            AnyParameter::Int(handle) => Self::Int(machine.get(handle)),
            AnyParameter::Bool(handle) => Self::Bool(machine.get(handle)),
            AnyParameter::Trigger(handle) => Self::Trigger(machine.is_triggered(handle)),
            AnyParameter::Timer(handle) => Self::Timer(machine.get(handle)),
            AnyParameter::Enum(handle) => {
                let found = info.values().find(|&(_, value)| value == machine.get(handle));
                Self::Enum(found.map_or("", |(name, _)| name).into())
            }
            AnyParameter::Id(handle) => {
                entity_of(machine.get(handle)).map_or(Self::Id(machine.get(handle)), Self::Entity)
            }
            _ => unreachable!("`fsm-core` is of this very version"),
        }
    }

    /// By bits, so that an untouched NaN is no edit.
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Float(one), Self::Float(other)) => one.to_bits() == other.to_bits(),
            _ => self.reflect_partial_eq(other) == Some(true),
        }
    }

    /// None if the parameter cannot hold it.
    fn write<M: FsmMachine>(
        &self,
        machine: &mut M,
        info: ParameterInfo<'_, M::Base>,
    ) -> Option<()> {
        match (info.handle(), self) {
            (AnyParameter::Float(handle), &Self::Float(number))
            | (AnyParameter::Timer(handle), &Self::Timer(number)) => machine.set(handle, number),
            (AnyParameter::Int(handle), &Self::Int(number)) => machine.set(handle, number),
            (AnyParameter::Bool(handle), &Self::Bool(flag)) => machine.set(handle, flag),
            (AnyParameter::Trigger(handle), Self::Trigger(true)) => machine.trigger(handle),
            (AnyParameter::Trigger(handle), Self::Trigger(false)) => machine.reset_trigger(handle),
            (AnyParameter::Enum(handle), Self::Enum(name)) => {
                machine.set(handle, info.values().find(|value| value.0 == name)?.1);
            }
            (AnyParameter::Id(handle), &Self::Id(id)) => machine.set(handle, id),
            (AnyParameter::Id(handle), &Self::Entity(entity)) => machine.set(handle, id_of(entity)),
            _ => return None,
        }
        Some(())
    }
}
