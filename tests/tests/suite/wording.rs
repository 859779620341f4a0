//! Every form of debug line.

use fsm_cli::runner::Style;
use fsm_tests::cases::{Case, by_macro};
use fsm_tests::{load, run};

/// The lines of a machine whose one transition, from `A` to `B`, has these further keys.
fn lines(list: &str, keys: &str) -> String {
    let transition = format!("{{ {{ to = 'B', {keys} }} }}");
    let (any_state, own) =
        if list == "anyState" { (&*transition, "{}") } else { ("{}", &*transition) };
    let machine = format!(
        "local low = 0x14 / 2
        return {{
            parameters = {{ x = 'float', n = 'int', off = 'bool', t = 'trigger' }},
            messages = {{ 'other', hit = {{ damage = 'float' }} }},
            anyState = {any_state},
            states = {{ A = {{ transitions = {own} }}, B = {{}} }},
        }}"
    );
    run(load(&machine).spawn(), "trigger t\nupdate 5\nsend hit damage=1", Style::Changes)
}

#[test]
fn reasons_are_in_the_files_wording() {
    let forms = [
        ("", "always"),
        ("conditions = { { 'off', '==', false } }", "off == false"),
        ("conditions = { { 't' } }", "t is set"),
        ("conditions = { { 'x', '<', low }, { 'n', '~=', 2.0 } }", "x < 10 and n ~= 2"),
        ("conditions = { { 'x', '<', 1.10 }, { 'x', '>', -.5e1 } }", "x < 1.1 and x > -5"),
        ("conditions = 'x<low || !off'", "x<low || !off"),
        (
            "conditions = 'x < 1 or off', minimumTimeInState = 2.0",
            "(x < 1 or off) and 2 s in state",
        ),
        ("conditions = { '(x < 1 or off)', 'not off' }", "(x < 1 or off) and not off"),
        (
            "minimumTimeInState = 1, heldFor = 0.25, conditions = 'not off'",
            "not off and held 0.25 s and 1 s in state",
        ),
        ("minimumTimeInState = 'x'", "x s in state"),
        ("on = { 'other', 'hit' }", "on hit"),
        ("on = 'hit', conditions = { { 'hit.damage', '>', 0 } }", "on hit and hit.damage > 0"),
        ("on = 'hit', conditions = 'x < 1 or off'", "on hit and (x < 1 or off)"),
    ];
    for (keys, reason) in forms {
        assert_eq!(lines("transitions", keys), format!("test: A -> B (transition: {reason})\n"));
        let expected = format!("test: A -> B (transition: any state, {reason})\n");
        assert_eq!(lines("anyState", keys), expected);
    }
}

#[test]
fn each_kind_of_change_has_its_label_and_names_leaves() {
    let script = "send attack\nupdate 0\nset arrived true\nupdate 0\ntrigger startled\nupdate 0
        push Fight\ngoto Recover\npop\nclear GoTo";
    let expected = [
        "Runner: Idle -> Swing (transition: on attack)",
        "Runner: Swing -> GoTo (push: not arrived)",
        "Runner: GoTo -> Swing (pop: arrived)",
        "Runner: Swing -> Idle (clear: any state, startled)",
        "Runner: Idle -> Swing (push: requested)",
        "Runner: Swing -> Recover (transition: requested)",
        "Runner: Recover -> Idle (pop: requested)",
        "Runner: Idle -> GoTo (clear: requested)",
    ];
    let lines = run(crate::Errand::default(), script, Style::Changes);
    assert_eq!(lines.lines().collect::<Vec<_>>(), expected);
}

#[test]
fn each_region_gets_a_line_and_an_action_alone_gets_none() {
    let script = "set grounded false\nset health 20\nupdate 0";
    assert_eq!(
        run(by_macro::boss::Machine::new(), script, Style::Changes),
        "boss: Walk -> Fly (transition: not grounded)\n\
         boss: Ready -> Rage (transition: any state, health < 30)\n"
    );
    let shrugs = "{ messages = { 'hit' }, states = { A = { transitions = { { on = 'hit', action = 'shrug' } } } } }";
    assert_eq!(run(load(shrugs).spawn(), "send hit", Style::Changes), "");
}

#[test]
fn the_guard_writes_its_six_lines() {
    let case = Case("cases/guard.fsm");
    let lines = run(by_macro::guard::Machine::new(), &case.read("script"), Style::Changes);
    assert_eq!(lines, case.read("log"));
}
