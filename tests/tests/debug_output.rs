//! Where debug lines go. Each test has a process of its own, since sinks and loggers are global.

use std::process::Command;
use std::sync::Mutex;
use std::{env, mem};

use fsm_core::debug::{self, Line};
use fsm_core::prelude::*;
use fsm_tests::cases::by_macro::guard;

static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());

fn note(line: String) {
    LINES.lock().unwrap().push(line);
}

struct Logger;

impl log::Log for Logger {
    fn enabled(&self, _: &log::Metadata<'_>) -> bool {
        true
    }

    fn log(&self, record: &log::Record<'_>) {
        note(format!("{} {} {}", record.level(), record.target(), record.args()));
    }

    fn flush(&self) {}
}

/// One update with a fault and a change of state, of which a release build writes only the fault.
#[track_caller]
fn assert_writes(fault: &str, change: &str) {
    let mut machine = guard::Machine::new().named(String::from("Bob"));
    machine.trigger(guard::WAS_HIT);
    machine.update(f32::NAN, &mut ());
    let expected = if debug::ENABLED {
        vec![fault.to_owned(), change.to_owned()]
    } else {
        vec![fault.replace("Bob", "guard")]
    };
    assert_eq!(mem::take(&mut *LINES.lock().unwrap()), expected);
}

#[test]
fn lines_go_to_the_logger_until_a_sink_replaces_it() {
    const FAULT: &str =
        "WARN fsm Bob: fault bad-time: dt is negative, NaN or infinite, and counts as zero";
    const CHANGE: &str = "DEBUG fsm Bob: Patrol -> Chase (transition: wasHit is set)";
    log::set_logger(&Logger).unwrap();
    log::set_max_level(log::LevelFilter::Trace);
    assert_writes(FAULT, CHANGE);

    debug::set_sink(|line| match line {
        Line::Change(it) => {
            note(format!("{}|{}|{}|{:?}|{}", it.agent, it.from, it.to, it.effect, it.reason));
        }
        Line::Fault(it) => note(format!("{}|{:?}", it.agent, it.fault)),
        _ => {}
    });
    assert_writes("Bob|BadTime", "Bob|Patrol|Chase|To|wasHit is set");

    // A sink may pass a line on, and may replace itself, without deadlock.
    debug::set_sink(|line| {
        debug::default_sink(line);
        debug::set_sink(debug::default_sink);
    });
    assert_writes(FAULT, CHANGE);
}

/// Like `env_logger`, it keeps its level, and enables nothing when that is `Off`.
struct Filtered(log::LevelFilter);

impl log::Log for Filtered {
    fn enabled(&self, metadata: &log::Metadata<'_>) -> bool {
        metadata.level() <= self.0
    }

    fn log(&self, _: &log::Record<'_>) {}

    fn flush(&self) {}
}

#[test]
fn standard_error_is_used_only_without_a_logger() {
    const CHOICE: &str = "FSM_TEST_LOGGER";
    if let Ok(choice) = env::var(CHOICE) {
        match &*choice {
            "plain" => log::set_logger(&Logger).unwrap(),
            "filtered" => log::set_logger(&Filtered(log::LevelFilter::Off)).unwrap(),
            _ => {}
        }
        log::set_max_level(log::LevelFilter::Off);
        return guard::Machine::new().update(f32::NAN, &mut ());
    }
    for (choice, lines) in [("none", 1), ("plain", 0), ("filtered", 0)] {
        let mut child = Command::new(env::current_exe().unwrap());
        let output = child.arg("standard_error").env(CHOICE, choice).output().unwrap();
        let errors = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.success());
        assert_eq!(errors.matches("fault bad-time").count(), lines, "{choice}: {errors}");
    }
}
