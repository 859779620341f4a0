//! Scopes, included parts and folded boxes.

use super::{draw, machines};
use crate::Folder;

const FORMATS: [&str; 3] = ["svg", "dot", "mermaid"];

#[test]
fn a_part_is_a_box_with_its_file_and_short_names() {
    for format in FORMATS {
        let diagram = draw(&machines::case("reuse/goblin"), format);
        assert_eq!(diagram.matches("parts/blow.fsm").count(), 2, "{diagram}");
        let label = if format == "svg" { ">Windup</text>" } else { "\"Windup" };
        assert_eq!(diagram.matches(label).count(), 2, "{diagram}");
    }
}

#[test]
fn one_inclusion_folds_by_its_name_and_all_by_fold_parts() {
    let goblin = machines::case("reuse/goblin");
    for format in FORMATS {
        let with = |options: &str| draw(&goblin, &format!("{format} {options}"));
        let one = with("--fold Jab");
        assert_eq!(one.matches("3 states folded").count(), 1, "{one}");
        assert!(one.contains("smashes") && !one.contains("hits"), "{one}");
        let all = with("--fold-parts");
        assert!(!all.contains("Windup") && all.contains("Look"), "{all}");
        assert_eq!(all.matches("parts/blow.fsm").count(), 2, "{all}");
        assert_eq!(all, with("--fold Smash --fold Jab"));
    }
}

#[test]
fn what_crosses_a_folded_border_attaches_to_the_box_and_names_its_hidden_end() {
    let expected = r#"stateDiagram-v2
  [*] --> n0
  state "Out" as n0
  state "Box (3 states folded)" as n1
  n1 : pop#58; on back (from Box.B)
  n0 --> n1 : on enter (to Box.Deep.A)
  n1 --> n0 : • on panic (from any state of Box)<br>• on leave (from Box.Deep.A)
  n1 --> n1 : • on skip (to Box.B)<br>• on again (from Box.B)
"#;
    assert_eq!(draw(machines::CROSSINGS, "mermaid --fold Box"), expected);
    assert_eq!(draw(machines::CROSSINGS, "mermaid --fold Box.Deep --fold Box"), expected);
}

#[test]
fn a_transition_that_is_written_out_has_its_targets_full_name() {
    let states = machines::random(1, 80, 300, 0).replacen(
        "states = {",
        "states = { In = { scoped = true, states = {",
        1,
    );
    let svg = draw(&format!("{states} }} }}"), "svg");
    assert!(svg.contains("→ In.S") && !svg.contains("→ S"), "{svg}");
}

#[test]
fn only_a_nested_state_folds_and_only_by_its_full_name() {
    let folder = Folder::new().with("a.fsm", machines::CROSSINGS);
    for (name, cause) in [("Out", "no states inside"), ("Deep", "Box.Deep"), ("Bax", "Box")] {
        let outcome = folder.fsm(&format!("graph a.fsm --fold {name}"), "");
        outcome.assert(1, &[&format!("cannot fold `{name}`"), cause]);
        assert_eq!(outcome.out, "");
    }
}

#[test]
fn hidden_states_do_not_count_towards_the_limit_of_an_svg() {
    let machine = format!("{{ states = {{ Big = {} }} }}", machines::long_names(2000, 4));
    Folder::new().fsm("graph -", &machine).assert(1, &["2001 states"]);
    assert!(draw(&machine, "svg --fold Big").contains(">2000 states folded<"));
}
