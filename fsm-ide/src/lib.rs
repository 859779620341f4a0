//! What an editor asks about `.fsm` files, in paths and byte offsets. It knows no protocol.
//!
//! Names, types and mistakes come from the compiler. Only the shape of the text comes from this
//! crate's own tree, which any text has, however broken.
//!
//! This crate is internal and has no stable API. Editors run `fsm lsp`.

mod colour;
mod complete;
mod edit;
mod file;
mod fix;
mod format;
mod formerly;
mod hover;
mod identity;
mod likely_type;
mod machine;
mod navigate;
mod outline;
mod problem;
mod rename;
mod role;
mod scripts;
mod search;
mod syntax;
mod transitions;
mod workspace;

use std::ops::Range;
use std::path::PathBuf;

pub use colour::Colour;
pub use complete::{Completion, CompletionKind};
pub use edit::{Change, Edit, apply};
pub use fix::Fix;
pub use format::{format_file, format_text};
pub use formerly::Renamed;
pub use fsm_lang::NameKind;
pub use hover::Hover;
pub use outline::{Fold, Heading};
pub use problem::{Level, Problem};
pub use rename::Rename;
pub use search::is_script;
pub use workspace::Workspace;

/// Some bytes of a file's text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// The file.
    pub path: PathBuf,
    /// The bytes, in [`Workspace::text`].
    pub range: Range<usize>,
}

/// Whether a cursor at `offset` is in `range`, or at either end of it.
fn touches(range: &Range<usize>, offset: usize) -> bool {
    (range.start..=range.end).contains(&offset)
}

fn is_in_word(character: char) -> bool {
    character == '_' || character.is_alphanumeric()
}
