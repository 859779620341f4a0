//! The validated form of a `.fsm` file.
//!
//! `fsm-lang` produces a [`Model`], the generator writes it out as a constant, and `fsm-core` runs
//! on it either way. Rules that the compiler and the run time must agree on live here too.
//!
//! This crate is internal and has no stable API. Games depend on `fsm-core`.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

pub mod arithmetic;
mod capacity;
mod condition;
mod dice;
mod effect;
mod expression;
mod layout;
mod model;
#[cfg(feature = "alloc")]
pub mod plan;
mod priority;
mod reading;
mod rule;
mod slot;
mod spelling;
mod state;
mod table;
mod time;
mod value;
mod variant;
mod wording;

pub use capacity::{
    MAX_CARRIED_UPDATES, MAX_DEFERRED, MOST_ACTIVE, MOST_FIELDS, MOST_FRAMES, MOST_LEVELS,
    MOST_PARAMETERS,
};
pub use condition::{Comparison, Condition, Operand, Operator, Test};
pub use dice::Dice;
pub use effect::{Effect, History};
pub use expression::{Expression, ExpressionId, Function, Input};
pub use layout::{Buffer, Countdown, Generator, Layout, Lifetime, Memory};
pub use model::{Bounds, Field, Message, Model, Parameter, Uses};
pub use rule::{
    Assignment, Chance, Gate, MOST_ASSIGNMENTS, MOST_OPTIONS, Repeats, Rule, RuleId, Step,
};
pub use slot::{Kind, Slot, Slots};
pub use state::{Duration, State, StateId};
pub use table::{Run, Table, Text, all_names};
pub use time::{
    Wait, counted_down, get_excess, nanoseconds, seconds, shift_done_flags, subtract_excess,
    wait_end,
};
pub use value::{Type, Value};
pub use variant::{Preset, Setting, Variant};
pub use wording::{Reason, TestWording, quoted};
