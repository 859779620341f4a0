//! A state that a migration leaves gets its `exit`, so that what `enter` acquired is released.

use fsm_core::{RestoreError, StateMachine};
use fsm_tests::cases::by_macro::guard;
use fsm_tests::{Recorder, assert_mentions, load};

use super::{apply_patch, play};

fn start(machine: &mut impl StateMachine) -> Vec<String> {
    let mut game = Recorder::default();
    machine.start(&mut game);
    game.take()
}

const NESTED: &str =
    "{ states = { Fight = { states = { Aim = { states = { Hold = {} } } } }, Rest = {} } }";
const MOVED: &str =
    "{ states = { Fight = { states = { Aim = {} } }, Rest = { states = { Hold = {} } } } }";

#[test]
fn exits_come_innermost_first_and_before_any_enter() {
    let mut machine = play(NESTED, "start");
    apply_patch(&mut machine, MOVED);
    assert_eq!(start(&mut machine), ["exit Aim", "exit Fight", "enter Rest"]);
    assert_eq!(start(&mut machine), [""; 0]);
}

#[test]
fn a_second_patch_before_the_next_call_keeps_them_balanced() {
    let mut machine = play(NESTED, "start");
    apply_patch(&mut machine, MOVED);
    apply_patch(&mut machine, NESTED);
    assert_eq!(start(&mut machine), ["exit Aim", "exit Fight", "enter Fight", "enter Aim"]);
}

#[test]
fn each_dropped_frame_gets_them_and_set_on_exit_runs() {
    let text = "{ stackDepth = 4, parameters = { count = 'int' },
        states = { Idle = {}, Walk = { setOnExit = { count = 'count + 1' } } } }";
    let mut machine = play(text, "push Idle; push Walk; push Walk");
    apply_patch(&mut machine, &text.replace("= 4", "= 2"));
    assert_eq!(start(&mut machine), ["exit Walk", "exit Walk", "resume Idle"]);
    assert_eq!(machine.get(machine.definition().parameter::<i32>("count").unwrap()), 2);
}

#[test]
fn a_generated_machine_gets_them_too() {
    let old = "{ states = { Both = { parallel = true, states = { Chase = {}, Flee = {} } } } }";
    let mut machine = guard::Machine::new();
    machine.migrate(&play(old, "start").snapshot()).unwrap();
    assert_eq!(start(&mut machine), ["exit Flee"]);
}

#[test]
fn a_lower_defer_capacity_is_refused_or_drops_the_newest() {
    let text =
        "{ deferCapacity = 3, parameters = { sum = 'int' }, messages = { hit = { n = 'int' } },
        reactions = { { on = 'hit', set = { sum = 'sum + hit.n' } } },
        states = { Frozen = { defer = 'hit' }, Free = {} } }";
    let mut machine = play(text, "send hit n=1; send hit n=10; send hit n=100; send hit n=1000");
    let lowered = text.replace("= 3", "= 2");
    let error = load(&lowered).spawn().restore(&machine.snapshot()).unwrap_err();
    assert!(matches!(error, RestoreError::TooManyDeferred { count: 3, .. }));
    assert_mentions(&error, &["`deferCapacity` is 2"]);
    apply_patch(&mut machine, &lowered);
    machine.go_to(machine.definition().state("Free").unwrap(), &mut ());
    assert_eq!(machine.get(machine.definition().parameter::<i32>("sum").unwrap()), 11);
}
