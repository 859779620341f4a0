//! A custom debug sink, which keeps the state-change lines for the game to show.

use std::cell::RefCell;

use fsm_core::debug::Line;

use crate::Demo;

thread_local! {
    // The sink is global. A list for each thread keeps tests that run side by side apart.
    static LINES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

/// Keeps every machine's lines from now on, instead of writing them to standard error.
pub fn capture<D: Demo>() {
    fsm_core::debug::set_sink(|line| {
        if !matches!(line, Line::Change(change) if !D::logs_changes_of(change.agent)) {
            write(line.to_string());
        }
    });
}

/// Adds a line of the game's own.
pub fn write(line: String) {
    LINES.with_borrow_mut(|lines| lines.push(line));
}

/// The lines written on this thread since the last call.
pub fn take() -> Vec<String> {
    LINES.take()
}
