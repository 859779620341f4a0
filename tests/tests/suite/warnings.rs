//! Real bugs are found, near misses are not, and each loader says the same.

use std::fs;

use fsm_build::Builder;
use fsm_core::Definition;
use fsm_tests::cases::Case;
use fsm_tests::load;

const DECLARATIONS: &str = "allow = 'unused', messages = { 'ping', hit = { damage = 'float' } },
    parameters = { x = 'float', y = 'float', n = 'int', b = 'bool', c = 'bool', t = 'trigger' },";

/// Checks that the machine with these keys gives exactly `expected`: each `name: part of message`.
#[track_caller]
fn check(keys: &str, expected: &[&str]) {
    let definition = load(&format!("{{ {DECLARATIONS} {keys} }}"));
    let warnings = definition.warnings();
    let found = &warnings.report().diagnostics;
    assert_eq!(found.len(), expected.len(), "{keys}\n{warnings}");
    for (warning, expected) in found.iter().zip(expected) {
        let (name, words) = expected.split_once(": ").unwrap_or((expected, ""));
        assert!(warning.code.name() == name && warning.message.contains(words), "{warnings}");
    }
}

/// The help of the first warning that the machine with these keys gives.
fn help(keys: &str) -> String {
    let definition = load(&format!("{{ {DECLARATIONS} {keys} }}"));
    definition.warnings().report().diagnostics[0].help.clone()
}

/// Each of `transitions` leads from `A` to `B`, where the machine stays.
#[track_caller]
fn check_list(transitions: &[&str], expected: &[&str]) {
    let list =
        transitions.iter().map(|keys| format!("{{ to = 'B', {keys} }},")).collect::<Vec<_>>();
    let states = format!("A = {{ transitions = {{ {} }} }}", list.concat());
    check(&format!("states = {{ {states}, B = {{ allow = 'unreachable' }} }}"), expected);
}

#[track_caller]
fn check_loop(there: &str, back: &str, expected: &[&str]) {
    let [a, b] = [there, back].map(|keys| format!("{{ transitions = {{ {{ {keys} }} }} }}"));
    check(&format!("states = {{ A = {a}, B = {b} }}"), expected);
}

#[test]
fn never_true_is_exact() {
    for (expression, is_possible) in [
        ("x < 1 and x > 2", false),
        ("n > 1 and n < 2", false),
        ("x > 1 and x < 2", true),
        ("x > 1 and x < 1.0000001", false),
        ("n > 2147483647", false),
        ("(b or c) and not b and not c", false),
        ("n >= 1 and n <= 2 and n ~= 1 and n ~= 2", false),
        ("x == 0 and x ~= -0", false),
        ("not x < 1 and not x >= 1", true),
        ("not n < 1 and not n >= 1", false),
        ("x < y and not x < y", false),
        ("x < y and y < x", true),
        ("isIn(B)", false),
        ("hit.damage > 5 and hit.damage < 5", false),
    ] {
        let expected: &[_] = if is_possible { &[] } else { &["never-true"] };
        check_list(&[&format!("on = 'hit', conditions = '{expression}'")], expected);
    }
}

#[test]
fn earlier_transitions_shadow_alone_or_together() {
    check_list(&["conditions = 'x < 5'", "conditions = 'x < 2'"], &["shadowed: an earlier"]);
    check_list(&["conditions = 'x < 2'", "conditions = 'x < 5'"], &[]);
    check_list(&["conditions = 'n < 1'", "conditions = 'n >= 1'", ""], &["shadowed: together"]);
    check_list(&["conditions = 'x < 1'", "conditions = 'x >= 1'", ""], &[]);
    check_list(&["on = { 'ping', 'hit' }", "on = 'hit'", ""], &["shadowed"]);
    check_list(&["on = 'hit'", "on = { 'ping', 'hit' }"], &[]);
}

