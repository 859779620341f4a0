//! Saving a machine by names, and restoring it into the same or an edited definition.
//!
//! Restoring and reloading share their rules. A snapshot, or an old model, gives a `Roster` of
//! names and an `Agent` that indexes it. A `Mapping` finds those names in the new model, and `fit`
//! takes the agent across.

mod agent;
mod check;
mod cooldown;
mod deferred;
mod error;
mod fit;
#[cfg(feature = "serde")]
pub(crate) mod format;
mod frames;
mod mapping;
mod parameters;
mod report;
mod restore;
mod roster;
mod save;
mod timer_key;
mod timer_matching;
mod timer_wording;
pub(crate) mod transfer;

use std::collections::BTreeMap;
use std::string::String;
use std::vec::Vec;

pub use error::RestoreError;
pub use report::{Adjustment, Migration};
pub(crate) use restore::{Policy, restore};
pub(crate) use save::save;
pub use transfer::{switch, switch_unused};

/// Everything that decides a machine's future, with a `T` on each frame: see
/// [`StateMachine::snapshot`](crate::StateMachine::snapshot).
///
/// It goes by names, so generated and loaded machines read each other's, also after the file
/// has been edited. With the `serde` feature it works in any serde format.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot<T = ()> {
    started: bool,
    /// A migration has dropped the frames above the top one, which is still to hear of it.
    resuming: bool,
    parameters: BTreeMap<String, SavedValue>,
    frames: Vec<SavedFrame<T>>,
    timers: Vec<SavedTimer>,
    /// Each state's last child.
    history: BTreeMap<String, String>,
    durations: Vec<SavedDuration>,
    /// Oldest first.
    deferred: Vec<SavedMessage>,
    generator: Option<SavedGenerator>,
    variant: Option<String>,
    /// The states with a `whenDone` that were done in their latest update.
    done: Vec<StateInFrame>,
    /// The states that a migration has left, and that have not had their `exit`.
    exiting: Vec<StateInFrame>,
}

#[derive(Clone, Debug, PartialEq)]
struct SavedFrame<T> {
    states: Vec<SavedState>,
    value: T,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
struct Nanoseconds(#[cfg_attr(feature = "serde", serde(with = "format::time"))] u64);

macro_rules! saved {
    ($($item:item)+) => {$(
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        #[cfg_attr(feature = "serde", serde(deny_unknown_fields, rename_all = "snake_case"))]
        $item
    )+};
}

// Formats such as postcard go by the order of fields and variants, and version 1 has these types
// too. So they keep their fields, and gain variants only at the end. `format::layout` has the
// `SavedTimer` of versions 1 and 2.
saved! {
    enum SavedValue {
        Float(#[cfg_attr(feature = "serde", serde(with = "format::float"))] f32),
        Int(i32),
        Bool(bool),
        Trigger(bool),
        /// A trigger that is set, with the nanoseconds left in its buffer.
        Buffered(#[cfg_attr(feature = "serde", serde(with = "format::time"))] u64),
        Timer(#[cfg_attr(feature = "serde", serde(with = "format::time"))] u64),
        Enum(String),
        Id(#[cfg_attr(feature = "serde", serde(with = "format::time"))] u64),
        /// A timer that the latest update took to zero, with its excess.
        Expired(#[cfg_attr(feature = "serde", serde(with = "format::time"))] u64),
    }

    struct StateInFrame {
        frame: u32,
        state: String,
    }

    struct SavedDuration {
        frame: u32,
        state: String,
        #[cfg_attr(feature = "serde", serde(with = "format::float"))]
        seconds: f32,
    }

    struct SavedMessage {
        name: String,
        fields: Vec<(String, SavedValue)>,
    }

    #[derive(Copy)]
    struct SavedGenerator {
        #[cfg_attr(feature = "serde", serde(with = "format::time"))]
        state: u64,
        seeded_by_game: bool,
    }

    struct SavedState {
        name: String,
        parent: Option<String>,
        /// Tells a damaged snapshot from one that the definition has moved on from.
        kind: SavedKind,
        #[cfg_attr(feature = "serde", serde(with = "format::time"))]
        nanoseconds: u64,
        /// False while a migration still owes the state its `enter`.
        entered: bool,
    }

    enum SavedKind {
        Leaf,
        Nested,
        Parallel,
    }

    struct SavedTimer {
        transition: TimerKey,
        #[cfg_attr(feature = "serde", serde(with = "format::time"))]
        nanoseconds: u64,
        #[cfg_attr(feature = "serde", serde(default))]
        excess: Nanoseconds,
        /// The longest that a running cooldown could have started from, to tell if an edit has shortened it.
        max_length: Option<Nanoseconds>,
    }

    /// Identifies a transition without its wait, so that tuning the wait keeps the timer.
    #[derive(Eq, Hash)]
    struct TimerKey {
        owner: Option<String>,
        any_state: bool,
        effect: String,
        target: Option<String>,
        conditions: String,
        /// How many transitions just like it come earlier.
        repeat: u32,
    }
}

impl<T> Snapshot<T> {
    /// Converts each `id` but zero, in the parameters and in the fields of deferred messages.
    #[must_use]
    pub fn map_ids(mut self, mut convert: impl FnMut(u64) -> u64) -> Self {
        let fields = self.deferred.iter_mut().flat_map(|message| &mut message.fields);
        for value in self.parameters.values_mut().chain(fields.map(|field| &mut field.1)) {
            if let SavedValue::Id(id @ 1..) = value {
                *id = convert(*id);
            }
        }
        self
    }

    /// Converts each frame's value, for example to turn entities into ids that outlive the process.
    pub fn map_values<U>(self, mut convert: impl FnMut(T) -> U) -> Snapshot<U> {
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
        let frames = frames
            .into_iter()
            .map(|SavedFrame { states, value }| SavedFrame { states, value: convert(value) });
        Snapshot {
            started,
            resuming,
            parameters,
            frames: frames.collect(),
            timers,
            history,
            durations,
            deferred,
            generator,
            variant,
            done,
            exiting,
        }
    }
}
