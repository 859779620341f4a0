//! The fixed words that some keys take.

use fsm_model::{History, Type};

use crate::suggest::is_spelling_of;
use crate::{Code, Severity};

pub(crate) const HISTORIES: [History; 2] = [History::Shallow, History::Deep];
pub(crate) const PARAMETER_TYPES: [Type; 7] =
    [Type::Float, Type::Int, Type::Bool, Type::Trigger, Type::Timer, Type::Enum, Type::Id];
/// The types that a message's field can have.
pub const FIELD_TYPES: [Type; 4] = [Type::Float, Type::Int, Type::Bool, Type::Id];

/// What `allow` can silence.
pub fn warnings() -> impl Iterator<Item = Code> + Clone {
    Code::ALL.iter().copied().filter(|code| code.severity() == Severity::Warning)
}

/// The warning that `word` spells. Here an underscore stands for a hyphen.
pub(crate) fn warning_named(word: &str) -> Option<Code> {
    let word = word.replace('_', "-");
    warnings().find(|code| is_spelling_of(&word, code.name()))
}

/// The types that a setting can have.
pub const SETTING_TYPES: [Type; 3] = [Type::Float, Type::Int, Type::Bool];
