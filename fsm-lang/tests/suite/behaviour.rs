//! Mistakes in expressions, assignments, durations and options.

use crate::{accept, assert_marked_error, reject};

fn machine(state: &str) -> String {
    format!(
        "{{ parameters = {{
                n = 'int', x = 'float', hurt = 'trigger', foe = 'id',
                jump = {{ type = 'trigger', buffer = 0.1 }},
                stance = {{ type = 'enum', values = {{ 'Low', 'High' }} }},
            }},
            messages = {{ hit = {{ damage = 'float' }} }},
            states = {{ A = {{ {state} }}, B = {{ tags = 'busy' }} }} }}"
    )
}

#[test]
fn a_mistake_in_a_condition_is_pointed_at() {
    for (condition, code, words) in [
        ("x + ^hurt > 1", "type-mismatch", "not a number"),
        ("^x + 1", "type-mismatch", "compare it"),
        ("^random(0,1) < 0.5", "bad-condition", "`choose`"),
        ("x > ^dt()", "bad-condition", "reaction"),
        ("^min(x) > 1", "bad-condition", "takes 2 arguments"),
        ("^flor(x) > 1", "not-data", "`floor`"),
        ("stance == ^Lwo", "unknown-name", "`Low`"),
        ("^Low == stance", "unknown-name", "`stance == Low`"),
        ("stance ^< High", "type-mismatch", "no order"),
        ("foe ^== n", "type-mismatch", "cannot compare"),
        ("hasTag(^bussy)", "unknown-name", "`busy`"),
        ("^entered(A) > 1", "bad-condition", "scripts"),
    ] {
        let state = format!("transitions = {{ {{ to = 'B', conditions = '{condition}' }} }}");
        assert_marked_error(reject, &machine(&state), code, words);
    }
}

#[test]
fn a_comment_leaves_an_assignment_as_it_is() {
    let model = |value| accept(machine(&format!("setOnEnter = {{ n = '{value}' }}"))).model;
    for value in ["n + 1 --", "n + 1 --2 was too many", "n + 1--one more", "n + 1-- 2 at first"] {
        assert_eq!(model(value), model("n + 1"), "{value}");
    }
}

#[test]
fn a_mistake_in_a_state_is_pointed_at() {
    for (state, code, words) in [
        ("setOnEnter = { n = '^x / 2' }", "type-mismatch", "`floor"),
        ("setOnEnter = { n = ^n + 1 }", "unknown-name", "whole expression in quotes"),
        ("duration = ^random(1, 2)", "not-data", "whole expression in quotes"),
        ("setOnEnter = { hurt = ^false }", "type-mismatch", "only `true`"),
        ("setOnEnter = { stance = ^'Mid' }", "unknown-name", "value"),
        ("setOnEnter = { n = 'randomInt(0, ^x)' }", "type-mismatch", "takes ints"),
        ("setOnExit = { x = '^hit.damage' }", "bad-condition", "without `on"),
        ("setOnEnter = { n = 'n ^+= 1' }", "bad-condition", "in full"),
        ("setOnEnter = { n = 'n^++' }", "bad-condition", "n + 1"),
        ("setOnEnter = { n = 'n^--' }", "bad-condition", "n - 1"),
        ("setOnEnter = { n = 'abs(n)^--1' }", "bad-condition", "n - 1"),
        ("setOnEnter = { n = 'n ^– 1' }", "bad-condition", "write `-`"),
        ("duration = 'x ^× 2'", "bad-condition", "write `*`"),
        ("duration = 'random(1^; 2)'", "bad-condition", "write `,`"),
        ("^set = { n = 1 }", "unknown-key", "`setOnEnter`"),
        ("^next = 'B'", "misplaced-key", "can never be done"),
        (
            "transitions = { { to = 'B', set = { x = '^timeIn(A)' } } }",
            "bad-condition",
            "`setOnExit`",
        ),
        ("transitions = { { ^to = 'B', choose = { {} } } }", "misplaced-key", "into the options"),
        ("transitions = { { choose = ^{} } }", "wrong-value", "no options"),
        ("transitions = { { to = 'B', send = ^'hit' } }", "wrong-value", "has fields"),
        ("transitions = { { to = 'B', whenDone = ^'B' } }", "wrong-value", "`final` child"),
        ("reactions = { ^{ on = 'hit' } }", "missing-key", "does nothing"),
        ("reactions = { { conditions = ^'jump', action = 'a' } }", "bad-condition", "`buffer`"),
    ] {
        assert_marked_error(reject, &machine(state), code, words);
    }
}

#[test]
fn a_long_row_of_operations_is_refused() {
    let state = format!("setOnEnter = {{ x = '^x{}' }}", " + x".repeat(100_000));
    assert_marked_error(reject, &machine(&state), "limit", "64 operations");
}

#[test]
fn only_a_count_that_nothing_paces_depends_on_the_frame_rate() {
    for (reaction, is_warned) in [
        ("set = { n = 'n + 1' }", true),
        ("conditions = 'x < 1', set = { x = 'x + 0.01' }", true),
        ("set = { x = 'x + 2 * dt()' }", false),
        ("set = { x = 'x - n', n = 0 }", false),
        ("conditions = 'x > 360', set = { x = 'x - 360', n = 'n + 1' }", false),
        ("conditions = 'hurt', set = { n = 'n + 1' }", false),
        ("cooldown = 1, set = { n = 'n + 1' }", false),
    ] {
        let warnings = accept(machine(&format!("reactions = {{ {{ {reaction} }} }}"))).warnings;
        let found = warnings.diagnostics.iter().any(|it| it.code.name() == "frame-rate");
        assert_eq!(found, is_warned, "{reaction}");
    }
}

#[test]
fn the_help_for_a_rule_with_a_wait_and_no_target_does_not_point_to_reactions() {
    for key in ["whenDone = true", "minimumTimeInState = 1", "heldFor = 1"] {
        let rule = format!("{{ {key}, action = 'x' }}");
        let report = crate::reject(format!(
            "{{ states = {{ A = {{ duration = 1, transitions = {{ {rule} }} }} }} }}"
        ));
        let help = &crate::only(&report).help;
        assert!(help.contains("needs a target") && !help.contains("reactions"), "{help}");
    }
}
