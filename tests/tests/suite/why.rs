//! How each obstacle is worded, by generated and loaded machines alike.

use fsm_cli::runner::Style;
use fsm_core::StateMachine;
use fsm_tests::cases::Case;
use fsm_tests::run;

fsm_core::include_fsm!(mod hindered = "machines/hindered.fsm");

/// Checks the verdict on the transition whose line holds `transition`, after `commands`.
#[track_caller]
fn check(commands: &str, transition: &str, verdict: &str) {
    let script = format!("{}\nwhy", commands.replace("; ", "\n"));
    let loaded = run(Case("machines/hindered.fsm").load().spawn(), &script, Style::Changes);
    assert_eq!(loaded, run(hindered::Machine::new(), &script, Style::Changes));
    let line = loaded.lines().find(|line| line.contains("): ") && line.contains(transition));
    assert_eq!(
        line.and_then(|line| line.split_once("): ")).map(|parts| parts.1),
        Some(verdict),
        "{loaded}"
    );
}

#[test]
fn a_failing_condition_shows_its_values() {
    check("", "health < 20", "needs health < 20, but health is 100");
    check("set health 5", "health < 20", "would fire");
    check(
        "set range 3",
        "range < reach",
        "either (needs range < reach, but range is 3 and reach is 2) or (needs isIn(Stunned), but Stunned is not active)",
    );
    check("", "false", "its conditions are never true");
}

#[test]
fn a_wait_shows_what_is_left() {
    check("set range 3; update 0.5", "2 s in state", "needs 1.5 s more in the state");
    check("set range 3; set seen true; update 0.25", "held", "must hold for 0.75 s more");
    check("set seen true; set patience inf", "held", "its wait is infinite");
}

#[test]
fn any_state_transitions_are_skipped_or_passed_over() {
    check(
        "set health 5; goto Flee",
        "health < 20",
        "skipped, since its target is already active or paused",
    );
    check(
        "set health 5; goto Stunned",
        "health < 20",
        "held back, since Stunned is not interruptible",
    );
}

#[test]
fn a_loser_names_the_winner() {
    check(
        "set health 5",
        "range < reach",
        "outranked by * -> Flee (transition: any state, health < 20)",
    );
}

#[test]
fn a_message_may_leave_the_outcome_open() {
    check("", "hit.damage > 5", "depends on the message's fields");
    check("", "on hit)", "depends on the message's fields");
    check("", "on call", "would fire on its message");
    check("push Idle", "on call", "the stack is full");
}

#[test]
fn nothing_is_explained_before_the_start() {
    let mut machine = hindered::Machine::new();
    assert!(machine.explain().is_empty());
    machine.start(&mut ());
    assert_eq!(machine.explain().len(), 8);
}
