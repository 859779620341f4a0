//! Full names, and what a name means inside a scope.

use fsm_model::Model;

use crate::{accept, assert_marked_error, reject};

fn arrows(model: &Model) -> Vec<String> {
    let name = |state| &model.state(state).name;
    model.rules.iter().map(|rule| format!("{} > {}", name(rule.owner), name(rule.target))).collect()
}

#[test]
fn a_name_is_tried_from_the_innermost_scope_outwards() {
    let text = "{ states = {
        Wait = {}, Far = {},
        A = { scoped = true, initialState = 'Wait', anyState = { { to = 'Wait' } }, transitions = { { to = 'Wait' } }, states = {
            B = { scoped = true, transitions = { { to = 'Wait' }, { to = 'B.Wait' } }, states = {
                Group = { states = { Wait = { transitions = { { to = 'Wait' }, { to = 'Near' }, { to = 'Far' }, { to = 'A.Wait' } } } } },
            } },
            Wait = {}, Near = {},
        } },
    } }";
    let expected = [
        "A > A.Wait",
        "A > Wait",
        "A.B > A.Wait",
        "A.B > A.B.Wait",
        "A.B.Wait > A.B.Wait",
        "A.B.Wait > A.Near",
        "A.B.Wait > Far",
        "A.B.Wait > A.Wait",
    ];
    assert_eq!(arrows(&accept(text).model), expected);
}

#[test]
fn when_done_names_a_child_without_its_scope() {
    let text = "{ states = { Failed = {}, Try = { scoped = true, transitions = { { whenDone = 'Failed', to = 'Failed' } },
        states = { Failed = { final = true } } } } }";
    assert_eq!(arrows(&accept(text).model), ["Try > Failed"]);
}

#[test]
fn mistakes_lead_to_scopes() {
    for (states, code, words) in [
        (
            "A = { states = { Wait = {} } }, B = { states = { ^Wait = {} } }",
            "duplicate",
            "`scoped = true`",
        ),
        (
            "A = { scoped = true, states = { Wait = {} } }, B = { duration = 1, next = ^'Wait' }",
            "unknown-name",
            "`A.Wait`",
        ),
        (
            "A = { scoped = true, states = { Wait = { duration = 1, next = ^'Wiat' } } }",
            "unknown-name",
            "`Wait`",
        ),
        (
            "A = { scoped = true, states = { Wait = {} } }, ^AWait = {}",
            "name-clash",
            "`AWait` in Rust",
        ),
        (
            "A = { scoped = true, states = { Wait = {} } }, B = { formerly = ^'A.Wait' }",
            "name-clash",
            "has it now",
        ),
        ("A = { formerly = ^'B..C' }", "bad-name", "empty"),
    ] {
        assert_marked_error(reject, &format!("{{ states = {{ {states} }} }}"), code, words);
    }
}

#[test]
fn earlier_names_follow_scopes() {
    let text = "{ states = {
        Jab = { scoped = true, formerly = 'Poke', states = { Windup = { formerly = { 'Wind', 'Old.Up' } }, Rest = { formerly = 'Rest' } } },
        Hook = { scoped = true, states = { Windup = { formerly = { 'Wind', 'Swing' } } } },
    } }";
    let model = accept(text).model;
    let formerly =
        |index: usize| model.states[index].formerly.iter().map(|it| &**it).collect::<Vec<_>>();
    assert_eq!(formerly(2), ["Poke.Windup", "Jab.Wind", "Poke.Wind", "Old.Up"]);
    assert_eq!(formerly(3), ["Poke.Rest", "Rest"]);
    assert_eq!(formerly(5), ["Hook.Wind", "Hook.Swing", "Swing"]);
}
