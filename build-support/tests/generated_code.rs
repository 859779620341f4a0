//! Holds the generated code to `snapshots/`, so that a change to it shows in review.
//!
//! `FSM_SNAPSHOTS=overwrite cargo test -p fsm-build --test generated_code` rewrites them.

use std::path::Path;
use std::{env, fs};

/// The model is data, many times longer than the code, and the traces already hold it.
const MODEL_START: &str = "const MODEL:";

fn without_model(code: &str) -> String {
    let Some((before, rest)) = code.split_once(MODEL_START) else { return code.into() };
    let indent = &before[before.trim_end_matches(' ').len()..];
    let (_, after) = rest.split_once(&format!("\n{indent}}};")).expect("the constant ends");
    format!("{before}// The model is left out.{after}")
}

fn assert_matches_snapshot(name: &str) {
    let machine = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}.fsm"));
    let out_dir = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated_code");
    fsm_build::Builder::new().allow_warnings().out_dir(&out_dir).compile(&machine).unwrap();
    let code = without_model(&fs::read_to_string(out_dir.join(format!("fsm/{name}.rs"))).unwrap());

    let snapshot = machine.with_extension("rs.snap");
    if env::var_os("FSM_SNAPSHOTS").is_some_and(|value| value == "overwrite") {
        fs::write(&snapshot, &code).unwrap();
    }
    let expected = fs::read_to_string(&snapshot).unwrap();
    let advice = "if the change is meant, run again with FSM_SNAPSHOTS=overwrite";
    for (index, (line, wanted)) in code.lines().zip(expected.lines()).enumerate() {
        assert_eq!(line, wanted, "{}:{}: {advice}", snapshot.display(), index + 1);
    }
    assert_eq!(code.lines().count(), expected.lines().count(), "number of lines: {advice}");
}

#[test]
fn a_flat_machine() {
    assert_matches_snapshot("guard");
}

#[test]
fn nesting_a_hold_and_a_stack() {
    assert_matches_snapshot("soldier");
}

#[test]
fn regions_history_and_messages() {
    assert_matches_snapshot("boss");
}
