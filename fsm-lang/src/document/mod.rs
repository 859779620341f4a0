//! A file's structure: keys known and values of the right kind, but names not yet looked up.

// A key that is named but never read would be ignored in silence.
#![deny(unused_variables)]

mod amount;
mod assignments;
mod conditions;
mod declarations;
mod include;
mod keys;
mod literal;
mod machine;
mod names;
mod outcome;
mod promises;
mod reader;
mod state;
mod transition;
mod values;
mod variants;

pub(crate) use amount::Amount;
pub(crate) use assignments::{Assignment, Written};
pub(crate) use conditions::Clause;
pub(crate) use declarations::{Message, Parameter};
pub(crate) use include::{Binding, Include, Part};
pub(crate) use literal::{Literal, a};
pub(crate) use machine::{Document, read};
#[cfg(any(feature = "binary", feature = "json"))]
pub(crate) use names::is_forbidden_in_name;
pub(crate) use outcome::Outcome;
pub(crate) use promises::Promise;
pub(crate) use state::State;
pub(crate) use transition::Transition;
