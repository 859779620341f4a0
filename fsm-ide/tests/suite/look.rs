//! Hover, navigation, the outline, folds and colours.

use fsm_ide::{Colour, Heading, NameKind};

use crate::project::{HOST, PART, Project, edited};

fn hover(piece: &str) -> String {
    let project = Project::at(piece);
    project
        .workspace
        .hover(&project.path, project.offset)
        .map_or(String::new(), |it| it.facts + it.help)
}

fn references(project: &Project) -> Vec<String> {
    let found = project.workspace.references(&project.path, project.offset);
    found.iter().map(|(site, _)| project.describe(site)).collect()
}

#[test]
fn hover_explains_keys_functions_and_names() {
    for (piece, expected) in [
        ("§next =", "nextThe state to change to once it is done."),
        ("§hasTag", "hasTag(tag)Whether an active state has the tag."),
        (
            "\"§health -",
            "parameter health: float, default 100\nby variant:\n  Scout: 100\n  Brute: 300",
        ),
        ("< §sight", "setting sight: float = 8\nby variant:\n  Scout: 20\n  Brute: 20"),
        (
            "and §mood",
            "parameter mood: enum, default Calm\nvalues:\n  Calm\n  Wild\nby variant:\n  Scout: Wild\n  Brute: Wild",
        ),
        ("- §hit.", "message hit(damage: float)"),
        ("hit.§damage", "field hit.damage: float"),
        ("(§busy", "tag busy\non:\n  Jab.Windup"),
        ("> §near", "local near = 2"),
        ("§Brute", "variant Brute\nwith:\n  sight = 20\n  health = 300\n  mood = Wild"),
        ("with = { §windup", "setting windup: float = 0.5\nbound to:\n  \"windup\""),
        ("§reach = ", "parameter reach: float, default 0\nbound to:\n  \"distance\""),
        ("-- §Idle", ""),
    ] {
        assert_eq!(hover(piece), expected);
    }
}

#[test]
fn hover_lists_a_state_s_ways_in_and_out() {
    let facts = hover("§Chase = {");
    let arrows: Vec<_> =
        facts.lines().map(|line| line.split(" (").next().unwrap().trim()).collect();
    let expected = [
        "state Chase",
        "ways in:",
        "Idle -> Chase",
        "Idle -> Chase",
        "Jab -> Chase",
        "ways out:",
        "Chase -> Jab",
        "Chase -> Idle",
    ];
    assert_eq!(arrows, expected);
    assert!(facts.contains("distance < sight and mood == Wild"), "{facts}");
}

#[test]
fn hover_lists_only_the_transitions_that_can_exit_a_state() {
    let machine = "return { messages = { 'a', 'b', 'c' },
        anyState = {
            { on = 'a', to = 'Stun' }, { on = 'b', to = 'Flee', force = true }, { on = 'c', to = 'Dead' },
        },
        states = {
            Attack = { interruptible = false, duration = 1, next = 'Combo' },
            Combo = { transitions = { { on = 'a', to = 'Attack' } }, states = {
                First = { interruptible = false, duration = 1, next = 'Second' },
                Second = { interruptible = false },
            } },
            Stun = {}, Flee = {}, Dead = { final = true, states = { Corpse = {} } },
        } }";
    for (state, expected) in [
        ("Attack", &["Flee", "Dead", "Combo"][..]),
        ("Combo", &["Flee", "Dead"]),
        ("First", &["Flee", "Dead", "Second"]),
        ("Flee", &["Stun", "Dead"]),
        ("Corpse", &[]),
    ] {
        let project = Project::new(&edited(machine, &format!("{state} ="), &format!("§{state} =")));
        let facts = project.workspace.hover(&project.path, project.offset).unwrap().facts;
        let exits = facts.split_once("ways out:\n").map_or("", |(_, exits)| exits).lines();
        let targets: Vec<_> = exits.filter_map(|line| line.split_whitespace().nth(2)).collect();
        assert_eq!(targets, expected, "{facts}");
    }
}

