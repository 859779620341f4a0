//! Parts: other files that fill states.
//!
//! `load` reads each file once and refuses what would grow too large, `join` fills the states,
//! `names` merges the declarations, and `path` says which file an `include` means.

mod join;
mod load;
mod merge;
mod names;
mod path;

pub use load::ReadPart;
pub(crate) use load::{Loaded, Unit, load};
#[cfg(feature = "editor")]
pub use path::beside;
