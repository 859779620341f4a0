//! Code that the tests share: the conformance cases, random machines, and ways to watch a run.

#[macro_use]
mod list {
    include!(concat!(env!("OUT_DIR"), "/cases.rs"));
}

pub mod cases;
#[cfg(doctest)]
mod manual;
pub mod random;
mod recorder;

use fsm_cli::runner::{Runner, Style};
use fsm_core::{Definition, StateMachine};
use fsm_lang::script::Script;
pub use recorder::Recorder;

/// Loads a machine from its text, under the name `test`.
///
/// # Panics
///
/// If the text has errors.
#[track_caller]
pub fn load(text: &str) -> Definition {
    Definition::from_bytes("test.fsm", text).expect("the machine is valid")
}

/// Reads a script.
///
/// # Panics
///
/// If the text has errors.
#[track_caller]
pub fn script(text: &str) -> Script {
    Script::parse("test.script", text.as_bytes()).unwrap_or_else(|report| panic!("{report}"))
}

/// Drops this process's debug lines, which the test harness cannot capture.
pub fn mute() {
    fsm_core::debug::set_sink(|_| {});
}

/// What `fsm run` would print for `machine` and the script `text`. This calls [`mute`].
///
/// # Panics
///
/// If a line of the script fails.
#[track_caller]
pub fn run(machine: impl StateMachine, text: &str, style: Style) -> String {
    mute();
    let mut out = Vec::new();
    Runner::new(machine, style).run(&script(text), &mut out).expect("the script passes");
    String::from_utf8(out).expect("the output is text")
}

/// Compares two long texts, and shows only where they part.
///
/// # Panics
///
/// If they differ.
#[track_caller]
pub fn assert_same_lines(actual: &str, expected: &str) {
    for (index, (got, wanted)) in actual.lines().zip(expected.lines()).enumerate() {
        assert_eq!(got, wanted, "line {}", index + 1);
    }
    assert_eq!(actual.lines().count(), expected.lines().count(), "number of lines");
}

/// `text` with `old`, which it must hold exactly once, replaced by `new`.
///
/// # Panics
///
/// If it does not.
#[track_caller]
pub fn edit(text: &str, old: &str, new: &str) -> String {
    assert_eq!(text.matches(old).count(), 1, "`{old}` in {text}");
    text.replace(old, new)
}

/// Checks that the text of `shown` holds each of `parts`.
///
/// # Panics
///
/// If it does not.
#[track_caller]
pub fn assert_mentions(shown: &impl std::fmt::Display, parts: &[&str]) {
    let shown = shown.to_string();
    for part in parts {
        assert!(shown.contains(part), "no {part} in {shown}");
    }
}