#[test]
fn waits_count_towards_shadowing() {
    for wait in ["minimumTimeInState", "heldFor"] {
        let [short, long] = [1, 2].map(|time| format!("conditions = 'b', {wait} = {time}"));
        check_list(&[&short, &long], &["shadowed"]);
        check_list(&[&long, &short], &[]);
        check_list(&[&short, "conditions = 'b'"], &[]);
    }
}

#[test]
fn any_state_and_children_shadow_too() {
    let machine = |keys| {
        format!(
            "anyState = {{ {{ to = 'B', conditions = 'x < 20' }} }}, states = {{
                A = {{ {keys} transitions = {{ {{ to = 'C', conditions = 'x < 10' }} }} }},
                B = {{}}, C = {{}} }}"
        )
    };
    check(&machine(""), &["shadowed: from `A` to `C`", "unreachable: `C`"]);
    check(&machine("interruptible = false,"), &[]);
    check(
        "states = { P = { transitions = { { to = 'B', conditions = 'b and c' } }, states = {
            A = { transitions = { { to = 'B', conditions = 'b' } } } } }, B = {} }",
        &["shadowed: from `P`"],
    );
}

#[test]
fn a_state_entered_from_code_makes_what_follows_reachable() {
    let machine = |keys| {
        format!(
            "states = {{ A = {{}}, B = {{ {keys} transitions = {{ {{ to = 'C' }} }} }}, C = {{}} }}"
        )
    };
    check(&machine(""), &["unreachable: `B`", "unreachable: `C`"]);
    check(&machine("allow = { 'unreachable' },"), &[]);
    check("states = { P = { parallel = true, states = { L = {}, R = {} } } }", &[]);
    check("states = { P = { states = { L = {}, R = {} } } }", &["unreachable: `R`"]);
}

#[test]
fn overlapping_thresholds_flicker() {
    let there = "to = 'B', conditions = 'x < 1.1'";
    let found = ["flicker: A and B alternate while x is between 1.0 and 1.1"];
    check_loop(there, "to = 'A', conditions = 'x > 1'", &found);
    check_loop(there, "to = 'A', conditions = 'x >= 1.1'", &[]);
    for brake in ["minimumTimeInState = 1", "heldFor = 1", "on = 'ping'", "conditions = 't'"] {
        check_loop(there, &format!("to = 'A', {brake}"), &[]);
    }
    check_loop(there, "to = 'A', conditions = 'x > y'", &[]);
}

#[test]
fn two_any_state_transitions_take_turns() {
    let machine = |keys| {
        format!(
            "anyState = {{ {{ to = 'Dead', conditions = 'x <= 0' }}, {{ to = 'Flee', conditions = 'x < 20' }} }},
            states = {{ Idle = {{}}, Dead = {{ {keys} }}, Flee = {{}} }}"
        )
    };
    check(&machine(""), &["flicker: Dead and Flee alternate while x is at most 0.0"]);
    check(&machine("interruptible = false"), &[]);
    check(&machine("final = true"), &[]);
}

#[test]
fn what_gets_past_a_holder_shadows_its_transitions() {
    let machine = |keys, of_b| {
        format!(
            "anyState = {{ {{ to = 'B', conditions = 'x < 20', {keys} }} }}, states = {{ S = {{
                    transitions = {{ {{ to = 'A', on = 'ping' }} }} }},
                A = {{ interruptible = false, transitions = {{ {{ to = 'S', conditions = 'x < 10' }} }} }},
                B = {{ {of_b} }} }}"
        )
    };
    check(&machine("", ""), &[]);
    check(&machine("force = true", ""), &["shadowed: from `A` to `S`"]);
    check(&machine("", "final = true"), &["shadowed: from `A` to `S`"]);
}

