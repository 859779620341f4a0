//! `fsm run`

use crate::Folder;

const SCRIPT: &str = "trigger pushed  # a knock\nupdate 0.5\nexpect Open\n";
const OPENS: &str = "door: Closed -> Open (transition: pushed)\n";

#[test]
fn changes_are_printed_once_from_a_file_or_from_standard_input() {
    let folder = Folder::new().with("knock.script", SCRIPT);
    for outcome in
        [folder.fsm("run door.fsm knock.script", ""), folder.fsm("run door.fsm -", SCRIPT)]
    {
        assert_eq!((outcome.status, &*outcome.out, &*outcome.errors), (Some(0), OPENS, ""));
    }
}

#[test]
fn a_trace_has_commands_and_callbacks_instead() {
    assert_eq!(
        Folder::new().fsm("run door.fsm - --trace", SCRIPT).out,
        "> trigger pushed\n> update 0.5\nenter Closed\nexit Closed\nenter Open\nupdate Open\n\
         > expect Open\n"
    );
}

#[test]
fn a_failed_expect_stops_the_run_and_keeps_what_was_printed() {
    let outcome = Folder::new().fsm("run door.fsm -", &format!("{SCRIPT}expect Closed\nupdate 9"));
    outcome.assert(1, &["<stdin>:4:1", "expected Closed, but the machine is in Open"]);
    assert_eq!(outcome.out, OPENS);
}

#[test]
fn a_bad_script_is_an_error_at_its_line() {
    let scripts = [
        ("update 1\nupdat 1", ["<stdin>:2:1", "`update`"]),
        ("trigger pushd", ["<stdin>:1:9", "`pushed`"]),
        ("on enter Opne: pop", ["<stdin>:1:10", "`Open`"]),
        ("update soon", ["<stdin>:1:8", "soon"]),
    ];
    for (script, parts) in scripts {
        Folder::new().fsm("run door.fsm -", script).assert(1, &parts);
    }
}

#[test]
fn a_bad_or_missing_file_is_named() {
    let folder = Folder::new();
    folder.fsm("run typo.fsm -", "").assert(1, &["typo.fsm:1:25"]);
    folder.fsm("run nowhere.fsm -", "").assert(1, &["cannot read nowhere.fsm"]);
    folder.fsm("run door.fsm nowhere.script", "").assert(1, &["cannot read nowhere.script"]);
}

#[test]
fn a_fault_goes_to_standard_error_and_the_run_goes_on() {
    let outcome = Folder::new().fsm("run door.fsm -", &format!("push Open\n{SCRIPT}"));
    outcome.assert(0, &["door: fault stack-full", "stackDepth"]);
    assert_eq!(outcome.out, OPENS);
}

#[test]
fn a_recording_of_600_000_uneven_updates_replays() {
    let script = "update 0.016666668 # and a change of state\nupdate 0.016666666\n".repeat(300_000);
    assert!(script.len() > fsm_lang::limits::INPUT.most);
    assert_eq!(Folder::new().fsm("run door.fsm -", &(script + SCRIPT)).out, OPENS);
}

#[test]
fn each_of_100_000_waiting_commands_comes_at_its_call() {
    let once = |n| format!("once {n} update Closed: set pushed {}\n", n == 100_000);
    let script: String = (1..=100_000).rev().map(once).collect();
    let script = script + "update 1 100000\nexpect Closed\nupdate 1\nexpect Open";
    Folder::new().fsm("run door.fsm -", &script).assert(0, &[]);
}

#[test]
fn commands_on_one_callback_run_in_the_order_given_and_count_from_their_line() {
    let script = "on update Closed: set pushed false\nupdate 1 5
        once 2 update Closed: trigger pushed\nupdate 1 2\nexpect Closed\nupdate 1\nexpect Open
        goto Closed\nonce update Closed: trigger pushed\non update Closed: set pushed false
        update 0.1 2\nexpect Closed";
    Folder::new().fsm("run door.fsm -", script).assert(0, &[]);
}
