//! The parts of serde support that cannot be derived.

pub(super) mod float;
mod frame;
mod layout;
pub(super) mod time;
mod unique;
mod unit;

use std::format;
use std::string::String;

use serde::de::{self, Deserialize, Deserializer, MapAccess, Unexpected, Visitor};

use super::Snapshot;
use crate::StateMachine;

/// `Deserialize` for a generated machine.
///
/// # Errors
///
/// The format's, or that the snapshot does not fit.
pub fn deserialize_machine<'de, M, D>(deserializer: D) -> Result<M, D::Error>
where
    M: StateMachine<Value: Deserialize<'de>> + Default,
    D: Deserializer<'de>,
{
    let mut machine = M::default();
    machine.restore(&Snapshot::deserialize(deserializer)?).map_err(de::Error::custom)?;
    Ok(machine)
}

/// `Deserialize` for a generated enum.
///
/// # Errors
///
/// The format's, or that the name is unknown.
pub fn deserialize_name<'de, T, D>(deserializer: D) -> Result<T, D::Error>
where
    T: core::str::FromStr<Err = crate::ParseNameError>,
    D: Deserializer<'de>,
{
    let name = String::deserialize(deserializer)?;
    name.parse().map_err(|error: crate::ParseNameError| {
        let way_out = if error.is_of_state() {
            format!(". If it was renamed, give the new state `formerly = {name:?}`")
        } else {
            String::new()
        };
        de::Error::custom(format!("cannot read `{name}`: {error}{way_out}"))
    })
}

/// Any crate in a game's build can turn on `serde_json`'s `arbitrary_precision`, and numbers then
/// come as maps.
fn visit_long_number<'de, V: Visitor<'de>, A: MapAccess<'de>>(
    visitor: V,
    mut map: A,
) -> Result<V::Value, A::Error> {
    if map.next_key::<String>()?.as_deref() != Some("$serde_json::private::Number") {
        return Err(de::Error::invalid_type(Unexpected::Map, &visitor));
    }
    visitor.visit_str(&map.next_value::<String>()?)
}
