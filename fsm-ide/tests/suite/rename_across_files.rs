//! A rename reaches every host and script, or is refused.

use crate::project::{HOST, PART, Project, edited};
use crate::rename::rename;

fn create_host(part_path: &str) -> String {
    format!(
        "return {{ states = {{ A = {{ include = '{part_path}', with = {{ windup = 2 }} }} }} }}"
    )
}

fn open_part(project: &mut Project, path: &str) {
    project.open(path, &edited(PART, "{ windup", "{ §windup"));
}

#[test]
#[cfg(unix)]
fn hosts_that_reach_a_part_through_links_are_edited_and_the_part_only_once() {
    use std::os::unix::fs::symlink;

    let (mut project, host) = (Project::new(HOST), create_host("linked/swing.fsm"));
    for name in ["a/elf.fsm", "b/imp.fsm", "c/ogre.fsm"] {
        project.save(name, &host);
    }
    for link in ["a/linked", "b/linked"] {
        symlink("../parts", project.path_of(link)).unwrap();
    }
    std::fs::create_dir(project.path_of("c/linked")).unwrap();
    std::fs::hard_link(project.path_of("parts/swing.fsm"), project.path_of("c/linked/swing.fsm"))
        .unwrap();
    open_part(&mut project, "a/linked/swing.fsm");
    let change = rename(&mut project, "delay").unwrap().change;
    let expected = ["a/elf.fsm", "a/linked/swing.fsm", "b/imp.fsm", "c/ogre.fsm", "orc.fsm"];
    assert_eq!(change.into_keys().collect::<Vec<_>>(), expected.map(|it| project.path_of(it)));
    assert_eq!(project.text("b/imp.fsm"), host.replace("windup", "delay"));
    assert_eq!(project.workspace.problems(&project.path_of("b/imp.fsm")), []);

    project.workspace.set(
        &project.path_of("b/linked/swing.fsm"),
        &PART.replace("windup", "delay").replace("0.5", "1"),
    );
    assert!(rename(&mut project, "pause").unwrap_err().contains("open with different contents"));
}

#[test]
fn hosts_outside_the_workspace_are_found_from_the_project_root_or_the_rename_is_refused() {
    for marker in [".git/HEAD", "Cargo.toml"] {
        let (mut project, host) = (Project::new(HOST), create_host("parts/melee/jab.fsm"));
        project.save("elf.fsm", &host);
        project.save("parts/melee/jab.fsm", PART);
        open_part(&mut project, "parts/melee/jab.fsm");
        project.workspace.folders.clear();
        assert!(rename(&mut project, "delay").unwrap_err().contains("outside any workspace"));

        project.save(marker, "");
        project.workspace.folders.push(project.path_of("parts/melee"));
        rename(&mut project, "delay").unwrap();
        assert_eq!(project.text("elf.fsm"), host.replace("windup", "delay"));
    }
}

const SCRIPT: &str = "variant Scout
set distance 1
set mood Wild
on enter Jab.Windup: send hit damage=3
once 2 action shout: goto Chase
update 0.1 9 until isIn(Jab.Windup) and distance < sight
assert mood == Wild and hasTag(busy) and reported(shout) > entered('Chase')
expect \"Jab.Windup\"
";

#[test]
fn scripts_follow_a_rename_of_each_kind_of_name() {
    for (piece, old_name) in [
        ("§Scout =", "Scout"),
        ("§distance =", "distance"),
        ("< §sight", "sight"),
        ("§mood = {", "mood"),
        ("== §Wild", "Wild"),
        ("§Jab = {", "Jab"),
        ("Jab.§Windup", "Windup"),
        ("§Chase = {", "Chase"),
        ("on = \"§hit", "hit"),
        ("hit.§damage", "damage"),
        ("§shout", "shout"),
        ("(§busy", "busy"),
    ] {
        let mut project = Project::at(piece);
        let header = format!("machine ../orc.fsm # {old_name}\r\n");
        project.save("orc.fight.script", SCRIPT);
        project.save("tests/any.script", &format!("{header}{SCRIPT}"));
        project.save("twin.fsm", &HOST.replace("parts/", "copy/"));
        project.save("copy/swing.fsm", PART);
        project.save("twin.script", SCRIPT);
        rename(&mut project, "fresh").unwrap();
        let expected = SCRIPT.replace(old_name, "fresh");
        assert_eq!(project.text("orc.fight.script"), expected);
        assert_eq!(project.text("tests/any.script"), header + &expected);
        assert_eq!(project.text("twin.script"), SCRIPT);
    }
}

#[test]
fn a_script_gets_quotes_and_follows_only_while_it_runs_the_renamed_machine() {
    let mut project = Project::at("Jab.§Windup");
    project.save("other.fsm", "return { states = { Windup = {} } }");
    let script = "assert isIn(Windup)\nreload ../other.fsm\nexpect Windup\nreload ../orc.fsm\n";
    project.save("parts/swing.script", &format!("{script}expect Jab.Windup"));
    let references = project.workspace.references(&project.path, project.offset);
    assert_eq!(project.describe(&references.last().unwrap().0), "swing:5 Windup");
    rename(&mut project, "Wind up").unwrap();
    let expected = script.replace("(Windup)", "(\"Wind up\")") + "expect \"Jab.Wind up\"";
    assert_eq!(project.text("parts/swing.script"), expected);
}

#[test]
fn a_rename_that_a_script_cannot_follow_is_refused() {
    let mut project = Project::new("return { parameters = { §hp = 'int' }, states = { A = {} } }");
    project.save("unrelated.script", "function init(hp) end");
    project.save("orc.script", "update 1\nassert hp > 0");
    let error = rename(&mut project, "hit points").unwrap_err();
    assert!(error.contains("expression at line 2 of orc.script"), "{error}");
    project.save("orc.script", "set hp");
    let error = rename(&mut project, "life").unwrap_err();
    assert!(error.contains("error at line 1 of orc.script"), "{error}");
}
