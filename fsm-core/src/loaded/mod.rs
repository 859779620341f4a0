//! Definitions read at run time, and their machines.

mod definition;
mod error;
mod files;
mod handles;
mod ids;
mod interpreter;
mod live;
#[cfg(feature = "watch")]
mod lookout;
mod lookup;
mod machine;
mod matcher;
mod numbering;
mod probe;
mod reactions;
mod rules;
mod sums;
#[cfg(feature = "watch")]
mod watcher;

pub use definition::{Definition, without_plan};
pub use error::{Diagnostics, LoadError, LookupError};
pub use handles::{
    ActionHandle, FieldHandle, LoadedMarker, LoadedMessage, MessageHandle, StateHandle, TagHandle,
    VariantHandle,
};
pub use live::Live;
pub use machine::LoadedMachine;
#[cfg(feature = "watch")]
pub use watcher::Watcher;
