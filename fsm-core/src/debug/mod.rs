//! Debug output: a line for each change of state, and for each fault.
//!
//! ```text
//! Guard: Patrol -> Chase (transition: canSeePlayer == true)
//! ```
//!
//! Lines go through [`log`] with the target `fsm`: changes at the level `Debug`, faults at `Warn`.
//! With `std`, they go to standard error instead while `log` has no logger, and on Windows to the
//! debugger as well. A logger that is set to `Off` silences them. [`set_sink`] replaces all of that.

mod line;
mod name;
#[cfg(feature = "std")]
mod sink;
#[cfg(all(feature = "std", windows))]
mod windows;

pub use line::{ChangeLine, FaultLine, LeafNames, Line};
pub use name::AgentName;
#[cfg(feature = "std")]
pub(crate) use sink::write;
#[cfg(feature = "std")]
pub use sink::{default_sink, set_sink};
#[cfg(not(feature = "std"))]
pub(crate) use to_log as write;

/// Whether changes of state are written: in debug builds, and with the `debug-output` feature.
/// Faults always are.
pub const ENABLED: bool = cfg!(any(debug_assertions, feature = "debug-output"));

/// Whether agents keep their names: where changes are written, and with the `inspect` feature.
pub const KEEPS_NAMES: bool = ENABLED || cfg!(feature = "inspect");

pub(crate) fn to_log(line: &Line<'_>) {
    let level = if matches!(line, Line::Change(_)) { log::Level::Debug } else { log::Level::Warn };
    log::log!(target: "fsm", level, "{line}");
}
