//! Faults that users of other state machine libraries have met.

use fsm_cli::runner::Style;
use fsm_core::prelude::*;
use fsm_tests::{Recorder, load, run};

use crate::Errand;
use crate::errand::{self, Message, State};

/// The callbacks that the script's last command causes.
fn last_callbacks(machine: &str, script: &str) -> Vec<String> {
    let trace = run(load(machine).spawn(), script, Style::Trace);
    trace.rsplit("> ").next().unwrap().lines().skip(1).map(String::from).collect()
}

#[test]
fn a_message_from_the_initial_enter_arrives_once_after_every_region_is_entered() {
    let machine = r#"{
        messages = { "ready" },
        states = { Body = { parallel = true, states = {
            Legs = {},
            Arms = { transitions = { { on = "ready", action = "wave" } } },
        } } },
    }"#;
    let entered = ["enter Body", "enter Legs", "enter Arms"];
    let heard = ["message Arms ready", "message Legs ready", "message Body ready", "action wave"];
    let callbacks = last_callbacks(machine, "on enter Body: send ready\nexpect Legs Arms");
    assert_eq!(callbacks, [&entered[..], &heard].concat());
}

#[test]
fn the_rest_of_a_callback_runs_before_the_state_it_asked_for_is_entered() {
    let callbacks = Callbacks::<Errand, Vec<&str>>::new()
        .on_update(State::Idle, |log, cx, _| {
            cx.go_to(State::GoTo);
            log.push(if cx.is_in(State::Idle) {
                "the rest, in Idle"
            } else {
                "the rest, too late"
            });
        })
        .on_exit(State::Idle, |log, _| log.push("exit Idle"))
        .on_enter(State::GoTo, |log, _| log.push("enter GoTo"));
    let mut log = Vec::new();
    Errand::default().update(0.1, &mut callbacks.with(&mut log));
    assert_eq!(log, ["the rest, in Idle", "exit Idle", "enter GoTo"]);
}

const NESTED: &str = r#"{
    messages = { "leave", "plain", "shallow", "deep" },
    anyState = { { on = "leave", to = "Away" } },
    states = {
        Top = {
            transitions = { { on = "deep", to = "Top", history = "deep" } },
            states = { First = {}, Middle = { states = { Initial = {}, Other = {} } } },
        },
        Away = { transitions = {
            { on = "plain", to = "Middle" },
            { on = "shallow", to = "Top", history = "shallow" },
            { on = "deep", to = "Top", history = "deep" },
        } },
    },
}"#;

#[test]
fn a_third_level_restarts_from_its_initial_child_unless_deep_history_is_asked_for() {
    for (message, leaf) in [("plain", "Initial"), ("shallow", "Initial"), ("deep", "Other")] {
        let callbacks = last_callbacks(NESTED, &format!("goto Other\nsend leave\nsend {message}"));
        let expected = ["exit Away", "enter Top", "enter Middle", &format!("enter {leaf}")];
        assert_eq!(callbacks[1..], expected, "{message}");
    }
}

#[test]
fn history_is_right_on_a_states_first_transition_to_itself() {
    let callbacks = last_callbacks(NESTED, "goto Other\nsend deep");
    let exits = ["exit Other", "exit Middle", "exit Top"];
    assert_eq!(callbacks[3..], [exits, ["enter Top", "enter Middle", "enter Other"]].concat());
}

#[test]
fn go_to_pushed_on_go_to_gets_its_own_target_and_timer_back() {
    let mut machine = Errand::default();
    let task = |machine: &Errand| (machine.state(), *machine.value(), machine.time_in_state());
    machine.push(State::GoTo, 7, &mut ()).unwrap();
    machine.update(0.5, &mut ());
    machine.push(State::GoTo, 9, &mut ()).unwrap();
    machine.update(2.0, &mut ());
    assert_eq!(task(&machine), (State::GoTo, 9, 2.0));
    machine.pop(&mut ());
    assert_eq!(task(&machine), (State::GoTo, 7, 0.5));
}

#[test]
fn a_rejected_message_leaves_state_value_and_timer_alone() {
    let (mut machine, mut calls) = (Errand::default(), Recorder::default());
    machine.set(errand::ARRIVED, true);
    machine.go_to_with(State::Fight, 7, &mut ());
    machine.update(0.5, &mut ());
    let before = machine.clone();
    for rejected in [Message::Attack, Message::Hit { damage: 10.0, source: 1 }] {
        assert!(!machine.send(rejected, &mut calls));
        assert_eq!(calls.take(), ["message Swing", "message Fight"]);
        assert_eq!((machine.state(), *machine.value()), (State::Swing, 7));
        assert_eq!(machine.time_in_state(), 0.5);
        assert_eq!(machine, before);
    }
}
