//! The reflection traits of [`Fsm`], which cannot be derived: its fields are its inspection's.

use std::any::Any;
use std::fmt;

use bevy_ecs::prelude::*;
use bevy_ecs::reflect::ReflectComponentFns;
use bevy_reflect::serde::{ReflectDeserializeWithRegistry, ReflectSerializeWithRegistry};
use bevy_reflect::structs::StructInfo;
use bevy_reflect::utility::GenericTypeInfoCell;
use bevy_reflect::{
    ApplyError, FromReflect, GetTypeRegistration, PartialReflect, Reflect, ReflectCloneError,
    ReflectFromPtr, ReflectFromReflect, ReflectMut, ReflectOwned, ReflectRef, TypeInfo,
    TypeRegistration, TypeRegistry, Typed,
};
use fsm_core::__private::{format_machine, renew_seed};

use super::Inspection;
use super::saved::SavedFsm;
use crate::lifecycle::sync_markers;
use crate::{Fsm, FsmMachine};

impl<M: FsmMachine> Fsm<M> {
    fn inspect(&self) -> &Inspection<M::Value> {
        self.inspection.get_or_init(|| Box::new(Inspection::of(self)))
    }

    fn inspect_mut(&mut self) -> &mut Inspection<M::Value> {
        self.inspect();
        self.inspection.get_mut().expect("it has just been made")
    }
}

impl<M: FsmMachine> Typed for Fsm<M> {
    fn type_info() -> &'static TypeInfo {
        static INFOS: GenericTypeInfoCell = GenericTypeInfoCell::new();
        INFOS.get_or_insert::<Self, _>(|| {
            let shown = Inspection::<M::Value>::type_info().as_struct().into_iter();
            let fields: Vec<_> = shown.flat_map(StructInfo::iter).cloned().collect();
            TypeInfo::Struct(StructInfo::new::<Self>(&fields))
        })
    }
}

impl<M: FsmMachine> GetTypeRegistration for Fsm<M> {
    fn get_type_registration() -> TypeRegistration {
        let mut registration = TypeRegistration::of::<Self>();
        registration.insert(create_reflect_component::<M>());
        registration.register_type_data::<ReflectFromPtr, Self>();
        registration.register_type_data::<ReflectFromReflect, Self>();
        registration.register_type_data::<ReflectSerializeWithRegistry, Self>();
        // A loaded machine has no rules to be read onto, so it arrives as its save.
        if M::compiled_rules().is_some() {
            registration.register_type_data::<ReflectDeserializeWithRegistry, Self>();
        } else {
            registration.register_type_data::<ReflectDeserializeWithRegistry, SavedFsm<M>>();
        }
        registration
    }

    fn register_type_dependencies(registry: &mut TypeRegistry) {
        registry.register::<Inspection<M::Value>>();
        registry.register::<SavedFsm<M>>();
    }
}

/// A scene assigns to an existing `Fsm`, such as the one that its `FsmSource` has just inserted, and
/// no hook reports an assignment.
fn create_reflect_component<M: FsmMachine>() -> ReflectComponent {
    ReflectComponent::new(ReflectComponentFns {
        apply_or_insert_mapped: |entity, value, registry, mapper, hook_mode| {
            let apply = ReflectComponentFns::new::<Fsm<M>>().apply_or_insert_mapped;
            apply(entity, value, registry, mapper, hook_mode);
            let id = entity.id();
            entity.world_scope(|world| sync_markers::<M>(world, id));
        },
        ..ReflectComponentFns::new::<Fsm<M>>()
    })
}

impl<M: FsmMachine> FromReflect for Fsm<M> {
    fn from_reflect(value: &dyn PartialReflect) -> Option<Self> {
        value.try_downcast_ref().cloned()
    }
}

impl<M: FsmMachine> PartialReflect for Fsm<M> {
    fn get_represented_type_info(&self) -> Option<&'static TypeInfo> {
        Some(Self::type_info())
    }

    fn into_partial_reflect(self: Box<Self>) -> Box<dyn PartialReflect> {
        self
    }

    fn as_partial_reflect(&self) -> &dyn PartialReflect {
        self
    }

    fn as_partial_reflect_mut(&mut self) -> &mut dyn PartialReflect {
        self
    }

    fn try_into_reflect(self: Box<Self>) -> Result<Box<dyn Reflect>, Box<dyn PartialReflect>> {
        Ok(self)
    }

    fn try_as_reflect(&self) -> Option<&dyn Reflect> {
        Some(self)
    }

    fn try_as_reflect_mut(&mut self) -> Option<&mut dyn Reflect> {
        Some(self)
    }

    fn try_apply(&mut self, value: &dyn PartialReflect) -> Result<(), ApplyError> {
        if let Some(whole) = Self::from_reflect(value) {
            *self = whole;
            // A scene may be spawned many times, and its agents must not act in step.
            renew_seed(self.machine_mut());
            return Ok(());
        }
        let outcome = self.inspect_mut().try_apply(value);
        self.apply_inspector_edits();
        outcome
    }

    fn reflect_ref(&self) -> ReflectRef<'_> {
        self.inspect().reflect_ref()
    }

    fn reflect_mut(&mut self) -> ReflectMut<'_> {
        self.inspect_mut().reflect_mut()
    }

    fn reflect_owned(self: Box<Self>) -> ReflectOwned {
        Box::new(Inspection::of(&Self::clone(&self))).reflect_owned()
    }

    /// The fields alone would not make a machine again.
    fn to_dynamic(&self) -> Result<Box<dyn PartialReflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn reflect_clone(&self) -> Result<Box<dyn Reflect>, ReflectCloneError> {
        Ok(Box::new(self.clone()))
    }

    fn debug(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_machine::<M>(self, f)
    }
}

impl<M: FsmMachine> Reflect for Fsm<M> {
    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }

    fn as_any(&self) -> &dyn Any {
        self
    }

    fn as_any_mut(&mut self) -> &mut dyn Any {
        self
    }

    fn into_reflect(self: Box<Self>) -> Box<dyn Reflect> {
        self
    }

    fn as_reflect(&self) -> &dyn Reflect {
        self
    }

    fn as_reflect_mut(&mut self) -> &mut dyn Reflect {
        self
    }

    fn set(&mut self, value: Box<dyn Reflect>) -> Result<(), Box<dyn Reflect>> {
        *self = value.take()?;
        Ok(())
    }
}
