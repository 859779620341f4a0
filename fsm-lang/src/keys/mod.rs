//! The keys of the language, as data. The reader, the export and the JSON schema work from it.

mod key;
mod places;
mod table;
mod words;

pub use crate::suggest::is_spelling_of;
pub use key::{Key, Place, Shape};

pub(crate) use table::{
    MachineKeys, OptionKeys, ParameterKeys, PromiseKeys, ReactionKeys, StateKeys, TransitionKeys,
    VERSION,
};
pub use words::{FIELD_TYPES, SETTING_TYPES, warnings};
pub(crate) use words::{HISTORIES, PARAMETER_TYPES, warning_named};
