//! Handles by name.

use fsm_model::Type;

use super::{
    ActionHandle, Definition, FieldHandle, LoadedMarker, LookupError, MessageHandle, StateHandle,
    TagHandle, VariantHandle,
};
use crate::catalog::{Catalog, Space};
use crate::handle::{self, Key};
use crate::role::Internal;
use crate::{EnumValue, Parameter, Scalar, Setting, Trigger};

impl Definition {
    /// The handle of a state.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn state(&self, name: &str) -> Result<StateHandle, LookupError> {
        let names = self.0.model.states[1..].iter().map(|state| &*state.name);
        Ok(StateHandle(
            self.key(Space::State, LookupError::find("state", name, self.name(), names)?),
        ))
    }

    /// The handle of an action.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn action(&self, name: &str) -> Result<ActionHandle, LookupError> {
        let names = self.0.model.actions.iter().map(|action| &**action);
        Ok(ActionHandle(
            self.key(Space::Action, LookupError::find("action", name, self.name(), names)?),
        ))
    }

    /// The handle of a tag.
    ///
    /// # Errors
    ///
    /// If no state has one of that name.
    pub fn tag(&self, name: &str) -> Result<TagHandle, LookupError> {
        let names = self.0.model.tags.iter().map(|tag| &**tag);
        Ok(TagHandle(self.key(Space::Tag, LookupError::find("tag", name, self.name(), names)?)))
    }

    /// A value of an `enum` parameter.
    ///
    /// # Errors
    ///
    /// If there is no such enum or value.
    pub fn value(&self, parameter: &str, name: &str) -> Result<EnumValue, LookupError> {
        let key = self.parameter_key(parameter, Type::Enum)?;
        let values =
            self.position(Space::Parameter, key).map(|at| &self.0.model.parameters[at].values[..]);
        let names = values.unwrap_or_default().iter().map(|value| &**value);
        Ok(EnumValue(
            self.value_id(key, LookupError::find("value", name, parameter, names)? as u32),
        ))
    }

    /// The handle of a parameter other than a trigger.
    ///
    /// # Errors
    ///
    /// If there is none of that name, its type is not `T`, or it is `internal`.
    pub fn parameter<T: Scalar>(
        &self,
        name: &str,
    ) -> Result<Parameter<LoadedMarker, T>, LookupError> {
        self.input_key(name, T::TYPE).map(handle::parameter)
    }

    /// A handle that only reads, of any parameter other than a trigger: also of an `internal` one.
    ///
    /// # Errors
    ///
    /// If there is none of that name, or its type is not `T`.
    pub fn internal<T: Scalar>(
        &self,
        name: &str,
    ) -> Result<Parameter<LoadedMarker, T, Internal>, LookupError> {
        self.parameter_key(name, T::TYPE).map(handle::parameter)
    }

    /// The handle of a setting.
    ///
    /// # Errors
    ///
    /// If there is none of that name, or its type is not `T`.
    pub fn setting<T: Scalar>(&self, name: &str) -> Result<Setting<LoadedMarker, T>, LookupError> {
        let settings = &self.0.model.settings;
        let index =
            LookupError::find("setting", name, self.name(), settings.iter().map(|it| &*it.name))?;
        LookupError::check_type(name, settings[index].value_type, T::TYPE)?;
        Ok(handle::parameter(self.key(Space::Setting, index)))
    }

    /// The handle of a variant.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn variant(&self, name: &str) -> Result<VariantHandle, LookupError> {
        let names = self.0.model.variants.iter().map(|variant| &*variant.name);
        Ok(VariantHandle(
            self.key(Space::Variant, LookupError::find("variant", name, self.name(), names)?),
        ))
    }

    /// The handle of a trigger.
    ///
    /// # Errors
    ///
    /// If there is no parameter of that name, or it is not a trigger, or it is `internal`.
    pub fn trigger(&self, name: &str) -> Result<Trigger<LoadedMarker>, LookupError> {
        self.input_key(name, Type::Trigger).map(handle::trigger)
    }

    /// The handle of a message.
    ///
    /// # Errors
    ///
    /// If there is none of that name.
    pub fn message(&self, name: &str) -> Result<MessageHandle, LookupError> {
        Ok(MessageHandle(self.key(Space::Message, self.message_index(name)?)))
    }

    /// The handle of a message's field.
    ///
    /// # Errors
    ///
    /// If there is no such message or field, or its type is not `T`.
    pub fn field<T: Scalar>(
        &self,
        message: &str,
        name: &str,
    ) -> Result<FieldHandle<T>, LookupError> {
        let index = self.message_index(message)?;
        let fields = &self.0.model.messages[index].fields;
        let field =
            LookupError::find("field", name, message, fields.iter().map(|field| &*field.name))?;
        LookupError::check_type(name, fields[field].value_type, T::TYPE)?;
        Ok(FieldHandle::new(self.key(Space::Message, index), self.field_position(index, field)))
    }

    fn message_index(&self, name: &str) -> Result<usize, LookupError> {
        let names = self.0.model.messages.iter().map(|message| &*message.name);
        LookupError::find("message", name, self.name(), names)
    }

    fn input_key(&self, name: &str, wanted: Type) -> Result<Key, LookupError> {
        if self.0.model.parameters.iter().any(|it| it.is_internal && *it.name == *name) {
            return Err(LookupError::is_internal(name, wanted));
        }
        self.parameter_key(name, wanted)
    }

    fn parameter_key(&self, name: &str, wanted: Type) -> Result<Key, LookupError> {
        if self.0.model.settings.iter().any(|setting| *setting.name == *name) {
            return Err(LookupError::is_setting(name));
        }
        let parameters = &self.0.model.parameters;
        let index = LookupError::find(
            "parameter",
            name,
            self.name(),
            parameters.iter().map(|each| &*each.name),
        )?;
        LookupError::check_type(name, parameters[index].value_type, wanted)?;
        Ok(self.key(Space::Parameter, index))
    }
}
