//! A float parameter that reads back exactly. JSON has no NaN or infinity, so text formats get
//! `"nan"`, `"inf"` and `"-inf"`.

use core::fmt;
use std::string::ToString;

use fsm_model::Value;
use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserializer, Serializer};

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
pub(in crate::snapshot) fn serialize<S: Serializer>(
    number: &f32,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if !serializer.is_human_readable() {
        return serializer.serialize_f32(*number);
    }
    if !number.is_finite() {
        return serializer.collect_str(&Value::Float(*number));
    }
    // Readers go through `f64`, not always exactly, which tips a few short forms over to the next `f32`.
    let is_safe =
        |short: &f64| [1.0 - 1e-14, 1.0 + 1e-14].map(|slip| (short * slip) as f32) == [*number; 2];
    serializer
        .serialize_f64(number.to_string().parse().ok().filter(is_safe).unwrap_or((*number).into()))
}

pub(in crate::snapshot) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<f32, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Written)
    } else {
        deserializer.deserialize_f32(Written)
    }
}

fn too_large<E: de::Error>(number: impl fmt::Display) -> E {
    E::custom(format_args!("{number} does not fit a `float`, which ends at {:e}", f32::MAX))
}

struct Written;

#[expect(clippy::cast_precision_loss, reason = "rounds as a float in the file would")]
impl<'de> Visitor<'de> for Written {
    type Value = f32;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, \"nan\", \"inf\" or \"-inf\"")
    }

    fn visit_f32<E>(self, number: f32) -> Result<f32, E> {
        Ok(number)
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<f32, E> {
        if number.is_finite() && (number as f32).is_infinite() {
            return Err(too_large(format_args!("{number:e}")));
        }
        Ok(number as f32)
    }

    fn visit_i64<E>(self, number: i64) -> Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_u64<E>(self, number: u64) -> Result<f32, E> {
        Ok(number as f32)
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<f32, E> {
        let number: f32 =
            text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))?;
        if number.is_infinite() && text.contains(|c: char| c.is_ascii_digit()) {
            return Err(too_large(text));
        }
        Ok(number)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<f32, A::Error> {
        super::visit_long_number(self, map)
    }
}
