//! Renaming, and the offer of `formerly`.

use fsm_ide::{Rename, Workspace};

use crate::project::{HOST, PART, Project, corpus, edited};

pub fn rename(project: &mut Project, new: &str) -> Result<Rename, String> {
    let rename = project.workspace.rename(&project.path, project.offset, new)?;
    project.apply(&rename.change);
    Ok(rename)
}

#[test]
fn a_rename_changes_that_name_in_host_and_part_and_nothing_else() {
    for (piece, old, is_in_part) in [
        ("§Chase = {", "Chase", false),
        ("isIn(§Jab", "Jab", false),
        ("isIn(Jab.§Windup", "Windup", true),
        ("\"§health -", "health", true),
        ("§distance = ", "distance", false),
        ("§reach = ", "reach", true),
        ("hit.§damage", "damage", true),
        ("on = \"§hit", "hit", true),
        ("(§busy", "busy", true),
        ("== §Wild", "Wild", false),
        ("like = \"§Scout", "Scout", false),
        ("> §near", "near", false),
    ] {
        let mut project = Project::at(piece);
        rename(&mut project, "fresh").unwrap();
        assert_eq!(project.text("orc.fsm"), HOST.replace(old, "fresh"));
        assert_eq!(
            project.text("parts/swing.fsm"),
            if is_in_part { PART.replace(old, "fresh") } else { PART.into() }
        );
    }
}

#[test]
fn a_comment_and_a_namesake_that_with_binds_are_left_alone() {
    let mut project = Project::at("§Idle = {");
    rename(&mut project, "Rest").unwrap();
    assert_eq!(project.text("orc.fsm"), HOST.replace("Idle", "Rest").replace("-- Rest", "-- Idle"));

    let mut project = Project::at("with = { §windup");
    rename(&mut project, "delay").unwrap();
    assert_eq!(project.text("orc.fsm"), edited(HOST, "with = { windup", "with = { delay"));
    assert_eq!(project.text("parts/swing.fsm"), PART.replace("windup", "delay"));
}

#[test]
fn a_name_gets_the_brackets_and_quotes_that_it_needs() {
    let mut project = Project::at("§Chase = {");
    rename(&mut project, "Run at").unwrap();
    let expected = HOST.replace("Chase =", "[\"Chase\"] =").replace("(Chase)", "('Chase')");
    assert_eq!(project.text("orc.fsm"), expected.replace("Chase", "Run at"));
}

#[test]
fn a_rename_reaches_into_joined_strings_and_hosts_in_json() {
    let mut project = Project::host(
        "\"timeIn(Chase) > near * 3\"",
        "\"§health > \" .. near .. \" and health < 9\"",
    );
    let json =
        r#"{ "states": { "A": { "include": "parts/swing.fsm", "setOnEnter": { "health": 1 } } } }"#;
    project.save("elf.json", json);
    rename(&mut project, "life").unwrap();
    assert!(!project.text("orc.fsm").contains("health"));
    assert_eq!(project.text("elf.json"), json.replace("health", "life"));
}

#[test]
fn a_rename_that_would_change_anything_else_is_refused() {
    let shadowing = "return { states = { §Rest = {}, Jab = { scoped = true, states = { Up = { duration = 1, next = 'Rest' } } } } }";
    let shared = "local x = '§busy' return { states = { A = { tags = { x }, reactions = { { conditions = 'isIn(A)', action = x } } } } }";
    let escaped = r"return { states = { §A = { duration = 1, next = '\65' } } }";
    for (mut project, new, cause) in [
        (Project::at("§Chase = {"), "Idle", "the state `Idle` is given twice"),
        (
            Project::at("§distance = "),
            "far away",
            "not a valid parameter name in the expression at line 15 of orc.fsm",
        ),
        (Project::at("§Chase = {"), "a\"b", "cannot be empty, or hold a quote"),
        (Project::at("§transitions"), "x", "only a name that the file declares"),
        (
            Project::host("to = \"Jab\"", "to = \"§Jab\", oops = 1"),
            "x",
            "first fix the error at line 20 of orc.fsm",
        ),
        (Project::new(shadowing), "Up", "would come to mean something else"),
        (Project::new(shared), "idle", "for something else"),
        (Project::new(escaped), "B", "unknown state `A`"),
    ] {
        let error = rename(&mut project, new).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }

    let mut project = Project::at("isIn(Jab.§Windup");
    project
        .save("elf.fsm", "return { states = { A = { include = 'parts/swing.fsm', next = 'B' } } }");
    assert!(
        rename(&mut project, "Up")
            .unwrap_err()
            .contains("first fix the error at line 1 of elf.fsm")
    );
}

