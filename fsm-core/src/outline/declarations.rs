//! What an outline says of parameters, settings, variants, messages and actions.

use arrayvec::ArrayVec;
use fsm_model::{Type, Value};

use super::{ActionInfo, MessageInfo, ParameterInfo, SettingInfo, VariantInfo};
use crate::catalog::Space;
use crate::handle::{self, AnyParameter, EnumValue, Keyed, Payload};
use crate::{StateMachine, VariantOf, role};

impl<'a, M: StateMachine> ParameterInfo<'a, M> {
    /// The name in the file.
    pub fn name(self) -> &'a str {
        &self.model().parameters[self.index].name
    }

    /// Its type.
    pub fn value_type(self) -> Type {
        self.model().parameters[self.index].value_type
    }

    /// The value that a new agent has, unless its variant gives another.
    pub fn default(self) -> Value {
        self.model().parameters[self.index].default
    }

    /// An enum's values, each with its name.
    pub fn values(self) -> impl ExactSizeIterator<Item = (&'a str, EnumValue)> {
        let key = self.catalog.key(Space::Parameter, self.index);
        let names = self.model().parameters[self.index].values.iter().enumerate();
        names.map(move |(position, name)| {
            (&**name, EnumValue(self.catalog.value_id(key, position as u32)))
        })
    }

    /// Whether only the file assigns it.
    pub fn is_internal(self) -> bool {
        self.model().parameters[self.index].is_internal
    }

    /// The least and the greatest value of its `range`. A timer's are in seconds.
    pub fn range(self) -> Option<(Value, Value)> {
        self.model().parameters[self.index].range.map(|range| (range.low, range.high))
    }

    /// The typed handle, to get or set it with, unless it is `internal`.
    pub fn handle(self) -> AnyParameter<M::Marker> {
        if self.is_internal() { AnyParameter::Internal } else { self.typed() }
    }

    /// A typed handle that only reads. Every parameter has one.
    pub fn reader(self) -> AnyParameter<M::Marker, role::Internal> {
        self.typed()
    }

    fn typed<R>(self) -> AnyParameter<M::Marker, R> {
        let key = self.catalog.key(Space::Parameter, self.index);
        match self.value_type() {
            Type::Float => AnyParameter::Float(handle::parameter(key)),
            Type::Int => AnyParameter::Int(handle::parameter(key)),
            Type::Bool => AnyParameter::Bool(handle::parameter(key)),
            Type::Timer => AnyParameter::Timer(handle::parameter(key)),
            Type::Enum => AnyParameter::Enum(handle::parameter(key)),
            Type::Id => AnyParameter::Id(handle::parameter(key)),
            _ => AnyParameter::Trigger(handle::trigger(key)),
        }
    }
}

impl<'a, M: StateMachine> SettingInfo<'a, M> {
    /// The name in the file.
    pub fn name(self) -> &'a str {
        &self.model().settings[self.index].name
    }

    /// Its type.
    pub fn value_type(self) -> Type {
        self.model().settings[self.index].value_type
    }

    /// Its value in a variant, or with `None` as it is declared.
    pub fn value(self, variant: Option<VariantOf<M>>) -> Value {
        let place = variant.and_then(|it| self.catalog.position(Space::Variant, it.key()));
        self.model().settings[self.index].value(place.map_or(0, |place| place + 1))
    }
}

impl<'a, M: StateMachine> VariantInfo<'a, M> {
    /// The name in the file.
    pub fn name(self) -> &'a str {
        &self.model().variants[self.index].name
    }

    /// The value that game code names the variant by.
    pub fn handle(self) -> VariantOf<M> {
        Keyed::from_key(self.catalog.key(Space::Variant, self.index))
    }
}

impl<'a, M: StateMachine> MessageInfo<'a, M> {
    /// The name in the file.
    pub fn name(self) -> &'a str {
        &self.model().messages[self.index].name
    }

    /// The name and type of each field, in file order.
    pub fn fields(self) -> impl ExactSizeIterator<Item = (&'a str, Type)> + Clone {
        self.model().messages[self.index]
            .fields
            .iter()
            .map(|field| (&*field.name, field.value_type))
    }

    /// The message with these values, one for each field in order. `None` if they do not fit.
    pub fn build(self, values: &[Value]) -> Option<M::Message> {
        // Room for the 64 fields of a message, and for the places of those that reloads have renamed.
        let mut bits = ArrayVec::<u64, 256>::new();
        (values.len() == self.fields().len()).then_some(())?;
        for (field, ((_, value_type), &value)) in self.fields().zip(values).enumerate() {
            let position = self.catalog.field_position(self.index, field);
            value_type.accepts(value).then_some(())?;
            while bits.len() <= position {
                bits.try_push(0).ok()?;
            }
            bits[position] = value.bits();
        }
        Some(M::Message::build(self.catalog.key(Space::Message, self.index), &bits))
    }

    /// The value of each field of `message`, which is a message of this kind.
    pub fn values(self, message: &M::Message) -> impl Iterator<Item = Value> {
        self.fields().enumerate().map(move |(field, (_, value_type))| {
            value_type.decode(message.field(self.catalog.field_position(self.index, field)))
        })
    }
}

impl<'a, M: StateMachine> ActionInfo<'a, M> {
    /// The name in the file.
    pub fn name(self) -> &'a str {
        &self.model().actions[self.index]
    }

    /// The value that the `action` callback receives.
    pub fn handle(self) -> M::Action {
        M::Action::from_key(self.catalog.key(Space::Action, self.index))
    }
}
