//! No event is lost by default: the corners that `cases/rules` leaves out.

use fsm_cli::runner::Style;
use fsm_core::prelude::*;
use fsm_tests::cases::Case;
use fsm_tests::cases::by_macro::{boss, pool};
use fsm_tests::{assert_mentions, load, run};

#[track_caller]
fn changes(machine: &str, commands: &str) -> String {
    run(load(machine).spawn(), &commands.replace("; ", "\n"), Style::Changes)
}

const ALARM: &str = include_str!("../../cases/rules/alarm.fsm");

#[test]
fn why_knows_of_further_rounds() {
    let printed = changes(ALARM, "update 0; update 1; update 0.99; trigger alarm; why");
    assert_mentions(&printed, &["Calm -> Search (transition: alarm): would fire"]);
    let eager = ALARM.replace("minimumTimeInState = 1", "conditions = 'not isIn(Search)'");
    let printed = changes(&eager, "start; trigger alarm; why");
    assert_mentions(&printed, &["Calm -> Search (transition: alarm): would fire"]);
    assert_eq!(printed.lines().count(), 2, "looking changes nothing: {printed}");
}

#[test]
fn a_trigger_that_a_child_used_does_not_fire_its_parent_too() {
    let used = ALARM.replace("minimumTimeInState = 1", "conditions = 'alarm'");
    let printed = changes(&used, "start; trigger alarm; why; update 0; update 0; expect Wait");
    assert_mentions(&printed, &["Calm -> Search (transition: alarm): outranked by Walk -> Wait"]);
}

#[test]
fn a_trigger_that_a_callback_sets_waits_for_the_next_update() {
    changes(ALARM, "on exit Walk: trigger alarm; update 1; expect Wait; update 0; expect Search");
}

#[test]
fn a_state_that_is_not_interruptible_keeps_outsiders_from_its_children_too() {
    let machine = r#"{
        messages = { "inside", "pause", "forced" },
        anyState = {
            { on = "inside", to = "Second" },
            { on = "pause", push = "Away" },
            { on = "forced", push = "Away", force = true },
        },
        states = { Swing = { interruptible = false, states = { First = {}, Second = {} } }, Away = {} },
    }"#;
    changes(machine, "send inside; send pause; expect First; send forced; expect Away");
    changes(machine, "send forced; send inside; expect Second");
    changes(machine, "goto Second; expect Second");
}

#[test]
fn a_paused_end_still_switches_any_state_off() {
    let machine = r#"{
        stackDepth = 2,
        parameters = { scared = "bool" },
        anyState = { { to = "Flee", conditions = "scared", force = true } },
        states = { Idle = {}, Flee = {}, Dead = { final = true } },
    }"#;
    let printed =
        changes(machine, "goto Dead; push Idle; set scared true; update 1; why; expect Idle");
    assert_mentions(&printed, &["passed over, since the machine has ended in Dead"]);
}

#[test]
fn a_line_names_every_leaf_left_and_entered() {
    let script = "set grounded false\nupdate 0\nsend strike\ngoto Stunned\nupdate 1";
    let expected = "boss: Walk -> Fly (transition: not grounded)
boss: Ready -> Slam (transition: on strike and isIn(Fly))
boss: Fly + Slam -> Stunned (transition: requested)
boss: Stunned -> Fly + Slam (transition: 1 s in state)
";
    assert_eq!(run(boss::Machine::new(), script, Style::Changes), expected);
    assert_eq!(run(Case("cases/boss.fsm").load().spawn(), script, Style::Changes), expected);
}

#[test]
fn an_agent_that_is_reset_equals_a_new_one() {
    let mut used = pool::Machine::new();
    used.set(pool::HEALTH, 0);
    used.update(1.0, &mut ());
    used.trigger(pool::KILLED);
    used.reset(&mut ());
    assert_eq!(used, pool::Machine::new());

    used.set(pool::HEALTH, 3);
    used.trigger(pool::KILLED);
    used.stop(&mut ());
    assert_eq!((used.get(pool::HEALTH), used.is_triggered(pool::KILLED)), (3, false));
}

#[test]
fn seconds_may_be_an_f64() {
    let mut machine = pool::Machine::new();
    machine.update(1_000.000_000_001_f64, &mut ());
    assert_eq!(machine.time_in(pool::State::Walk).unwrap().as_nanos(), 1_000_000_000_001);
    for bad in [-1e-300, f64::NAN, f64::INFINITY] {
        let mut calls = fsm_tests::Recorder::default();
        machine.update(bad, &mut calls);
        assert!(calls.take().contains(&"fault bad-time".into()), "{bad}");
    }
}
