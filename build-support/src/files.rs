//! What the `build.rs` helper and the `fsm` command both do with files.

use std::io;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

pub use crate::destination::write_output;

/// Every file with this extension in `folder` and the folders in it, in order of name.
///
/// Names that start with `.` are passed over, since editors and macOS leave such files about.
pub fn files_in(
    folder: &Path,
    extension: &'static str,
) -> impl Iterator<Item = io::Result<PathBuf>> + use<> {
    let is_hidden = |path: &Path| {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let is_wanted = move |entry: &DirEntry| {
        entry.file_type().is_file()
            && entry.path().extension().is_some_and(|end| end.eq_ignore_ascii_case(extension))
    };
    let entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(move |entry| entry.depth() == 0 || !is_hidden(entry.path()));
    entries.filter_map(move |entry| match entry {
        Ok(entry) => is_wanted(&entry).then(|| Ok(entry.into_path())),
        Err(error) if error.path().is_some_and(is_hidden) => None,
        Err(error) => Some(Err(error.into())),
    })
}