#[test]
fn an_end_switches_any_state_off_even_while_paused() {
    let machine = |keys, of_a, of_b| {
        format!(
            "{keys} anyState = {{ {{ to = 'B', on = 'ping', force = true }} }}, states = {{ S = {{
                    transitions = {{ {{ to = 'A', on = 'hit' }} }} }},
                A = {{ {of_a} transitions = {{ {{ to = 'S', on = 'ping' }} }} }}, B = {{ {of_b} }} }}"
        )
    };
    check(&machine("", "", "final = true"), &["shadowed: from `A`"]);
    check(&machine("", "final = true,", ""), &[]);
    check(&machine("stackDepth = 2,", "", "final = true"), &[]);
}

#[test]
fn a_trigger_that_is_still_unused_is_not_shadowed() {
    let machine = |child| {
        format!(
            "states = {{ P = {{ transitions = {{ {{ to = 'B', conditions = 't and b' }} }}, states = {{
                A = {{ allow = 'flicker', transitions = {{ {{ {child} }} }} }} }} }},
                B = {{ allow = 'unreachable' }} }}"
        )
    };
    check(&machine("to = 'A', conditions = 'b'"), &[]);
    check(&machine("to = 'A', conditions = 't'"), &["shadowed"]);
    check(&machine("to = 'B', conditions = 'b'"), &["shadowed"]);
}

#[test]
fn a_region_is_shadowed_only_by_what_uses_its_trigger() {
    let machine = |first| {
        format!(
            "anyState = {{ {{ to = 'D', conditions = 't' }} }}, states = {{ P = {{ parallel = true, states = {{
                L = {{ states = {{ B = {{}}, A = {{ transitions = {{ {first} {{ to = 'B', conditions = 't and b' }} }} }} }},
                    initialState = 'A' }},
                R = {{ states = {{ C = {{}}, D = {{}} }} }} }} }} }}"
        )
    };
    check(&machine(""), &[]);
    check(&machine("{ to = 'B', conditions = 't' },"), &["shadowed: from `A` to `B`"]);
}

#[test]
fn an_ending_that_any_state_starts_again_restarts() {
    let machine = |again, way, corpse| {
        format!(
            "anyState = {{ {{ to = 'Dying', {again} }} }}, states = {{ Walk = {{}},
                Dying = {{ transitions = {{ {{ minimumTimeInState = 2, {way} }} }} }},
                Corpse = {{ allow = 'unreachable', {corpse} }} }}"
        )
    };
    let (dies, rots) = ("conditions = 'n <= 0'", "to = 'Corpse'");
    let found = "restarts: `Corpse` is left at once: the `anyState` transition to `Dying`, which \
                 led there, fires again while n is at most 0";
    check(&machine(dies, rots, ""), &[found]);
    assert!(help(&machine(dies, rots, "")).contains("`final = true`"));
    for corpse in
        ["final = true", "interruptible = false", "transitions = { { to = 'Walk', on = 'ping' } }"]
    {
        check(&machine(dies, rots, corpse), &[]);
    }
    for again in [
        "conditions = 't'",
        "on = 'ping'",
        "conditions = 'n <= 0 and not isIn(Corpse)'",
        "conditions = 'n <= 0', minimumTimeInState = 5",
        "conditions = 'n <= 0', allow = 'restarts'",
    ] {
        check(&machine(again, rots, ""), &[]);
    }
    check(&machine(dies, "to = 'Corpse', conditions = 'n > 0'", ""), &[]);
    check(&machine(dies, "to = 'Walk'", ""), &[]);
}

#[test]
fn a_transition_that_every_state_holds_back_is_held() {
    let machine = |keys, of_b| {
        format!(
            "states = {{ P = {{ transitions = {{ {{ to = 'B', conditions = 'b', {keys} }} }},
                states = {{ A = {{ interruptible = false }} }} }}, B = {{ {of_b} }} }}"
        )
    };
    check(&machine("", ""), &["held: from `P` to `B` never fires", "unreachable: `B`"]);
    check(&machine("force = true", ""), &[]);
    check(&machine("", "final = true"), &[]);
}