#[test]
fn formerly_is_offered_until_it_is_there() {
    for (piece, new, expected) in [
        ("§Chase = {", "Hunt", "Hunt = { formerly = \"Chase\", transitions = {"),
        ("§distance = ", "gap", "gap = { type = \"float\", formerly = \"distance\" },"),
    ] {
        let mut project = Project::at(piece);
        let saved = rename(&mut project, new).unwrap().saved;
        assert_eq!(project.problems(), ["renamed"]);
        let fixes = project.workspace.fixes(&project.path, &(project.offset..project.offset));
        let change = project.workspace.keep_saves(&saved).unwrap();
        assert_eq!(fixes[0].edits, change[&project.path]);
        project.apply(&change);
        assert!(project.text("orc.fsm").contains(expected), "{}", project.text("orc.fsm"));
        assert_eq!(project.problems(), [""; 0]);
    }
    assert_eq!(
        rename(&mut Project::at("< §sight"), "range").unwrap().saved,
        [],
        "no save holds a setting"
    );
}

#[test]
fn the_name_that_saves_know_is_kept_through_further_renames() {
    let mut project = Project::at("§Chase = {");
    let mut to = |new| {
        let saved = rename(&mut project, new).unwrap().saved;
        saved.into_iter().map(|renamed| renamed.old).collect::<String>()
    };
    assert_eq!([to("Stalk"), to("Track"), to("Chase")], ["Chase", "Chase", ""]);
    assert_eq!(project.problems(), [""; 0]);

    let mut project = Project::host("Chase = {", "§Chase = { formerly = { 'Hunt', 'Run' },");
    assert_eq!(rename(&mut project, "Hunt").unwrap().saved, []);
    assert!(project.text("orc.fsm").contains("Hunt = { formerly = { \"Chase\", 'Run' },"));
}

#[test]
fn any_name_in_our_machines_can_be_renamed_and_back() {
    let (mut rng, mut renamed) = (fastrand::Rng::with_seed(1), 0);
    for (path, text) in
        corpus().into_iter().filter(|(_, text)| !text.contains("include") && text.len() < 8000)
    {
        let (mut workspace, path) = (Workspace::default(), path.file_name().unwrap().as_ref());
        workspace.set(path, &text);
        let names = workspace
            .colours(path)
            .into_iter()
            .filter(|it| matches!(it.1, fsm_ide::Colour::Name(_)));
        for (range, _) in rng.choose_multiple(names, 4) {
            let Ok(old) = workspace.renamable(path, range.start).map(|range| &text[range]) else {
                continue;
            };
            let mut step = |new: &str, offset: usize| {
                let change = workspace
                    .rename(path, offset, new)
                    .unwrap_or_else(|it| panic!("`{old}` in {path:?}: {it}"))
                    .change;
                let before = change[path].iter().filter(|edit| edit.range.end <= offset);
                let moved =
                    before.fold(offset, |moved, edit| moved + edit.text.len() - edit.range.len());
                workspace.set(path, &fsm_ide::apply(&workspace.text(path).unwrap(), &change[path]));
                moved
            };
            let offset = step("aNameThatNobodyHas", range.start);
            step(old, offset);
            assert_eq!(*workspace.text(path).unwrap(), text);
            renamed += 1;
        }
    }
    assert!(renamed > 300, "{renamed}");
}

