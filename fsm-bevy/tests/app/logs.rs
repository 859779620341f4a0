//! What the plugin and Bevy write to the log.

use std::io;
use std::sync::Mutex;

use bevy_log::{Level, tracing, tracing_subscriber};

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

struct Keeper;

impl log::Log for Keeper {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        LINES.lock().unwrap().push(record.args().to_string());
    }

    fn flush(&self) {}
}

/// Bevy logs through `tracing`, which writes each event in one piece.
impl io::Write for Keeper {
    fn write(&mut self, event: &[u8]) -> io::Result<usize> {
        LINES.lock().unwrap().push(String::from_utf8_lossy(event).into());
        Ok(event.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub fn keep() {
    let subscriber = tracing_subscriber::fmt().with_max_level(Level::WARN).with_writer(|| Keeper);
    let _ = tracing::subscriber::set_global_default(subscriber.finish());
    let _ = log::set_logger(&Keeper);
    log::set_max_level(log::LevelFilter::Warn);
}

/// Tests share the log, so each looks for a text of its own.
pub fn have(text: &str) -> bool {
    count(text) > 0
}

pub fn count(text: &str) -> usize {
    LINES.lock().unwrap().iter().filter(|line| line.contains(text)).count()
}
