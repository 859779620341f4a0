//! Tells the user that long work is going on.

use std::time::{Duration, Instant};

use crate::output;

const INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Progress {
    started: Instant,
    next: Duration,
}

impl Progress {
    pub(crate) fn new() -> Self {
        Self { started: Instant::now(), next: INTERVAL }
    }

    /// Writes a line to standard error now and then, less often as the work goes on. It gives the
    /// time since the start.
    pub(crate) fn report(&mut self, line: impl FnOnce() -> String) -> Duration {
        let elapsed = self.started.elapsed();
        if elapsed >= self.next {
            self.next = elapsed + INTERVAL.max(elapsed / 10);
            output::note(&format!("{} after {} s", line(), elapsed.as_secs()));
        }
        elapsed
    }
}
