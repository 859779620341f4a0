//! Writes an output where its path leads, and never over an input.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::replace::replace_contents;

/// Linux gives up after as many.
const MOST_LINKS: usize = 40;

/// Writes `contents` to `path`, and says whether that changed anything.
///
/// A file is replaced atomically, unless that would lose its owner, group, hard links or extended
/// attributes; it is then overwritten in place. One that already has `contents` keeps its
/// modification time, which avoids a rebuild. A link, a device or a pipe is written through.
///
/// # Errors
///
/// If `path` is one of `inputs` by any name or is read-only, or else the I/O error. The old file
/// then keeps its contents.
pub fn write_output(path: &Path, contents: &[u8], inputs: &[&Path]) -> io::Result<bool> {
    // Comparing opens both, which would block on a pipe.
    let is_output = |input: &&&Path| {
        path.is_file() && input.is_file() && same_file::is_same_file(path, input).unwrap_or(false)
    };
    if let Some(input) = inputs.iter().find(is_output) {
        let cause = format!("that would overwrite the input {}", input.display());
        return Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
    }
    let end = follow_links(path)?;
    let mut stream: Box<dyn Write> = match descriptor(&end) {
        // These share their position with the shell, which opening them again would not.
        Some("1") => Box::new(io::stdout()),
        Some("2") => Box::new(io::stderr()),
        Some(_) => Box::new(File::options().append(true).open(end)?),
        None if end.exists() && !end.is_file() => Box::new(File::create(end)?),
        None => return replace_contents(&end, contents),
    };
    stream.write_all(contents)?;
    stream.flush().map(|()| true)
}

/// Unlike `canonicalize`, this allows a link to a file that is yet to be, and stops at a descriptor.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() || descriptor(&path).is_some() {
            return Ok(path);
        }
        path.set_file_name(path.read_link()?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

/// The `1` of `/dev/fd/1`, where `/dev/stdout` leads.
fn descriptor(path: &Path) -> Option<&str> {
    let folder = Path::new("/dev/fd").canonicalize().ok()?;
    (path.parent()?.canonicalize().ok()? == folder).then(|| path.file_name()?.to_str())?
}
