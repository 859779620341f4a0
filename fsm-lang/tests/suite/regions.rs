//! `regions`, which orders the children of a parallel state.

use crate::{accept, assert_marked_error, reject};

fn machine(keys: &str) -> String {
    format!(
        "{{ states = {{ Up = {{ states = {{ Arms = {{}}, Head = {{}}, Legs = {{}} }}, {keys} }} }} }}"
    )
}

#[test]
fn listed_regions_come_first() {
    let model = accept(machine("parallel = true, regions = { 'Legs' }")).model;
    let names: Vec<_> = model.states.iter().skip(2).map(|state| state.name.to_string()).collect();
    assert_eq!(names, ["Legs", "Arms", "Head"]);
}

#[test]
fn each_must_be_a_region_and_be_listed_once() {
    for (keys, code, words) in [
        ("parallel = true, regions = { ^'Leg' }", "unknown-name", "`Legs`"),
        ("parallel = true, regions = { 'Legs', ^'Legs' }", "duplicate", "listed twice"),
        ("^regions = { 'Legs' }", "misplaced-key", "`parallel = true`"),
    ] {
        assert_marked_error(reject, &machine(keys), code, words);
    }
}
