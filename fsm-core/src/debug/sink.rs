//! Where lines go.

use std::io::{self, Write};
use std::sync::{Arc, PoisonError, RwLock};

use super::Line;

type Sink = Arc<dyn Fn(&Line<'_>) + Send + Sync>;

static SINK: RwLock<Option<Sink>> = RwLock::new(None);

/// Sends every machine's lines to `sink` from now on, and nowhere else.
///
/// ```
/// use fsm_core::debug::{self, Line};
///
/// debug::set_sink(|line| match line {
///     Line::Change(change) if change.agent != "Boss" => {}
///     _ => debug::default_sink(line),
/// });
/// ```
pub fn set_sink(sink: impl Fn(&Line<'_>) + Send + Sync + 'static) {
    *SINK.write().unwrap_or_else(PoisonError::into_inner) = Some(Arc::new(sink));
}

/// Writes a line where it goes if no sink is set.
pub fn default_sink(line: &Line<'_>) {
    let is_off = log::max_level() == log::LevelFilter::Off;
    if is_off && has_logger() {
        return;
    }
    if is_off {
        // Unlike `eprintln!`, this does not panic when standard error is a closed pipe.
        let _ = writeln!(io::stderr().lock(), "{line}");
    } else {
        super::to_log(line);
    }
    #[cfg(windows)]
    super::windows::write(line);
}

/// `log` cannot be asked this. Until it has a logger, it gives one with no data that enables nothing.
fn has_logger() -> bool {
    let (logger, error) =
        (log::logger(), log::Metadata::builder().level(log::Level::Error).build());
    size_of_val(logger) > 0 || logger.enabled(&error)
}

pub(crate) fn write(line: &Line<'_>) {
    // The lock is released first, so that a sink may drive a machine or replace itself.
    let sink = SINK.read().unwrap_or_else(PoisonError::into_inner).clone();
    match sink {
        Some(sink) => sink(line),
        None => default_sink(line),
    }
}
