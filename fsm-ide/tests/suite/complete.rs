//! Completion.

use fsm_ide::{Completion, Edit, apply};

use crate::project::{HOST, Project, edited};

const STATES: &str = "Idle Chase Jab Jab.Windup Jab.Strike Jab.End";
const NAMES: &str = "health distance mood sight windup";

fn found(project: &Project) -> Vec<Completion> {
    project.workspace.complete(&project.path, project.offset)
}

fn labels(project: &Project) -> String {
    found(project).into_iter().map(|it| it.label).collect::<Vec<_>>().join(" ")
}

/// With this line among the transitions of `Idle`.
fn typing(line: &str) -> Project {
    Project::host(
        "Idle = { transitions = {\n",
        &format!("Idle = {{ transitions = {{\n            {line}\n"),
    )
}

#[track_caller]
fn accepted(project: &Project, label: &str) -> String {
    let chosen = found(project).into_iter().find(|it| it.label == label).expect(label);
    let edit = Edit { range: chosen.range, text: format!("{}§{}", chosen.before, chosen.after) };
    let text = apply(&project.workspace.text(&project.path).unwrap(), &[edit]);
    text.lines().find(|line| line.contains('§')).unwrap().trim().into()
}

#[test]
fn each_place_offers_its_own_kind_of_name() {
    for (line, expected) in [
        (r#"{ to = "§" },"#, STATES),
        (r#"{ push = "§" },"#, "Idle Chase Jab"),
        (r#"{ on = "§" },"#, "alarm hit"),
        (r#"{ on = { "hit", "§" } },"#, "alarm hit"),
        (r#"{ to = "Jab", action = "s§" },"#, "shout"),
        (r#"{ to = "Jab", history = "§" },"#, "shallow deep"),
        ("{ force = § },", "true false near"),
        ("{ set = { § } },", "health distance mood"),
        (r#"{ set = { mood = "§" } },"#, "Calm Wild"),
        (r#"{ conditions = { { "§" } } },"#, NAMES),
        (r#"{ conditions = { { "mood", "§" } } },"#, "< <= > >= == ~="),
        (r#"{ conditions = { { "mood", "==", "§" } } },"#, "Calm Wild"),
        (r#"{ conditions = "isIn(§)" },"#, STATES),
        (r#"{ conditions = { "not timeIn('§" } },"#, STATES),
        (r#"{ heldFor = "hasTag( §" },"#, "busy"),
        (r#"{ conditions = "mood ~= §" },"#, "Calm Wild"),
        (r#"{ conditions = "health > 3 §" },"#, "and or"),
        (r#"{ conditions = "health > 3§" },"#, ""),
        ("-- to = §", ""),
    ] {
        assert_eq!(labels(&typing(line)), expected, "{line}");
    }
    for (piece, expected) in [
        (r#"like = "§Scout""#, "Scout Brute"),
        (r#"distance = "§float""#, "float int bool trigger timer enum id"),
        (r#"damage = "§float""#, "float int bool id"),
        (r#"default = "§Calm""#, "Calm Wild"),
        ("Scout = { §sight", "health distance sight windup like"),
        (r#"with = { windup = "windup", §reach"#, "health reach"),
        (r#"reach = "§distance""#, NAMES),
        (r#"include = "§parts"#, "parts/"),
        (r#"include = "parts/§swing"#, "swing.fsm"),
    ] {
        assert_eq!(labels(&Project::at(piece)), expected, "{piece}");
    }
}

#[test]
fn an_expression_offers_fields_only_with_their_message_and_draws_only_where_they_may_be() {
    let functions = "isIn timeIn hasTag min max clamp abs floor";
    let condition = labels(&typing(r#"{ conditions = "health < §" },"#));
    assert_eq!(condition, format!("{NAMES} near {functions} not true false"));
    let assignment =
        labels(&typing(r#"{ on = "hit", choose = { { set = { health = "1 + §" } } } },"#));
    assert!(
        assignment.contains("windup hit.damage near") && assignment.contains(" random "),
        "{assignment}"
    );
}

#[test]
fn keys_are_those_of_the_place_that_are_not_given_yet() {
    assert_eq!(
        labels(&Project::host("default = 100 }", "default = 100, § }")),
        "values buffer internal range formerly allow"
    );
    let keys = labels(&typing(r#"{ To = "Jab", § },"#));
    assert!(keys.starts_with("push pop clear") && keys.contains("heldFor"), "{keys}");
    assert!(labels(&Project::new("return {\n    §\n}")).starts_with("name version initialState"));
}

#[test]
fn a_choice_replaces_the_word_and_brings_what_goes_with_it() {
    for (line, label, expected) in [
        (r#"{ to = "Ch§x" },"#, "Chase", r#"{ to = "Chase§" },"#),
        ("{ to = Ch§ },", "Chase", r#"{ to = "Chase"§ },"#),
        ("{ cond§ },", "conditions", r#"{ conditions = "§" },"#),
        ("{ for§ = true },", "force", "{ force§ = true },"),
        (
            r#"{ on = "hit", conditions = "hit.d§ > 1" },"#,
            "hit.damage",
            r#"{ on = "hit", conditions = "hit.damage§ > 1" },"#,
        ),
        (r#"{ conditions = "not is§" },"#, "isIn", r#"{ conditions = "not isIn(§)" },"#),
        (
            r#"{ to = "Ch§, conditions = "health < 1" },"#,
            "Chase",
            r#"{ to = "Chase§, conditions = "health < 1" },"#,
        ),
    ] {
        assert_eq!(accepted(&typing(line), label), expected);
    }
    let odd = Project::new(r#"return { states = { ["Run off"] = { duration = "timeIn(§)" } } }"#);
    assert!(accepted(&odd, "Run off").contains("timeIn('Run off'§)"));
}

#[test]
fn a_half_typed_line_hides_no_name_that_comes_after_it() {
    for line in [
        r#"{ to = "§"#,
        r#"{ to = "C§ },"#,
        r#"{ to = "§" "#,
        r#"{ conditions = "isIn(§"#,
        r#"{ to = "§" } },"#,
        r#"{ on = , to = "§" },"#,
    ] {
        assert_eq!(labels(&typing(line)), STATES, "{line}");
    }
    assert_eq!(labels(&typing("{ to = §")), format!("{STATES} near"));
    assert!(labels(&typing(r#"{ to = "Jab", §"#)).starts_with("push pop"));
    let cut_short =
        Project::new(&format!("{}{{ on = \"§", &HOST[..HOST.find("{ to = \"Chase\"").unwrap()]));
    assert_eq!(labels(&cut_short), "alarm hit");
    assert_eq!(
        labels(&Project::new("return { settings = { a = 1 }, variants = { B = { §")),
        "a like"
    );
}

#[test]
fn a_scope_shortens_its_states_and_a_local_has_the_keys_of_its_use() {
    let text = r#"local hurt = { to = "Rest" }
        return { anyState = { hurt }, states = { Rest = {}, Jab = { scoped = true, next = "Rest", initialState = "Up",
            states = { Up = { next = "Down" }, Down = { final = true } } } } }"#;
    for (old, new, expected) in [
        (r#""Down""#, r#""§""#, "Up Down Rest Jab"),
        (r#"next = "Rest""#, r#"next = "§""#, "Rest Jab Jab.Up Jab.Down"),
        (r#""Up""#, r#""§""#, "Up Down"),
        (r#"to = "Rest""#, r#"to = "§""#, "Rest Jab Jab.Up Jab.Down"),
    ] {
        assert_eq!(labels(&Project::new(&edited(text, old, new))), expected, "{old}");
    }
}

#[test]
fn a_triple_takes_a_constant_and_when_done_takes_the_end_of_a_part() {
    assert_eq!(labels(&Project::at(r#""<", §near"#)), "true false near");
    let waiting = Project::host(r#"on = "alarm", conditions"#, r#"whenDone = "§", conditions"#);
    assert_eq!(labels(&waiting), "End");
}

#[test]
fn a_choice_replaces_all_of_a_name_with_spaces() {
    let project =
        Project::new("return { states = { A = { next = 'R§un off' }, ['Run off'] = {} } }");
    assert!(accepted(&project, "A").contains("next = 'A§' }"));
}

#[test]
fn a_broken_line_is_completed_however_it_is_indented() {
    for indent in ["", "    ", "\t", "\t    ", "\t\t"] {
        let list = "Idle = { transitions = {\n";
        let transition = Project::host(list, &format!("{list}{indent}{{ to = \"§\n"));
        assert_eq!(labels(&transition), STATES, "a transition after {indent:?}");

        let states = "    states = {\n";
        let typed = format!("{states}{indent}Flee = {{ transitions = {{ {{ conditions = \"1 < §\n");
        assert!(
            labels(&Project::host(states, &typed)).contains("health"),
            "a state after {indent:?}"
        );
    }
}
