//! The fields of a snapshot in each version of the format. A version adds its own at the end, so
//! that formats without field names can stop where an earlier one does.

use core::fmt;
use core::marker::PhantomData;
use std::format;
use std::string::String;
use std::vec::Vec;

use serde::de::{self, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::unique::Unique;
use crate::snapshot::{Nanoseconds, SavedTimer, Snapshot, TimerKey};

/// The version that this release writes, and the newest that it reads.
const NEWEST: u32 = 3;

const FIELDS: &[&str] = &[
    "version",
    "started",
    "resuming",
    "parameters",
    "frames",
    "timers",
    "history",
    "durations",
    "deferred",
    "generator",
    "variant",
    "done",
    "exiting",
];

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Field {
    Version,
    Started,
    Resuming,
    Parameters,
    Frames,
    Timers,
    History,
    Durations,
    Deferred,
    Generator,
    Variant,
    Done,
    Exiting,
    Unknown(String),
}

/// A [`SavedTimer`] of versions 1 and 2.
#[derive(Deserialize)]
struct ShortTimer {
    transition: TimerKey,
    nanoseconds: Nanoseconds,
}

impl From<ShortTimer> for SavedTimer {
    fn from(ShortTimer { transition, nanoseconds }: ShortTimer) -> Self {
        Self { transition, nanoseconds: nanoseconds.0, excess: Nanoseconds(0), max_length: None }
    }
}

#[derive(Clone, Copy, PartialEq, PartialOrd, Deserialize)]
#[serde(try_from = "u32")]
enum Version {
    One,
    Two,
    Three,
}

impl TryFrom<u32> for Version {
    type Error = String;

    fn try_from(number: u32) -> Result<Self, String> {
        match number {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            3 => Ok(Self::Three),
            _ => Err(format!(
                "the snapshot has format version {number}, but this release reads up to {NEWEST}"
            )),
        }
    }
}

impl<T: Serialize> Serialize for Snapshot<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self {
            started,
            resuming,
            parameters,
            frames,
            timers,
            history,
            durations,
            deferred,
            generator,
            variant,
            done,
            exiting,
        } = self;
        // Text formats go by names, and leave out what most files never have.
        let are_written = [
            !durations.is_empty(),
            !deferred.is_empty(),
            generator.is_some(),
            variant.is_some(),
            !done.is_empty(),
            !exiting.is_empty(),
        ]
        .map(|is_used| is_used || !serializer.is_human_readable());
        let left_out = are_written.iter().filter(|&&is_written| !is_written).count();
        let mut fields = serializer.serialize_struct("Snapshot", FIELDS.len() - left_out)?;
        fields.serialize_field("version", &NEWEST)?;
        fields.serialize_field("started", started)?;
        fields.serialize_field("resuming", resuming)?;
        fields.serialize_field("parameters", parameters)?;
        fields.serialize_field("frames", frames)?;
        fields.serialize_field("timers", timers)?;
        fields.serialize_field("history", history)?;
        if are_written[0] {
            fields.serialize_field("durations", durations)?;
        }
        if are_written[1] {
            fields.serialize_field("deferred", deferred)?;
        }
        if are_written[2] {
            fields.serialize_field("generator", generator)?;
        }
        if are_written[3] {
            fields.serialize_field("variant", variant)?;
        }
        if are_written[4] {
            fields.serialize_field("done", done)?;
        }
        if are_written[5] {
            fields.serialize_field("exiting", exiting)?;
        }
        fields.end()
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Snapshot<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Snapshot", FIELDS, Reader(PhantomData))
    }
}

