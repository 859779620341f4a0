//! Recognizes one file under the several paths that links give it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Equal for all paths to one file. Valid only until the file system changes.
#[derive(PartialEq, Eq, Hash)]
pub(crate) enum FileIdentity {
    #[cfg(unix)]
    Inode {
        device: u64,
        number: u64,
    },
    Path(PathBuf),
}

impl FileIdentity {
    pub(crate) fn of(path: &Path) -> Self {
        if !path.is_absolute() {
            return Self::Path(path.into());
        }
        #[cfg(unix)]
        if let Ok(metadata) = path.metadata() {
            use std::os::unix::fs::MetadataExt;
            return Self::Inode { device: metadata.dev(), number: metadata.ino() };
        }
        let resolve_unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
        Self::Path(path.canonicalize().ok().or_else(resolve_unsaved).unwrap_or_else(|| path.into()))
    }
}

/// Maps every path of a file to its primary path, which is the first one that was looked up.
#[derive(Default)]
pub(crate) struct PathAliases {
    by_path: RefCell<HashMap<PathBuf, PathBuf>>,
    by_identity: RefCell<HashMap<FileIdentity, PathBuf>>,
}

impl PathAliases {
    pub(crate) fn get_primary(&self, path: &Path) -> PathBuf {
        let mut by_path = self.by_path.borrow_mut();
        let primary = by_path.entry(path.into()).or_insert_with(|| {
            let mut by_identity = self.by_identity.borrow_mut();
            by_identity.entry(FileIdentity::of(path)).or_insert_with(|| path.into()).clone()
        });
        primary.clone()
    }
}
