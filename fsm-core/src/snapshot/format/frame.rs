//! A frame. TOML has no way to write `()`, so text formats leave such a value out.

use std::vec::Vec;

use serde::de::{self, IntoDeserializer};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::unit::is_unit;
use crate::snapshot::{SavedFrame, SavedState};

impl<T: Serialize> Serialize for SavedFrame<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_value = !(serializer.is_human_readable() && is_unit(&self.value));
        let mut fields = serializer.serialize_struct("SavedFrame", 1 + usize::from(has_value))?;
        fields.serialize_field("states", &self.states)?;
        if has_value {
            fields.serialize_field("value", &self.value)?;
        } else {
            fields.skip_field("value")?;
        }
        fields.end()
    }
}

#[derive(Deserialize)]
#[serde(rename = "SavedFrame", deny_unknown_fields, bound = "T: Deserialize<'de>")]
struct Written<T> {
    states: Vec<SavedState>,
    #[serde(default = "Option::default", deserialize_with = "present")]
    value: Option<T>,
}

fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(deserializer).map(Some)
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for SavedFrame<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Written { states, value } = Written::deserialize(deserializer)?;
        // A unit also reads as `None`, which TOML leaves out by itself.
        let absent = || {
            T::deserialize(().into_deserializer())
                .map_err(|_: D::Error| de::Error::missing_field("value"))
        };
        Ok(Self { states, value: value.map_or_else(absent, Ok)? })
    }
}
