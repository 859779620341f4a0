//! Warnings from `fsm check`, for people and as JSON.

use serde_json::{Value, json};

use crate::Folder;

const BUGGY: &str = include_str!("../../../tests/consumers/ui/tests/bad_files/every_warning.fsm");

fn objects(arguments: &str, status: i32) -> Vec<Value> {
    let command = format!("check --message-format json {arguments}");
    let outcome = Folder::new().with("buggy.fsm", BUGGY).fsm(&command, "");
    assert_eq!((outcome.status, outcome.errors.as_str()), (Some(status), ""));
    outcome.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn warnings_are_the_loaders_and_fail_only_when_denied() {
    let loaded = fsm_core::Definition::from_bytes("<stdin>", BUGGY).unwrap();
    let shown = loaded.warnings().to_string();
    Folder::new().fsm("check -", BUGGY).assert(0, &[&shown, "no errors, 8 warnings"]);
    let denied = shown.replace("warning[", "error[");
    Folder::new().fsm("check --deny-warnings -", BUGGY).assert(1, &[&denied, "1 with errors"]);
}

#[test]
fn json_has_every_place_and_the_witness() {
    let mut flicker = objects("buggy.fsm", 0).remove(1);
    let [help, rendered] =
        ["help", "rendered"].map(|key| flicker.as_object_mut().unwrap().remove(key).unwrap());
    assert!(rendered.as_str().unwrap().ends_with(help.as_str().unwrap()));
    let place = |line, end_column, label| json!({ "file": "buggy.fsm", "line": line, "column": 13, "end_line": line, "end_column": end_column, "label": label });
    let expected = json!({
        "severity": "warning",
        "name": "flicker",
        "message": "Chase and Attack alternate while distance is between 1.0 and 1.1",
        "file": "buggy.fsm",
        "line": 5,
        "column": 13,
        "places": [place(5, 61, "Chase -> Attack"), place(10, 58, "Attack -> Chase")],
        "witness": { "state": "Chase", "parameters": { "distance": 1.05 } },
    });
    assert_eq!(flicker, expected);
}

#[test]
fn json_reports_errors_denied_warnings_and_unreadable_files() {
    let found = objects("--deny-warnings nowhere.fsm typo.fsm door.fsm buggy.fsm", 1);
    assert!(found.iter().all(|each| each["severity"] == "error"));
    let names: Vec<_> = found.iter().map(|each| each["name"].as_str().unwrap()).collect();
    assert_eq!((&names[..3], names.len()), (&["unreadable", "unknown-name", "unused"][..], 10));
}

#[test]
fn what_is_left_out_has_a_record_of_its_own() {
    let records = |arguments: &str, count, state: &dyn Fn(usize) -> String| {
        let states: String = (0..count).map(state).collect();
        let text = format!("{{ states = {{ Idle = {{}}, {states} }} }}");
        let out = Folder::new().fsm(&format!("check --message-format json {arguments}"), &text).out;
        let rest = out.lines().skip(100).map(|line| serde_json::from_str::<Value>(line).unwrap());
        let rest: Value =
            rest.map(|it| json!([it["name"], it["severity"], it["left_out"]])).collect();
        (rest, text)
    };
    let lost = |i| format!("S{i} = {{}},");
    assert_eq!(records("-", 100, &lost).0, json!([]));
    assert_eq!(records("--deny-warnings -", 101, &lost).0, json!([["truncated", "error", 1]]));
    let broken = |i| format!("S{i} = 1,");
    assert_eq!(records("-", 300, &broken).0, json!([["truncated", "error", null]]));
    let (rest, text) = records("-", 300, &lost);
    assert_eq!(rest, json!([["truncated", "warning", 200]]));
    Folder::new().fsm("check -", &text).assert(0, &["200 more left out", "300 warnings"]);
}

#[test]
fn a_witness_names_the_value_of_an_enum() {
    let machine =
        "{ parameters = { mood = { type = 'enum', values = { 'Calm', 'Mad' } } }, states = {
        A = { transitions = { { to = 'B', conditions = 'mood == Mad' } } },
        B = { transitions = { { to = 'A', conditions = 'mood == Mad' } } },
    } }";
    let outcome = Folder::new().fsm("check - --message-format json", machine);
    outcome.shows(0, &[r#""parameters":{"mood":"Mad"}"#]);
}
