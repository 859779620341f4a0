//! A file's text, however it was saved, and places in it.

mod offsets;
mod quoted;
mod read;
mod span;
mod text;

pub(crate) use quoted::Quoted;
pub use read::read_file;
pub use span::{FileId, Position, Span};
pub use text::Source;