struct Reader<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for Reader<T> {
    type Value = Snapshot<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a machine's snapshot")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Snapshot<T>, A::Error> {
        let version: Version = required(fields.next_element()?, "version")?;
        let mut snapshot = Snapshot {
            started: required(fields.next_element()?, "started")?,
            resuming: required(fields.next_element()?, "resuming")?,
            parameters: required(fields.next_element::<Unique<_>>()?, "parameters")?.0,
            frames: required(fields.next_element()?, "frames")?,
            timers: if version >= Version::Three {
                required(fields.next_element()?, "timers")?
            } else {
                let timers: Vec<ShortTimer> = required(fields.next_element()?, "timers")?;
                timers.into_iter().map(Into::into).collect()
            },
            history: required(fields.next_element::<Unique<_>>()?, "history")?.0,
            durations: Vec::new(),
            deferred: Vec::new(),
            generator: None,
            variant: None,
            done: Vec::new(),
            exiting: Vec::new(),
        };
        if version >= Version::Two {
            snapshot.durations = required(fields.next_element()?, "durations")?;
            snapshot.deferred = required(fields.next_element()?, "deferred")?;
            snapshot.generator = required(fields.next_element()?, "generator")?;
            snapshot.variant = required(fields.next_element()?, "variant")?;
        }
        if version >= Version::Three {
            snapshot.done = required(fields.next_element()?, "done")?;
            snapshot.exiting = required(fields.next_element()?, "exiting")?;
        }
        Ok(snapshot)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Snapshot<T>, A::Error> {
        let (mut version, mut started, mut resuming, mut unknown) = (None, None, None, None);
        let (mut parameters, mut frames, mut timers, mut history) = (None, None, None, None);
        let (mut durations, mut deferred, mut generator, mut variant) = (None, None, None, None);
        let (mut done, mut exiting) = (None, None);
        while let Some(field) = map.next_key()? {
            match field {
                Field::Version => once(&mut map, &mut version, "version")?,
                Field::Started => once(&mut map, &mut started, "started")?,
                Field::Resuming => once(&mut map, &mut resuming, "resuming")?,
                Field::Parameters => once::<_, Unique<_>>(&mut map, &mut parameters, "parameters")?,
                Field::Frames => once(&mut map, &mut frames, "frames")?,
                Field::Timers => once(&mut map, &mut timers, "timers")?,
                Field::History => once::<_, Unique<_>>(&mut map, &mut history, "history")?,
                Field::Durations => once(&mut map, &mut durations, "durations")?,
                Field::Deferred => once(&mut map, &mut deferred, "deferred")?,
                Field::Generator => once(&mut map, &mut generator, "generator")?,
                Field::Variant => once(&mut map, &mut variant, "variant")?,
                Field::Done => once(&mut map, &mut done, "done")?,
                Field::Exiting => once(&mut map, &mut exiting, "exiting")?,
                Field::Unknown(name) => {
                    unknown.get_or_insert(name);
                    if version.is_some() {
                        break;
                    }
                    // Where a tool has sorted the keys, a later version may yet explain it.
                    map.next_value::<IgnoredAny>()?;
                }
            }
        }
        if let Some(name) = unknown {
            return Err(de::Error::unknown_field(&name, FIELDS));
        }
        match required(version, "version")? {
            Version::One | Version::Two | Version::Three => Ok(Snapshot {
                started: required(started, "started")?,
                resuming: required(resuming, "resuming")?,
                parameters: required(parameters, "parameters")?.0,
                frames: required(frames, "frames")?,
                timers: required(timers, "timers")?,
                history: required(history, "history")?.0,
                durations: durations.unwrap_or_default(),
                deferred: deferred.unwrap_or_default(),
                generator: generator.flatten(),
                variant: variant.flatten(),
                done: done.unwrap_or_default(),
                exiting: exiting.unwrap_or_default(),
            }),
        }
    }
}

fn once<'de, A: MapAccess<'de>, V: Deserialize<'de>>(
    map: &mut A,
    place: &mut Option<V>,
    name: &'static str,
) -> Result<(), A::Error> {
    if place.is_some() {
        return Err(de::Error::duplicate_field(name));
    }
    *place = Some(map.next_value()?);
    Ok(())
}

fn required<V, E: de::Error>(value: Option<V>, name: &'static str) -> Result<V, E> {
    value.ok_or_else(|| E::missing_field(name))
}
