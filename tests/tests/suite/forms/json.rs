//! JSON written by other tools, and its errors.

use fsm_cli::runner::Style;
use fsm_core::StateMachine;
use fsm_lang::Form;
use fsm_tests::{assert_mentions, load, run};

use super::{convert, refusal};

#[test]
fn order_is_kept_and_constants_can_be_named() {
    let definition = load(
        "\u{FEFF}{\r\n\"$schema\": \"fsm.schema.json\", \"constants\": {\"near\": 1.5},
        \"parameters\": {\"gap\": \"float\"},
        \"states\": {\"Z\": {\"transitions\": [{\"to\": \"A\", \"conditions\": \"gap < near\"}]}, \"A\": {}}}",
    );
    let mut machine = definition.spawn();
    assert_eq!(machine.state(), definition.state("Z").unwrap());
    machine.update(0.1, &mut ());
    assert_eq!(machine.state(), definition.state("A").unwrap());
    assert_eq!(definition.transitions().next().unwrap().reason().to_string(), "gap < near");
}

/// Each text is the second line of a file, with `§` where the error must point.
#[test]
fn errors_have_a_line_and_a_column() {
    let lines = [
        (r#""initialState": §"Idel"}"#, "unknown state `Idel`"),
        (r#""name": "Gärtner 😀", §"stats": 1}"#, "unknown key `stats`"),
        (r#""name": "\ud83d\ude00\"\\", "stackDepth": §-1.5e0}"#, "cannot be -1.5"),
        (r#""anyState": [{"to": "Idle", "conditions": "\u0074rue and\t§helth"}]}"#, "`helth`"),
        (r#""anyState": [§null]}"#, "a list cannot hold `null`"),
        (r#""name": "a", §"name": null}"#, "given twice"),
        (r#"§"states": {"B": {}}}"#, "given twice"),
        (r#""name": "a" §"version": 1}"#, "invalid JSON: expected `,`"),
        (r#""name": "ä",§}"#, "trailing comma"),
        (r"§// a comment", "no comments"),
        (r#""name": "a"} §x"#, "trailing characters"),
        (r#""constants": §5}"#, "`constants` takes an object"),
        (r#""constants": §[1]}"#, "`constants` takes an object"),
        (r#""constants": {"a": §"1"}}"#, "a number or a boolean"),
        (r#""constants": {"a": 1, §"a": 2}}"#, "`a` is given twice"),
    ];
    for (line, message) in lines {
        let column = line.chars().position(|c| c == '§').unwrap() + 1;
        let text = format!("{{\"states\": {{\"Idle\": {{}}}},\n{}", line.replace('§', ""));
        assert_mentions(&refusal(text), &[&format!("bad:2:{column}\n"), message]);
    }
}

#[test]
fn null_is_a_key_left_out() {
    let plain = r#"{"states": {"A": {"transitions": [{"to": "A"}]}}}"#;
    let nulls = r#"{"name": null, "version": null, "constants": null, "parameters": null, "states":
        {"A": {"states": null, "transitions": [{"to": "A", "push": null, "on": null}]}}}"#;
    assert_eq!(convert(nulls, Form::Json), convert(plain, Form::Json));
    assert_mentions(&refusal(r#"{"states": null}"#), &["has no states"]);
}

#[test]
fn a_near_miss_gets_one_error_that_says_json() {
    let machine = r#"{ "states": { "Shut": {}, "Open": {} } }"#;
    for (text, place, cause) in [
        (format!("// A door\n{machine}"), "1:1", "comment"),
        (format!("\n/* A\ndoor */ # {{\n{machine}"), "2:1", "comment"),
        (format!("--[[\n]] {machine}"), "1:", "comment"),
        (machine.replacen('{', "{ // A door\n", 1), "1:3", "comment"),
        (format!("```json\n{machine}\n```"), "1:1", "expected value"),
        (machine.replace('"', "'"), "1:3", "double quotes"),
    ] {
        let shown = refusal(text);
        assert_mentions(&shown, &["invalid JSON", &format!("bad:{place}"), cause]);
        assert_eq!(shown.matches("error[").count(), 1, "{shown}");
    }
    assert_mentions(&refusal(format!("[{machine}]")), &["expected `key = value` in the machine"]);
}

#[test]
fn deep_nesting_meets_the_limit_and_not_the_stack() {
    assert_mentions(&refusal(format!("{{\"a\":{}", "[".repeat(100_000))), &["200 levels"]);
}

#[test]
fn every_truncation_is_an_error() {
    let text =
        r#"{"name": "é\u00e9", "stackDepth": 1e1, "states": {"A": {"interruptible": false}}}"#;
    assert_eq!(load(text).name(), "éé");
    for length in 0..text.len() {
        assert_mentions(&refusal(&text.as_bytes()[..length]), &["error"]);
    }
}

/// As `jq -S` would.
fn with_sorted_keys(json: &[u8]) -> String {
    let mut value: serde_json::Value = serde_json::from_slice(json).unwrap();
    value.sort_all_objects();
    value.to_string()
}

#[test]
fn sorting_an_export_keeps_initial_states_and_the_order_of_regions() {
    let text = "{ states = {
        Up = { parallel = true, states = { Legs = { states = { Walk = {}, Run = {} } }, Arms = {} } },
        Down = {},
    } }";
    let machine = load(&with_sorted_keys(&convert(text, Form::Json))).spawn();
    let trace = run(machine, "start", Style::Trace);
    assert_eq!(trace, run(load(text).spawn(), "start", Style::Trace));
    assert!(trace.find("Walk").unwrap() < trace.find("Arms").unwrap(), "{trace}");
}
