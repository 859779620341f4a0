//! A `u64`: nanoseconds, an `id` or a generator's state. JavaScript rounds integers from 2^53
//! on, so text formats get those as strings.

use core::fmt;

use serde::de::{self, MapAccess, Unexpected, Visitor};
use serde::{Deserializer, Serializer};

const MAX_SAFE_INTEGER: u64 = (1 << 53) - 1;

#[cfg_attr(
    target_pointer_width = "64",
    expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")
)]
pub(in crate::snapshot) fn serialize<S: Serializer>(
    time: &u64,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() && *time > MAX_SAFE_INTEGER {
        serializer.collect_str(time)
    } else {
        serializer.serialize_u64(*time)
    }
}

pub(in crate::snapshot) fn deserialize<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<u64, D::Error> {
    if deserializer.is_human_readable() {
        deserializer.deserialize_any(Written)
    } else {
        deserializer.deserialize_u64(Written)
    }
}

struct Written;

impl<'de> Visitor<'de> for Written {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("u64 nanoseconds, as a number or a string")
    }

    fn visit_u64<E>(self, time: u64) -> Result<u64, E> {
        Ok(time)
    }

    fn visit_i64<E: de::Error>(self, time: i64) -> Result<u64, E> {
        time.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(time), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<u64, E> {
        text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<u64, A::Error> {
        super::visit_long_number(self, map)
    }
}
