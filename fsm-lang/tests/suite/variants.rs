//! Settings and variants: their mistakes, and the warnings in each.

use fsm_model::Value;

use crate::{accept, assert_marked_error, reject};

fn machine(variants: &str, states: &str) -> String {
    format!(
        "{{ settings = {{ near = 2, far = 3, bold = true }}, allow = 'unused',
            parameters = {{ x = 'float', n = 'int', hurt = 'trigger', mood = {{ type = 'enum', values = {{ 'Low', 'High' }} }} }},
            variants = {{ {variants} }}, states = {{ {states} }} }}"
    )
}

fn warnings(variants: &str, states: &str) -> Vec<String> {
    let report = accept(machine(variants, states)).warnings;
    report.diagnostics.iter().map(|it| format!("{}: {}", it.code.name(), it.message)).collect()
}

#[test]
fn like_starts_from_another_variant_wherever_that_is() {
    let variants = "C = { like = 'B', n = 2 }, A = { near = 5, n = 1, mood = 'High' }, B = { like = 'A', far = 9 }";
    let model = accept(machine(variants, "Idle = {}")).model;
    assert_eq!(
        [0, 1].map(|it| model.settings[it].value(1)),
        [Value::Float(5.0), Value::Float(9.0)]
    );
    assert_eq!([1, 3].map(|it| model.default_in(1, it)), [Value::Int(2), Value::Enum(1)]);
    assert_eq!(
        (model.settings[1].value(2), model.default_in(0, 1)),
        (Value::Float(3.0), Value::Int(0))
    );
}

#[test]
fn a_mistake_is_pointed_at() {
    for (variants, code, words) in [
        (
            "A = { like = ^'B' }, B = { like = 'A' }, C = { like = 'A' }",
            "wrong-value",
            "A -> B -> A",
        ),
        ("Archer = {}, B = { like = ^'Archr' }", "unknown-name", "`Archer`"),
        ("A = { ^naer = 1 }", "unknown-name", "`near`"),
        ("A = { ^hurt = true }", "wrong-value", "trigger"),
        ("A = { near = ^true }", "type-mismatch", "float"),
        ("A = { near = ^'far * 2' }", "wrong-value", "no expressions"),
        ("A = { mood = ^'Mid' }", "unknown-name", "value"),
        ("A = { near = 1, ^near = 2 }", "duplicate", "twice"),
    ] {
        assert_marked_error(reject, &machine(variants, "Idle = {}"), code, words);
    }
    let set = machine("", "Idle = { setOnEnter = { ^near = 1 } }");
    assert_marked_error(reject, &set, "wrong-value", "nothing can set");
    for (head, code, words) in [
        ("settings = { rest = { type = ^'timer' } }", "wrong-value", "cannot be a timer"),
        ("parameters = { x = 'float' }, settings = { ^x = 1 }", "duplicate", "twice"),
    ] {
        assert_marked_error(reject, &format!("{{ {head}, states = {{ A = {{}} }} }}"), code, words);
    }
}

#[test]
fn a_flicker_names_its_variants() {
    let states = "A = { transitions = { { to = 'B', conditions = 'x < near' } } },
        B = { transitions = { { to = 'A', conditions = 'far < x' } } }";
    assert_eq!(warnings("Calm = { far = 2 }", states), [""; 0]);
    let report =
        accept(machine("Calm = {}, Rash = { near = 5 }, Twin = { like = 'Rash' }", states))
            .warnings;
    let warning = crate::only(&report);
    assert!(warning.message.starts_with("in the variants `Rash` and `Twin`, "), "{report}");
    assert!(warning.message.contains("between 3.0 and 5.0"), "{report}");
    assert_eq!(warning.witness.as_ref().unwrap().variant.as_deref(), Some("Rash"));
}

#[test]
fn a_variant_may_switch_a_rule_off() {
    let states =
        "A = { transitions = { { to = 'B', conditions = 'not bold and x > near' } } }, B = {}";
    assert_eq!(warnings("Shy = { bold = false }", states), [""; 0]);
    let expected = [
        "never-true: the conditions of the transition from `A` to `B` are never true",
        "unreachable: no transition that can fire leads to `B`",
    ];
    assert_eq!(warnings("Keen = { near = 1 }", states), expected);
}

#[test]
fn a_state_that_takes_a_change_of_variant_is_reachable() {
    let states = "A = { transitions = { { to = 'B', conditions = 'bold' } } },
        B = { transitions = { { to = 'C', conditions = 'not bold' } } }, C = {}";
    assert_eq!(warnings("Shy = { bold = false }", states), [""; 0]);
}

#[test]
fn a_setting_is_unused_unless_it_is_read_or_tells_variants_apart() {
    let text = "{ settings = { speed = 1, size = 2 }, variants = { Big = { size = 3 } }, states = { A = {} } }";
    assert_eq!(
        crate::only(&accept(text).warnings).message,
        "nothing in the file reads the setting `speed`"
    );
}

#[test]
fn a_rule_that_is_dead_in_every_variant_is_reported_whatever_the_causes() {
    let states = "A = { transitions = { { to = 'B', conditions = 'x > 0' }, { to = 'B', conditions = 'bold and x > 1' } } }, B = {}";
    let report = accept(machine("Shy = { bold = false }", states)).warnings;
    let warning = crate::only(&report);
    assert_eq!(
        (warning.code.name(), &*warning.labels[1].text),
        ("shadowed", "this is in the way in some variants")
    );
}
