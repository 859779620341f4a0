//! The command line, colour and pipes.

use std::io::{self, PipeWriter};

use crate::{Folder, Outcome};

fn closed_pipe() -> PipeWriter {
    io::pipe().unwrap().1
}

#[test]
fn a_bad_command_line_has_status_2() {
    for arguments in ["", "chek door.fsm", "check", "run door.fsm", "run door.fsm - --loud"] {
        Folder::new().fsm(arguments, "").assert(2, &["Usage: fsm"]);
    }
}

#[test]
fn help_and_version_have_status_0() {
    for (arguments, part) in [("--help", "check"), ("--version", env!("CARGO_PKG_VERSION"))] {
        let outcome = Folder::new().fsm(arguments, "");
        outcome.assert(0, &[]);
        assert!(outcome.out.contains(part), "{outcome:?}");
    }
}

#[test]
fn a_pipe_gets_no_colour_unless_it_is_forced() {
    let folder = Folder::new();
    for arguments in ["check typo.fsm", "check nowhere.fsm", "run typo.fsm -", "chek"] {
        let mut command = folder.command(arguments, "");
        assert!(!Outcome::of(&mut command).errors.contains('\x1b'), "{arguments}");
        assert!(Outcome::of(command.env("CLICOLOR_FORCE", "1")).errors.contains('\x1b'));
    }
}

#[test]
fn a_closed_output_ends_the_run_quietly() {
    let folder = Folder::new();
    let mut command = folder.command("run door.fsm - --trace", "update 0.1 100000");
    let outcome = Outcome::of(command.stdout(closed_pipe()));
    assert_eq!((outcome.status, &*outcome.errors), (Some(0), ""));
}

#[test]
fn a_closed_output_hides_no_failure() {
    let folder = Folder::new();
    let mut run = folder.command("run door.fsm - --trace", "update 0.1 100000\nexpect Open");
    Outcome::of(run.stdout(closed_pipe())).assert(1, &["expected Open"]);
    let mut check = folder.command("check --message-format json typo.fsm", "");
    Outcome::of(check.stdout(closed_pipe())).assert(1, &[]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new().with("lost.fsm", "return { states = { Idle = {}, Lost = {} } }");
    for arguments in [
        "check --message-format json lost.fsm",
        "run door.fsm - --trace",
        "graph door.fsm --format dot",
        "completions bash",
        "fmt --check door.fsm",
        "--help",
    ] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let mut command = folder.command(arguments, "start");
        Outcome::of(command.stdout(full)).assert(1, &["cannot write the output"]);
    }
}

#[test]
fn a_closed_standard_error_keeps_the_status() {
    let folder = Folder::new();
    Outcome::of(folder.command("check typo.fsm", "").stderr(closed_pipe())).assert(1, &[]);
}
