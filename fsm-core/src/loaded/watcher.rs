//! Reloads a definition when its file or a part changes.

use core::fmt;
use std::io;
use std::path::{Path, PathBuf};
use std::vec::Vec;

use super::lookout::Lookout;
use super::{Definition, LoadError};

/// Watches a file and its parts, for the game to poll from its loop.
///
/// ```
/// # use fsm_core::{Definition, Watcher, prelude::*};
/// let definition = Definition::load("doc/guard.fsm")?;
/// let mut watcher = Watcher::following(&definition, "doc/guard.fsm");
/// let mut agents = vec![definition.spawn(); 10];
///
/// // In the game's loop:
/// match watcher.poll() {
///     Some(Ok(edited)) => agents.iter_mut().for_each(|agent| drop(agent.reload(&edited))),
///     Some(Err(error)) => eprintln!("{error}"), // the last good version keeps running
///     None => {}
/// }
/// # Ok::<(), fsm_core::LoadError>(())
/// ```
///
/// Each file may be broken or missing at any time, the start included. Every version accepts the
/// handles of the others.
pub struct Watcher {
    path: PathBuf,
    definition: Option<Definition>,
    /// What the last load read, so that each change is reported once. Empty before the first.
    last_seen: Vec<(PathBuf, Seen)>,
    lookout: Lookout,
}

type Seen = Result<Vec<u8>, io::ErrorKind>;

impl Watcher {
    /// Watches `path`. The first poll reads it.
    pub fn new(path: impl AsRef<Path>) -> Self {
        let (path, lookout) = (path.as_ref().into(), Lookout::new());
        Self { path, definition: None, last_seen: Vec::new(), lookout }
    }

    /// Watches `path` for new versions of `definition`, whose handles stay valid. The first poll
    /// gives nothing if the file still holds the same machine.
    pub fn following(definition: &Definition, path: impl AsRef<Path>) -> Self {
        Self { definition: Some(definition.clone()), ..Self::new(path) }
    }

    /// The last good version, if there has been one.
    pub fn definition(&self) -> Option<&Definition> {
        self.definition.as_ref()
    }

    /// The new version or its errors, whenever a file differs from what was last seen. It never
    /// waits for a change, and reads files only on the first call and after one.
    pub fn poll(&mut self) -> Option<Result<Definition, LoadError>> {
        self.lookout.begin().then_some(())?;
        let Self { path: machine, definition, last_seen, lookout } = self;
        let is_first = last_seen.is_empty();
        let is_same =
            |(path, seen): &(PathBuf, Seen)| lookout.read(path).map_err(|it| it.kind()) == *seen;
        if !is_first && last_seen.iter().all(is_same) {
            return None;
        }
        last_seen.clear();
        lookout.forget();
        let read = |path: &str| {
            // The machine comes first, and its path need not be text.
            let path = if last_seen.is_empty() { machine.as_path() } else { path.as_ref() };
            let contents = lookout.read(path);
            last_seen.push((path.into(), contents.as_ref().cloned().map_err(io::Error::kind)));
            contents
        };
        let loaded = match definition {
            Some(definition) => definition.reload_with(&machine.to_string_lossy(), read),
            None => Definition::load_with(&machine.to_string_lossy(), read),
        };
        if let (Ok(found), Some(followed)) = (&loaded, &definition)
            && is_first
            && found.0.model == followed.0.model
        {
            return None;
        }
        Some(loaded.inspect(|loaded| *definition = Some(loaded.clone())))
    }
}

impl fmt::Debug for Watcher {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watcher").field("path", &self.path).finish_non_exhaustive()
    }
}