#[test]
fn a_host_too_broken_to_reach_its_include_is_not_left_behind() {
    let mut project = Project::at("§health = {");
    project.save("imp.fsm", "return { states = { A = { include = 'parts/other.fsm' ");
    project.workspace.rename(&project.path, project.offset, "life").unwrap();
    project.save("elf.fsm", "return { states = { A = { include = 'parts/swing.fsm' } ");
    let error = rename(&mut project, "life").unwrap_err();
    assert!(error.contains("first fix the error at line 1 of elf.fsm"), "{error}");
}

#[test]
fn what_stands_between_joined_strings_is_left_alone() {
    let text = r#"local low = { hp = 3 } return { parameters = { NAME = "int" }, states = { A = { duration =
        "NAME + " .. -- While hp lasts.
        low.hp .. " + NAME * " .. low["hp"] } } }"#;
    let mut project = Project::new(&text.replacen("NAME", "§hp", 1).replace("NAME", "hp"));
    rename(&mut project, "life").unwrap();
    assert_eq!(project.text("orc.fsm"), text.replace("NAME", "life"));
}

#[test]
fn a_rename_that_old_saves_cannot_follow_says_so() {
    let in_json = Project::new(
        "return { states = { A = { include = 'up.json', duration = 'timeIn(A.§Up)' } } }",
    );
    in_json.save("up.json", r#"{ "states": { "Up": {} } }"#);
    for (mut project, advice) in [
        (Project::at("§Scout = {"), Some(r#"keep Scout = { like = "Fresh" }"#)),
        (Project::at("== §Wild"), Some("migrate")),
        (in_json, Some(r#"formerly = "Up""#)),
        (
            Project::new(
                "local n = '§hp' return { parameters = { [n] = 'int' }, states = { A = {} } }",
            ),
            Some(r#"formerly = "hp""#),
        ),
        (
            Project::new(
                "return { version = 2, messages = { '§hit' }, states = { A = { defer = { 'hit' } } } }",
            ),
            Some("migrate"),
        ),
        (Project::at("§Chase = {"), None),
        (Project::at("< §sight"), None),
        (Project::at("with = { §windup"), None),
        (Project::at("(§busy"), None),
    ] {
        let caution = rename(&mut project, "Fresh").unwrap().caution;
        assert_eq!(caution.is_some(), advice.is_some(), "{caution:?}, {advice:?}");
        assert!(caution.unwrap_or_default().contains(advice.unwrap_or_default()));
    }
}

#[test]
fn going_back_to_an_earlier_name_keeps_the_one_that_saves_know() {
    let mut project = Project::host("Chase = {", "§Chase = { formerly = 'Hunt',");
    rename(&mut project, "Stalk").unwrap();
    rename(&mut project, "Hunt").unwrap();
    assert!(project.text("orc.fsm").contains("Hunt = { formerly = \"Chase\","));
}

#[test]
fn a_name_that_only_lua_must_quote_stays_unquoted_in_expressions() {
    for new_name in ["größe", "end"] {
        for (piece, old_name) in [("\"§health -", "health"), ("hit.§damage", "damage")] {
            let mut project = Project::at(piece);
            rename(&mut project, new_name).unwrap();
            for (file, text) in [("orc.fsm", HOST), ("parts/swing.fsm", PART)] {
                let expected =
                    text.replace(&format!("{old_name} ="), &format!("[\"{old_name}\"] ="));
                assert_eq!(project.text(file), expected.replace(old_name, new_name));
            }
        }
    }
}

#[test]
fn formerly_is_not_offered_for_a_declaration_that_a_local_holds() {
    for declaration in ["shared", "{ type = 'int', formerly = names }"] {
        let mut project = Project::new(&format!(
            "local shared = {{ type = 'int' }} local names = {{ 'old' }}
            return {{ parameters = {{ §hp = {declaration} }}, states = {{ A = {{}} }} }}"
        ));
        let result = rename(&mut project, "life").unwrap();
        assert_eq!(result.saved, []);
        assert!(result.caution.unwrap().contains("formerly = \"hp\""));
    }
}
