//! Lets `fsm attach` watch and steer the agents of a running game.
//!
//! The game's threads only ever write to an agent's [`record`], under a lock that the server holds
//! for no longer than a copy takes. Everything that can wait, or that makes text, is the server's.

mod controls;
mod hub;
mod overrides;
mod past;
mod probe;
pub mod protocol;
mod record;
pub mod registry;
mod secret;
mod server;
mod trail;
mod watched;

use core::fmt;
use core::time::Duration;
use std::io;
use std::path::Path;
use std::sync::Arc;

use hub::Hub;
pub use probe::Probe;
pub use secret::Secret;
pub use watched::Watched;

use crate::StateMachine;
use crate::machine::view;

/// Opens a game to `fsm attach`, which shows each watched agent and its recent past.
///
/// ```no_run
/// # use fsm_core::{Inspector, prelude::*};
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// let inspector = Inspector::start()?;
/// let mut ai = inspector.watch(guard::Machine::new().named("Gate guard"));
/// ai.update(1.0 / 60.0, &mut ());
/// # Ok::<(), std::io::Error>(())
/// ```
///
/// Clones share one server. It stops when they and all the watched agents have been dropped.
#[derive(Clone)]
pub struct Inspector {
    hub: Arc<Hub>,
    kept: Duration,
}

impl Inspector {
    /// Listens on loopback, and leaves the port and a secret in a file that only this user can read.
    ///
    /// # Errors
    ///
    /// If it cannot listen, or cannot write in `~/.cache/fsm/games`, or in `FSM_GAMES` if that is set.
    pub fn start() -> io::Result<Self> {
        Self::start_in(registry::folder()?)
    }

    /// The same with the file in `folder`, which `fsm attach` must then be given as `FSM_GAMES`.
    ///
    /// # Errors
    ///
    /// As [`Inspector::start`].
    pub fn start_in(folder: impl AsRef<Path>) -> io::Result<Self> {
        Ok(Self { hub: server::start(folder.as_ref())?, ..Self::default() })
    }

    /// Agents that this watches from now on keep so much of their past, in place of a minute.
    #[must_use]
    pub fn keeping(self, past: Duration) -> Self {
        Self { kept: past, ..self }
    }

    /// The same machine, which `fsm attach` lists by its name until it is dropped.
    pub fn watch<M: StateMachine>(&self, machine: M) -> Watched<M> {
        Watched { probe: self.probe(&machine), machine }
    }

    /// Whether the viewer holds an agent at a break. That agent ignores its updates in any case;
    /// a game that skips its whole frame meanwhile stands still with it, and steps with it.
    pub fn is_holding(&self) -> bool {
        self.hub.is_holding()
    }

    #[doc(hidden)]
    pub fn probe<M: StateMachine>(&self, machine: &M) -> Probe<M::Rules> {
        Probe::new(&self.hub, self.kept, view(machine))
    }
}

/// One that nothing can attach to, so that a game can go on if [`Inspector::start`] fails.
impl Default for Inspector {
    fn default() -> Self {
        Self { hub: Arc::default(), kept: Duration::from_mins(1) }
    }
}

impl fmt::Debug for Inspector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Inspector").field("kept", &self.kept).finish_non_exhaustive()
    }
}
