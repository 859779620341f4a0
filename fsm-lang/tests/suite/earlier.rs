//! `formerly` and `retired`.

use fsm_model::Text;

use crate::{accept, assert_marked_error, reject};

fn machine(top: &str, parameter: &str, state: &str) -> String {
    format!(
        "{{ {top}
            parameters = {{ life = {{ type = 'int', formerly = 'hp' }}, ammo = {{ type = 'int', {parameter} }} }},
            states = {{ Run = {{ formerly = 'Flee', states = {{ Dash = {{}} }} }}, Idle = {{ {state} }} }},
        }}"
    )
}

#[test]
fn each_takes_a_name_or_a_list_and_namespaces_are_apart() {
    let text = machine("retired = 'Flee',", "formerly = { 'shots', 'Run' }", "formerly = 'life'");
    let model = accept(text).model;
    let names = |names: &[Text]| names.iter().map(Text::to_string).collect::<Vec<_>>();
    assert_eq!(names(&model.retired), ["Flee"]);
    assert_eq!(names(&model.parameters[1].formerly), ["shots", "Run"]);
    assert_eq!(names(&model.states[3].formerly), ["life"]);
}

#[test]
fn an_earlier_name_cannot_be_a_current_one() {
    for text in [
        machine("retired = { ^'life' },", "", ""),
        machine("", "formerly = ^'life'", ""),
        machine("", "formerly = ^'ammo'", ""),
        machine("", "", "formerly = ^'Dash'"),
    ] {
        assert_marked_error(reject, &text, "name-clash", "cannot be an earlier name");
    }
}

#[test]
fn an_earlier_name_is_given_once() {
    for text in [
        machine("retired = { ^'hp' },", "", ""),
        machine("", "formerly = ^'hp'", ""),
        machine("", "", "formerly = ^'Flee'"),
        machine("", "", "formerly = { 'Wait', ^'Wait' }"),
    ] {
        assert_marked_error(reject, &text, "duplicate", "is given twice");
    }
}

#[test]
fn an_earlier_name_is_a_name() {
    assert_marked_error(reject, &machine("", "", "formerly = ^''"), "bad-name", "name");
    assert_marked_error(reject, &machine("", "formerly = ^7", ""), "wrong-value", "`formerly`");
}
