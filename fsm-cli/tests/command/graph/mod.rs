//! `fsm graph`

mod folding;
mod machines;
mod picture;
mod tools;

use std::fs;

use crate::{DOOR, Folder};

/// `format` may have further options after it.
fn draw(machine: &str, format: &str) -> String {
    let outcome = Folder::new().fsm(&format!("graph - --format {format}"), machine);
    outcome.assert(0, &[]);
    assert!(!outcome.errors.contains("panicked"), "{}\n{machine}", outcome.errors);
    outcome.out
}

#[test]
fn the_format_is_the_one_given_or_the_extensions_or_svg() {
    let folder = Folder::new();
    for (options, start) in [
        ("a.svg", "<svg "),
        ("a.DOT", "digraph \"door\""),
        ("a.gv", "digraph "),
        ("a.mmd", "stateDiagram-v2"),
        ("b.svg --format mermaid", "stateDiagram-v2"),
    ] {
        let outcome = folder.fsm(&format!("graph door.fsm -o {options}"), "");
        outcome.assert(0, &[]);
        assert_eq!(outcome.out, "");
        let file = folder.0.path().join(options.split(' ').next().unwrap());
        assert!(fs::read_to_string(file).unwrap().starts_with(start), "{options}");
    }
    assert!(folder.fsm("graph door.fsm", "").out.starts_with("<svg "));
}

#[test]
fn a_failure_leaves_the_output_as_it_was() {
    let folder = Folder::new().with("old.svg", "old");
    folder.fsm("graph typo.fsm -o old.svg", "").assert(1, &["typo.fsm:1", "Idel"]);
    folder.fsm("graph door.fsm -o door.fsm", "").assert(2, &["door.fsm", "--format"]);
    folder.fsm("graph door.fsm -o nowhere/a.svg", "").assert(1, &["cannot write nowhere"]);
    for (file, text) in [("old.svg", "old"), ("door.fsm", DOOR)] {
        assert_eq!(fs::read_to_string(folder.0.path().join(file)).unwrap(), text);
    }
}

#[test]
fn a_machine_too_large_for_svg_is_refused_and_still_has_the_other_formats() {
    for (states, transitions) in [(2001, 0), (100, 10_001)] {
        let machine = machines::random(0, states, transitions, 0);
        let counts = format!("{states} states and {transitions} transitions");
        Folder::new().fsm("graph -", &machine).assert(1, &[&counts, "at most", "--format dot"]);
        assert!(draw(&machine, "dot").contains("\"S99\""));
    }
}

#[test]
fn every_format_shows_each_kind_of_transition() {
    let boss = ["any state", "parallel", "(deep history)", "on stun / dropWeapon", "stay"];
    let worker = ["push", "pop", "clear", "not hasWood", "not interruptible"];
    for (name, parts) in [("boss", boss), ("worker", worker)] {
        for format in ["dot", "mermaid", "svg"] {
            let diagram = draw(&machines::case(name), format);
            for part in parts {
                assert!(diagram.contains(part), "no {part} in {diagram}");
            }
        }
    }
}

#[test]
fn every_format_marks_a_final_state_and_a_forced_transition() {
    let machine = |is_marked: bool| {
        format!(
            "{{ messages = {{ 'hit' }}, states = {{
                Up = {{ transitions = {{ {{ on = 'hit', to = 'Dead', force = {is_marked} }} }} }},
                Dead = {{ final = {is_marked} }},
            }} }}"
        )
    };
    for (format, state) in
        [("dot", r#""Dead" + "\n" + "(final)""#), ("mermaid", "Dead (final)"), ("svg", ">final<")]
    {
        for is_marked in [true, false] {
            let diagram = draw(&machine(is_marked), format);
            for mark in [state, "on hit (forced)"] {
                assert_eq!(diagram.contains(mark), is_marked, "{mark} in {diagram}");
            }
        }
    }
}

#[test]
fn a_cooldown_is_shown() {
    let machine = "{ states = { A = { transitions = { { to = 'A', cooldown = 0.3 } } } } }";
    for format in ["dot", "mermaid"] {
        assert!(draw(machine, format).contains("(cooldown 0.3 s)"), "{format}");
    }
}

#[test]
fn what_a_state_does_by_itself_is_shown() {
    let machine = "{ parameters = { n = 'int' }, states = { A = {
        duration = 2.5, setOnEnter = { n = 0 }, reactions = { { cooldown = 1, action = 'wave' } },
    } } }";
    let diagram = draw(machine, "svg");
    for text in ["2.5 s", "enter: n = 0", "react: always (cooldown 1 s) / wave"] {
        assert!(diagram.contains(text), "no `{text}` in {diagram}");
    }
}

#[test]
fn a_diagram_too_long_for_mermaid_is_written_with_a_warning() {
    let run =
        |states| Folder::new().fsm("graph - --format mermaid", &machines::long_names(states, 125));
    let (within, beyond) = (run(347), run(348));
    assert!(within.out.len() > 50_000, "bytes are not what counts");
    assert!(!within.errors.contains("maxTextSize"), "{}", within.errors);
    let size = format!("has {} characters", beyond.out.chars().count());
    beyond.assert(0, &["warning", &size, "at most 50000", "maxTextSize", "--format svg"]);
}

#[test]
fn a_diagram_too_deep_for_mermaid_11_is_written_with_a_warning() {
    let run = |levels| Folder::new().fsm("graph - --format mermaid", &machines::tower(levels));
    assert_eq!(run(4).errors, "");
    run(5).assert(0, &["warning", "5 levels", "more than 4", "Mermaid 13"]);
}

#[test]
fn mermaid_nests_states_and_starts_every_region() {
    let machine = "{ states = { P = { parallel = true, states = {
        A = { initialState = 'Y', states = { X = {}, Y = { transitions = { { to = 'X' } } } } },
        B = {},
    } } } }";
    let expected = r#"stateDiagram-v2
  [*] --> n0
  state "P (parallel)" as n0 {
    [*] --> n1
    [*] --> n4
    state "A" as n1 {
      [*] --> n3
      state "X" as n2
      state "Y" as n3
    }
    state "B" as n4
  }
  n3 --> n2 : always
"#;
    assert_eq!(draw(machine, "mermaid"), expected);
}
