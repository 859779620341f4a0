//! Editing a machine while the game runs.

mod handles;
mod live;
mod live_cases;
mod watcher;

use std::thread;
use std::time::{Duration, Instant};

/// Polls as a game's loop would. The deadline only keeps a failure from hanging.
#[track_caller]
fn eventually<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_mins(1);
    loop {
        if let Some(found) = poll() {
            return found;
        }
        assert!(Instant::now() < deadline, "the change was never reported");
        thread::sleep(Duration::from_millis(5));
    }
}
