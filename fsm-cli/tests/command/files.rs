//! `fsm build`, the other forms as input, and the script commands that use files.

use std::fs;

use crate::{DOOR, Folder};

const OPEN: &str = "trigger pushed\nupdate 0.5\nexpect Open\n";

#[test]
fn every_command_reads_what_build_writes() {
    let folder = Folder::new();
    folder.fsm("build door.fsm -o a.fsmb", "").assert(0, &[]);
    folder.fsm("build a.fsmb -o b.json", "").assert(0, &[]);
    folder.fsm("build - -o c.FSMB", str::from_utf8(&folder.read("b.json")).unwrap()).assert(0, &[]);
    assert_eq!(folder.read("a.fsmb"), folder.read("c.FSMB"));
    for file in ["a.fsmb", "b.json"] {
        folder.fsm(&format!("check {file}"), "").assert(0, &[]);
        let run = folder.fsm(&format!("run {file} -"), OPEN);
        assert_eq!(run.out, "door: Closed -> Open (transition: pushed)\n");
    }
}

#[test]
fn a_failed_build_leaves_the_old_file() {
    let folder = Folder::new()
        .with("old.fsmb", "old")
        .with("lost.fsm", "return { states = { Idle = {}, Lost = {} } }");
    folder.fsm("build typo.fsm -o old.fsmb", "").assert(1, &["typo.fsm:1:25"]);
    folder.fsm("build lost.fsm -o old.fsmb --deny-warnings", "").assert(1, &["unreachable"]);
    assert_eq!(folder.read("old.fsmb"), b"old");
    folder.fsm("build lost.fsm -o old.fsmb", "").assert(0, &["warning[unreachable]"]);
    folder.fsm("build door.fsm -o door.txt", "").assert(2, &[".fsmb or .json"]);
    folder.fsm("build door.fsm -o no/door.json", "").assert(1, &["cannot write", "door.json"]);
}

#[test]
fn a_save_made_in_a_wait_goes_on_in_another_run() {
    let folder = Folder::new();
    folder.fsm("run door.fsm -", &format!("{OPEN}update 0.75\nsave s.json")).assert(0, &[]);
    let script = "restore s.json\nupdate 0.125\nexpect Open\nupdate 0.125\nexpect Closed";
    folder.fsm("run door.fsm -", script).assert(0, &[]);
}

#[test]
fn a_bad_restore_or_save_names_the_scripts_line() {
    let folder =
        Folder::new().with("ajar.fsm", &DOOR.replace("Open", "Ajar")).with("cut.json", "{");
    folder.fsm("run door.fsm -", &format!("{OPEN}save s.json")).assert(0, &[]);
    for (command, cause) in [
        ("restore s.json", "`Open` is gone"),
        ("restore cut.json", "line 1 column 1"),
        ("restore none.json", "cannot restore"),
        ("save no/s.json", "cannot save"),
    ] {
        folder.fsm("run ajar.fsm -", &format!("update 1\n{command}")).assert(1, &[":2:", cause]);
    }
}

#[test]
fn reload_migrates_the_agent_and_keeps_its_callbacks() {
    let script = format!("on update Closed: trigger pushed\n{OPEN}")
        + "reload ajar.fsm\nupdate 0.1 2\nexpect Ajar";
    let folder =
        Folder::new().with("t/ajar.fsm", &DOOR.replace("Open", "Ajar")).with("t/a.script", &script);
    let notes = ["the state `Open` is gone", "the state `Closed` will be entered"];
    folder.fsm("run door.fsm t/a.script", "").assert(0, &notes);
}

#[test]
fn a_broken_reload_keeps_the_machine_running_and_fails_at_the_end() {
    for (file, cause) in [("typo.fsm", "typo.fsm:1:25"), ("none.fsm", "cannot read none.fsm")] {
        let outcome = Folder::new().fsm("run door.fsm -", &format!("reload {file}\n{OPEN}"));
        outcome.assert(1, &[cause]);
        assert!(outcome.out.contains("Closed -> Open"));
    }
}

#[test]
fn a_path_starts_at_the_script_whatever_the_current_folder_holds() {
    let folder = Folder::new()
        .with("t/save.script", &format!("{OPEN}save s.json"))
        .with("t/load.script", "restore s.json\nexpect Open\nreload typo.fsm")
        .with("t/typo.fsm", DOOR)
        .with("t/lost.script", "restore only-here.json");
    folder.fsm("run door.fsm t/save.script", "").assert(0, &[]);
    assert!(!folder.0.path().join("s.json").exists());
    folder.fsm("run door.fsm -", "start\nsave s.json\nsave only-here.json").assert(0, &[]);
    folder.fsm("run door.fsm t/load.script", "").assert(0, &[]);
    folder.fsm("run door.fsm t/lost.script", "").assert(1, &["the script's folder"]);
}

#[test]
fn a_snapshot_may_have_been_saved_again_as_utf_16() {
    let folder = Folder::new();
    folder.fsm("run door.fsm -", &format!("{OPEN}save s.json")).assert(0, &[]);
    let text = format!("\u{FEFF}{}", str::from_utf8(&folder.read("s.json")).unwrap());
    let bytes: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(folder.0.path().join("s.json"), bytes).unwrap();
    folder.fsm("run door.fsm -", "restore s.json\nexpect Open").assert(0, &[]);
}
