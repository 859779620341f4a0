//! For the demos' tests: replays a recording with `fsm run`.

use std::io::Write;
use std::process::{Command, Stdio};

use fsm_core::{Recorded, StateMachine};

/// Checks that the script of `ai` changes state as the demo's `lines` say that `ai` did, and ends
/// in the same state. Returns the script.
pub fn assert_replays<M: StateMachine>(
    ai: &Recorded<M>,
    machine: &str,
    lines: &[String],
) -> String {
    let prefix = format!("{}: ", ai.name());
    let played: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix(&prefix)).collect();
    assert!(ai.is_complete() && !played.is_empty());

    // Through Cargo, since a dev-dependency would be built for `cargo run --example` too.
    let mut fsm = Command::new(env!("CARGO"))
        .args(["run", "--quiet", "-p", "fsm-cli", "--", "run", &format!("machines/{machine}"), "-"])
        .current_dir(env!("CARGO_MANIFEST_DIR"))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (script, last) = (ai.script(), ai.outline().state(ai.state()).unwrap());
    writeln!(fsm.stdin.take().unwrap(), "{script}expect {last}").unwrap();
    let output = fsm.wait_with_output().unwrap();
    assert!(output.status.success());

    let printed = String::from_utf8(output.stdout).unwrap();
    let replayed: Vec<_> = printed.lines().map(|line| line.split_once(": ").unwrap().1).collect();
    assert_eq!(replayed, played);
    script
}
