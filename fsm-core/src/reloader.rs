//! One piece of game code for machines that follow their file and for those that do not.

use core::fmt;
use std::path::Path;
use std::string::String;

use crate::Migration;
use crate::Standalone;
#[cfg(feature = "watch")]
use crate::catalog::Catalog;
use crate::snapshot::switch;

/// Spawns agents of type `M` and keeps them up to date with their file, if `M` is a `Live`
/// machine. For a plain generated machine it only spawns, so one line switches a game
/// between reloaded rules and the compiled `match`:
///
/// ```
/// # use fsm_core::{Reloader, prelude::*};
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// # #[cfg(feature = "watch")]
/// type Ai = fsm_core::Live<guard::Machine>; // to ship: type Ai = guard::Machine;
/// # #[cfg(not(feature = "watch"))]
/// # type Ai = guard::Machine;
///
/// let mut rules = Reloader::<Ai>::watch("doc/guard.fsm");
/// let mut ai = rules.spawn();
///
/// // In the game's loop:
/// if let Some(Err(error)) = rules.poll() {
///     eprintln!("{error}"); // the last good version keeps running
/// }
/// rules.reload(&mut ai);
/// ai.update(1.0 / 60.0, &mut ());
/// assert_eq!(ai.state(), guard::State::Patrol);
/// ```
pub struct Reloader<M: Standalone> {
    rules: M::Rules,
    #[cfg(feature = "watch")]
    watcher: Option<crate::Watcher>,
    #[cfg(feature = "watch")]
    has_read: bool,
}

/// A new version of the file is in force.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reloaded {
    /// The file's warnings, as `fsm check` prints them; empty if there are none.
    pub warnings: String,
}

/// Why a new version of the file is not in force. `Display` gives the diagnostics.
#[derive(Debug)]
pub struct ReloadError(std::boxed::Box<dyn core::error::Error + Send + Sync>);

impl<M: Standalone + Default> Reloader<M> {
    /// Starts from the rules that were compiled in, and watches no file.
    pub fn new() -> Self {
        Self {
            rules: M::default().parts().1.clone(),
            #[cfg(feature = "watch")]
            watcher: None,
            #[cfg(feature = "watch")]
            has_read: false,
        }
    }

    /// Starts from the rules that were compiled in. The first [`Reloader::poll`] reads `path`,
    /// and gives nothing if it still holds them.
    pub fn watch(path: impl AsRef<Path>) -> Self {
        const {
            assert!(
                cfg!(feature = "watch") || !M::IS_LIVE,
                "watching a `Live` machine needs the `watch` feature"
            );
        };
        #[cfg(feature = "watch")]
        if M::IS_LIVE {
            return Self { watcher: Some(crate::Watcher::new(path)), ..Self::new() };
        }
        drop(path);
        Self::new()
    }
}

impl<M: Standalone> Reloader<M> {
    /// A new agent, on the rules in force.
    pub fn spawn(&self) -> M {
        M::with_rules(&self.rules)
    }

    /// Says what came of it if the file has changed. This is cheap enough to call on every frame.
    pub fn poll(&mut self) -> Option<Result<Reloaded, ReloadError>> {
        #[cfg(feature = "watch")]
        if let Some(outcome) = self.watcher.as_mut().and_then(crate::Watcher::poll) {
            let is_first = !core::mem::replace(&mut self.has_read, true);
            if is_first && outcome.as_ref().is_ok_and(|found| found.model() == self.rules.model()) {
                return None;
            }
            let reloaded = outcome.and_then(|definition| {
                self.apply(&definition)?;
                Ok(Reloaded { warnings: std::string::ToString::to_string(definition.warnings()) })
            });
            return Some(reloaded.map_err(|error| ReloadError(error.into())));
        }
        None
    }

    /// Puts the rules of `definition` in force, for games that read files in their own way.
    ///
    /// # Errors
    ///
    /// [`LoadError::NeedsRebuild`](crate::LoadError::NeedsRebuild) if the generated types cannot
    /// follow it.
    #[cfg(feature = "load")]
    pub fn apply(&mut self, definition: &crate::Definition) -> Result<(), crate::LoadError> {
        if let Some(rules) = M::adopt(definition) {
            self.rules = rules?;
        }
        Ok(())
    }

    /// Moves an agent onto the rules in force. If it is on them already, this compares a pointer.
    pub fn reload(&self, agent: &mut M) -> Migration {
        switch(agent, &self.rules)
    }
}

impl<M: Standalone + Default> Default for Reloader<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Standalone> fmt::Debug for Reloader<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reloader").field("is_live", &M::IS_LIVE).finish_non_exhaustive()
    }
}

impl fmt::Display for ReloadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl core::error::Error for ReloadError {
    fn source(&self) -> Option<&(dyn core::error::Error + 'static)> {
        self.0.source()
    }
}