#[test]
fn a_definition_is_found_through_scopes_and_parts() {
    for (piece, expected) in [
        ("timeIn(§Chase", "orc:19 Chase"),
        ("isIn(§Jab.", "orc:23 Jab"),
        ("isIn(Jab.§Windup", "swing:6 Windup"),
        ("\"§health -", "orc:7 health"),
        ("with = { §windup", "swing:2 windup"),
        ("windup = \"§windup", "orc:4 windup"),
        ("== §Wild", "orc:9 Wild"),
        ("\"<\", §near", "orc:1 near"),
        ("\"parts/§swing", "swing:1 "),
    ] {
        let project = Project::at(piece);
        let found = project.workspace.definitions(&project.path, project.offset);
        assert_eq!(found.iter().map(|site| project.describe(site)).collect::<Vec<_>>(), [expected]);
    }
}

#[test]
fn references_reach_from_a_part_to_hosts_that_are_not_open() {
    let mut project = Project::new(HOST);
    project.save("deep/elf.fsm", "return { states = { A = { include = '../parts/swing.fsm',\n setOnEnter = { health = 1 } } } }");
    project.save(
        "stranger.fsm",
        "return { parameters = { health = 'int' }, states = { A = {} } } -- include",
    );
    project.open("parts/swing.fsm", &edited(PART, "\"health <", "\"§health <"));
    let expected = ["elf:2", "orc:5", "orc:7", "orc:17", "orc:17", "swing:3", "swing:7"];
    assert_eq!(references(&project), expected.map(|place| format!("{place} health")));
    assert_eq!(references(&Project::at("sight = 8, §windup")), ["orc:4 windup", "orc:24 windup"]);
}

#[test]
fn the_outline_and_the_folds_outlast_a_missing_brace() {
    fn names(headings: &[Heading]) -> String {
        let name = |it: &Heading| match &it.children[..] {
            [] => it.name.clone(),
            children => format!("{}({})", it.name, names(children)),
        };
        headings.iter().map(name).collect::<Vec<_>>().join(" ")
    }
    for text in [HOST.to_owned(), edited(HOST, "action = \"shout\" },", "action = \"sh")] {
        let project = Project::new(&text);
        let expected =
            "near sight windup Scout Brute health distance mood alarm hit(damage) Idle Chase Jab";
        assert_eq!(names(&project.workspace.outline(&project.path)), expected);
        let line = |offset| 1 + text[..offset].matches('\n').count();
        let folds = project.workspace.folds(&project.path);
        let lines: Vec<_> =
            folds.iter().map(|fold| (line(fold.range.start), line(fold.range.end))).collect();
        assert_eq!(
            lines,
            [(3, 27), (6, 9), (12, 26), (14, 17), (14, 17), (19, 21), (19, 21), (23, 25)]
        );
    }
}

#[test]
fn the_words_of_an_expression_have_colours() {
    let project = Project::new(HOST);
    let start = HOST.find("isIn(Jab").unwrap();
    let colours = project
        .workspace
        .colours(&project.path)
        .into_iter()
        .filter(|(range, _)| range.start >= start);
    let words: Vec<_> = colours
        .filter(|it| it.1 != Colour::Operator)
        .map(|(range, colour)| (&HOST[range], colour))
        .collect();
    let (state, tag) = (Colour::Name(NameKind::State), Colour::Name(NameKind::Tag));
    let (function, keyword) = (Colour::Function, Colour::Keyword);
    let expected = [
        ("isIn", function),
        ("Jab", state),
        ("Windup", state),
        ("or", keyword),
        ("not", keyword),
        ("hasTag", function),
        ("busy", tag),
    ];
    assert_eq!(words, expected);
}

#[test]
fn a_constant_that_is_declared_twice_shows_the_one_in_force() {
    let project =
        Project::new("local a = 1 local a = 2 return { states = { A = { duration = §a } } }");
    assert_eq!(
        project.workspace.hover(&project.path, project.offset).unwrap().facts,
        "local a = 2"
    );
}