#[test]
fn a_holder_with_no_way_out_holds_for_ever() {
    let machine = |keys, of_strike| {
        format!(
            "{keys} states = {{ P = {{ transitions = {{ {{ to = 'B', minimumTimeInState = 3 }} }}, states = {{
                    Windup = {{ transitions = {{ {{ to = 'Strike', conditions = 'b' }} }} }},
                    Strike = {{ interruptible = false, {of_strike} }} }} }},
                B = {{ transitions = {{ {{ to = 'P', on = 'hit' }} }} }}, Dead = {{ final = true, allow = 'unreachable' }} }}"
        )
    };
    let found = ["held: from `P` to `B` is held back for ever once `Strike` is active"];
    check(&machine("", ""), &found);
    check(&machine("anyState = { { to = 'Dead', on = 'ping' } },", ""), &found);
    check(&machine("anyState = { { to = 'B', on = 'ping', force = true } },", ""), &[]);
    check(&machine("", "transitions = { { to = 'Windup', on = 'ping' } }"), &[]);
    check(&machine("", "allow = 'held'"), &[]);
}

#[test]
fn regions_that_wait_for_each_other_are_held() {
    let machine = |left, right| {
        let region = |name, way| {
            format!(
                "{name} = {{ states = {{ {name}Idle = {{ transitions = {{ {{ to = '{name}Busy', on = 'ping' }} }} }},
                    {name}Busy = {{ interruptible = false, transitions = {{ {{ minimumTimeInState = 1, {way} }} }} }} }} }},"
            )
        };
        let regions = region("L", left) + &region("R", right);
        format!(
            "states = {{ P = {{ parallel = true, states = {{ {regions} }},
                transitions = {{ {{ to = 'Out', on = 'hit' }} }} }}, Out = {{}} }}"
        )
    };
    let found = ["held: for ever once `LBusy` and `RBusy` are both active"];
    check(&machine("to = 'Out'", "to = 'Out'"), &found);
    check(&machine("to = 'Out'", "to = 'RIdle', conditions = 'isIn(LIdle)'"), &found);
    check(&machine("to = 'Out'", "to = 'RIdle'"), &[]);
    check(&machine("to = 'Out'", "to = 'Out', force = true"), &[]);
}

#[test]
fn the_help_for_a_growing_stack_asks_for_a_pop_only_where_there_is_none() {
    let (pop, push) = ("{ pop = true, on = 'hit' },", "{ push = 'B', on = 'ping' }");
    let back = "{ to = 'A', on = 'ping' }";
    for (any_state, of_a, of_b, words) in [
        ("", push, back.into(), "`pop = true`"),
        ("", push, format!("{pop} {back}"), "`clear = true`"),
        ("", push, format!("{pop} {{ push = 'A', on = 'ping' }}"), "another push"),
        (push, "", pop.into(), "pushed again before it pops"),
    ] {
        let help = help(&format!(
            "anyState = {{ {any_state} }},
            states = {{ A = {{ transitions = {{ {of_a} }} }}, B = {{ transitions = {{ {of_b} }} }} }}"
        ));
        assert!(help.contains(words), "{help}");
        assert_eq!(help.contains("pop = true"), !of_b.contains("pop"), "{help}");
    }
}

#[test]
fn flicker_is_found_in_nested_and_parallel_states_and_on_the_stack() {
    let pair = "states = { A = { transitions = { { to = 'B', conditions = 'b' } } },
        B = { transitions = { { to = 'A', conditions = 'n > 3' } } } }";
    let found = ["flicker: A and B alternate while n is at least 4 and b is true"];
    check(&format!("states = {{ P = {{ {pair} }} }}"), &found);
    let other =
        "R = { states = { C = { transitions = { { to = 'D', conditions = 'c' } } }, D = {} } }";
    check(
        &format!(
            "states = {{ P = {{ parallel = true, states = {{ L = {{ {pair} }}, {other} }} }} }}"
        ),
        &found,
    );
    check_loop("push = 'B', conditions = 'b'", "pop = true, conditions = 'n > 3'", &found);
    check(
        "states = { P = { transitions = { { to = 'C', conditions = 'b' } }, states = { A = {} } },
            C = { transitions = { { to = 'D' } } }, D = { transitions = { { to = 'P' } } } }",
        &["flicker: A, C and D follow each other"],
    );
}

