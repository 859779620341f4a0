//! Replaces the contents of a regular file, and preserves its metadata.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

/// Returns whether the contents changed. Creates the file if it does not exist.
pub(crate) fn replace_contents(path: &Path, contents: &[u8]) -> io::Result<bool> {
    if fs::read(path).is_ok_and(|old| old == contents) {
        return Ok(false);
    }
    let original = open_existing(path)?;
    let mut replacement = AtomicWriteFile::open(path)?;
    // Closes `original` before the rename, which Windows could otherwise refuse.
    if let Some(original) = original
        && !preserves_metadata(&original, replacement.as_file())?
    {
        replacement.discard()?;
        return overwrite_in_place(&original, &fs::read(path)?, contents).map(|()| true);
    }
    replacement.write_all(contents)?;
    replacement.commit().map(|()| true)
}

/// Opens `path` for writing, because a rename checks only the permissions of the directory.
fn open_existing(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(error),
        // Applies to the superuser too: version control marks files that are not checked out.
        Ok(metadata) if metadata.permissions().readonly() => {
            Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"))
        }
        Ok(_) => File::options().write(true).open(path).map(Some),
    }
}

/// Restores `old_contents` on failure, such as a full disk.
fn overwrite_in_place(mut file: &File, old_contents: &[u8], contents: &[u8]) -> io::Result<()> {
    // Truncates last, so that restoring needs no new blocks.
    let mut write = |bytes: &[u8]| {
        file.rewind()?;
        file.write_all(bytes)?;
        file.set_len(bytes.len() as u64)?;
        file.sync_all()
    };
    write(contents).map_err(|error| match write(old_contents) {
        Ok(()) => error,
        Err(restore_error) => io::Error::new(
            error.kind(),
            format!("{error}; restoring the old contents also failed: {restore_error}"),
        ),
    })
}

/// Whether renaming `replacement` over `original` keeps its owner, group, hard links and ACL.
#[cfg(unix)]
fn preserves_metadata(original: &File, replacement: &File) -> io::Result<bool> {
    use std::collections::BTreeMap;
    use std::os::unix::fs::MetadataExt;

    use xattr::FileExt;

    // A file system without extended attributes fails to list them.
    let read_attributes = |file: &File| -> BTreeMap<_, _> {
        let names = file.list_xattr().into_iter().flatten();
        names.map(|name| (name.clone(), file.get_xattr(name).ok())).collect()
    };
    let (old, new) = (original.metadata()?, replacement.metadata()?);
    Ok(old.nlink() <= 1
        && (old.uid(), old.gid()) == (new.uid(), new.gid())
        && read_attributes(original) == read_attributes(replacement))
}

/// Whether renaming over `original` keeps its hard links.
#[cfg(windows)]
fn preserves_metadata(original: &File, _replacement: &File) -> io::Result<bool> {
    Ok(winapi_util::file::information(original)?.number_of_links() <= 1)
}
