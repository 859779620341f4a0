//! A damaged or impossible snapshot is a clear error that changes nothing.

use std::fs;

use fsm_core::{LoadedMachine, RestoreError, Snapshot, StateMachine};
use fsm_tests::assert_mentions;
use serde_json::{Value, json};

use crate::{KEEPER, any_bytes};

/// Frame 0 has `Combat`, `Legs`, `Run`, `Arms` and `Swing`; frame 1 has `Look out`.
fn changed(pointer: &str, value: Value) -> serde_json::Result<Snapshot<u32>> {
    let mut saved: Value = serde_json::from_str(&KEEPER.read("snapshot.json")).unwrap();
    *saved.pointer_mut(pointer).unwrap() = value;
    serde_json::from_str(&saved.to_string())
}

fn leaf(name: &str) -> Value {
    json!({"name": name, "parent": null, "kind": "leaf", "nanoseconds": 0, "entered": true})
}

fn frames(count: usize) -> Value {
    vec![json!({"states": [leaf("Flee")], "value": 0}); count].into()
}

fn running() -> LoadedMachine<u32> {
    let mut machine = KEEPER.load().spawn_carrying();
    machine.update(1.0, &mut ());
    machine
}

#[test]
fn an_impossible_snapshot_is_refused_even_by_migrate() {
    let saved: Value = serde_json::from_str(&KEEPER.read("snapshot.json")).unwrap();
    let changes = [
        ("/timers/1", saved["timers"][0].clone(), "it has the timer of `(health < 20.5"),
        ("/frames", json!([]), "it has 0 frames"),
        ("/frames", frames(257), "it has 257 frames"),
        ("/started", json!(false), "it has not started"),
        ("/frames/1/states", json!([]), "no state inside `the machine`"),
        (
            "/frames/1/states",
            json!([leaf("Flee"), leaf("Look out")]),
            "siblings `Flee` and `Look out`",
        ),
        ("/frames/1/states", vec![leaf("Flee"); 257].into(), "a frame has 257 states"),
        ("/frames/1/states/0/kind", json!("nested"), "no state inside `Look out`"),
        ("/frames/0/states/0/kind", json!("nested"), "siblings `Legs` and `Arms`"),
        ("/frames/0/states/1/kind", json!("leaf"), "`Run` is inside the leaf `Legs`"),
        ("/frames/0/states/4/name", json!("Run"), "`Run` is in a frame twice"),
        ("/frames/0/states/2/parent", json!("Run"), "its parent `Run`"),
        ("/frames/0/states/2/parent", json!("Duty"), "its parent `Duty`"),
    ];
    let before = running();
    for (pointer, value, cause) in changes {
        let snapshot = changed(pointer, value).unwrap();
        for apply in [LoadedMachine::restore, LoadedMachine::migrate] {
            let mut machine = before.clone();
            assert_mentions(&apply(&mut machine, &snapshot).unwrap_err(), &["damaged", cause]);
            assert_eq!(machine, before);
        }
    }
}

#[test]
fn one_that_does_not_fit_is_refused_by_restore() {
    let mut machine = running();
    let before = machine.clone();
    let error = machine.restore(&changed("/frames", frames(4)).unwrap()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the snapshot has 4 frames, but `stackDepth` is 3; raise it, \
         or pass the `Snapshot` to `migrate` to drop the top frames"
    );
    for (name, error) in [
        ("Sprint", RestoreError::StateGone("Sprint".into())),
        ("Walk", RestoreError::StatesApart("Walk".into(), "Swing".into())),
    ] {
        let snapshot = changed("/frames/0/states/2/name", json!(name)).unwrap();
        assert_eq!(machine.restore(&snapshot), Err(error));
    }
    assert_eq!(machine, before);
}

#[test]
fn a_malformed_snapshot_is_the_formats_error() {
    let changes = [
        ("/version", json!(4), "format version 4, but this release reads up to 3"),
        ("/parameters/health", json!({"float": 1e60}), "does not fit a `float`"),
        ("/parameters/health", json!({"float": "-1e60"}), "-1e60 does not fit a `float`"),
        ("/parameters/keys", json!({"int": 1u64 << 31}), "expected i32"),
        ("/frames/0", json!({"states": []}), "missing field `value`"),
        ("/parameters/health", json!({"float": "much"}), "expected a number, \"nan\""),
        ("/parameters/health", json!({"float": {"a": "1"}}), "expected a number, \"nan\""),
        ("/parameters/health", json!({"double": 1}), "unknown variant `double`"),
        ("/frames/0/states/0/nanoseconds", json!(-1), "expected u64"),
        ("/frames/0", json!({"stats": []}), "unknown field `stats`"),
    ];
    for (pointer, value, cause) in changes {
        assert_mentions(&changed(pointer, value).unwrap_err(), &[cause, "line 1"]);
    }
}

#[test]
fn truncations_are_refused_and_changed_bits_never_give_an_illegal_machine() {
    fsm_tests::mute();
    let definition = KEEPER.load();
    let mut bytes = fs::read(KEEPER.path().with_extension("snapshot.postcard")).unwrap();
    assert!(any_bytes::snapshot(&definition, &bytes));
    for at in 0..bytes.len() {
        assert!(!any_bytes::snapshot(&definition, &bytes[..at]), "{at}");
        for bit in 0..8 {
            bytes[at] ^= 1 << bit;
            any_bytes::snapshot(&definition, &bytes);
            bytes[at] ^= 1 << bit;
        }
    }
}