#[test]
fn pushes_that_go_round_fill_the_stack() {
    let there = "push = 'B', on = 'ping'";
    check_loop(there, "to = 'A', on = 'ping'", &["unbounded-stack: A -> B -> A"]);
    check_loop(there, "push = 'A', on = 'ping'", &["unbounded-stack"]);
    check_loop(there, "pop = true, on = 'ping'", &[]);
    check_loop(there, "to = 'A', clear = true, on = 'ping'", &[]);
}

#[test]
fn names_that_nothing_reads_are_unused() {
    let definition = load(
        "{ parameters = { wait = 'float', idle = 'int', x = 'float', y = 'float',
                kept = { type = 'int', allow = 'unused' } },
            messages = { 'ping', 'lost' },
            states = { A = { transitions = {
                { to = 'A', on = 'ping', conditions = 'x < y', minimumTimeInState = 'wait' } } } } }",
    );
    let found = &definition.warnings().report().diagnostics;
    assert!(
        matches!(&found[..], [a, b] if a.message.contains("`idle`") && b.message.contains("`lost`"))
    );
}

#[test]
fn allow_covers_what_is_inside_and_only_its_own_warning() {
    let template = "{ @0 states = { P = { @1 states = { A = { @2 transitions = {
        { @3 to = 'A', conditions = 'false' }, { @4 to = 'A', on = 'ping' } } } } } },
        messages = { 'ping' } }";
    for (allowed, left) in [("never-true", [0, 0, 0, 0, 1]), ("shadowed", [1; 5])] {
        let found = [0, 1, 2, 3, 4].map(|level| {
            let text = template.replace(&format!("@{level}"), &format!("allow = '{allowed}',"));
            let text = (0..5).fold(text, |text, other| text.replace(&format!("@{other}"), ""));
            load(&text).warnings().names().len()
        });
        assert_eq!(found, left);
    }
    check_list(&["", "allow = 'shadowed'"], &[]);
    check_loop("to = 'B'", "to = 'A', allow = 'flicker'", &[]);
    check_loop("push = 'B', on = 'ping', allow = 'unbounded_stack'", "to = 'A', on = 'ping'", &[]);
}

#[test]
fn the_game_machines_give_no_warning() {
    for name in ["guard", "door", "sentry", "platformer", "worker", "boss"] {
        let definition =
            Definition::load(Case("cases").path().join(name).with_extension("fsm")).unwrap();
        assert!(definition.warnings().is_empty(), "{}", definition.warnings());
    }
}

#[test]
fn the_build_script_says_what_the_loader_does() {
    let (case, out) =
        (Case("consumers/ui/tests/bad_files/every_warning.fsm"), tempfile::tempdir().unwrap());
    let report = case.load().warnings().report().clone();
    let names: Vec<_> = report.diagnostics.iter().map(|each| each.code.name()).collect();
    assert_eq!(
        names,
        [
            "unused",
            "flicker",
            "never-true",
            "shadowed",
            "unbounded-stack",
            "unreachable",
            "held",
            "restarts"
        ]
    );

    let builder = Builder::new().out_dir(out.path());
    let denied = builder.clone().deny_warnings().compile(case.path()).unwrap_err();
    assert_eq!(denied.to_string().trim(), report.into_errors().to_string());
    assert!(!fs::exists(out.path().join("fsm/every_warning.rs")).unwrap());
    builder.compile(case.path()).unwrap();
    assert!(fs::exists(out.path().join("fsm/every_warning.rs")).unwrap());
}
