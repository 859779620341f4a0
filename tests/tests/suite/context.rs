//! What a callback can see and do.

use fsm_core::Effect;
use fsm_core::prelude::*;

use crate::Errand;
use crate::errand::{self, Action, Message, State};

type Hooks = Callbacks<Errand, Vec<String>>;

fn logged(table: &Hooks, act: impl FnOnce(&mut dyn Behavior<Errand>)) -> Vec<String> {
    let mut log = Vec::new();
    act(&mut table.with(&mut log));
    log
}

fn fighting() -> Errand {
    let mut machine = Errand::default();
    machine.set(errand::ARRIVED, true);
    machine.go_to_with(State::Fight, 7, &mut ());
    machine.update(0.5, &mut ());
    machine
}

#[test]
fn every_callback_that_a_message_causes_can_read_it_and_the_transition() {
    const HIT: Message = Message::Hit { damage: 11.0, source: u64::MAX };
    let note = |log: &mut Vec<String>, cx: &mut Context<'_, Errand>| {
        let change = cx.change().unwrap();
        assert_eq!(cx.message(), Some(&HIT));
        assert_eq!((change.from(), change.to()), (State::Swing, State::Idle));
        assert_eq!(change.effect(), Effect::To);
        assert_eq!(change.transition().unwrap().owner().unwrap().handle(), State::Fight);
        let active: Vec<_> = cx.active().collect();
        log.push(format!("{} {active:?} {}", cx.state(), cx.time_in_state()));
    };
    let table = Hooks::new()
        .on_exit(State::Swing, note)
        .on_exit(State::Fight, note)
        .on_action(Action::DropLoot, note)
        .on_enter(State::Idle, note);
    assert_eq!(
        logged(&table, |game| assert!(fighting().send(HIT, game))),
        ["Swing [Fight, Swing] 0.5", "Fight [Fight] 0.5", "Swing [] 0", "Idle [Idle] 0"]
    );
}

#[test]
fn an_update_has_no_cause_and_a_request_has_no_transition() {
    let table = Hooks::new()
        .on_update(State::Idle, |log, cx, dt| {
            log.push(format!("{dt} {:?} {:?}", cx.message(), cx.change()));
            cx.push(State::GoTo, 1);
        })
        .on_pause(State::Idle, |log, cx| {
            let change = cx.change().unwrap();
            log.push(format!("{change} {:?}", change.transition()));
        });
    assert_eq!(
        logged(&table, |game| Errand::default().update(0.25, game)),
        ["0.25 None None", "Idle -> GoTo (push: requested) None"]
    );
}

#[test]
fn a_parameter_set_in_the_message_callback_decides_that_messages_transition() {
    let table = Hooks::new()
        .on_message(State::Swing, |_, _, cx| cx.set(errand::LOOT, cx.get(errand::LOOT) - 2));
    let mut machine = fighting();
    logged(&table, |game| assert!(!machine.send(Message::Hit { damage: 99.0, source: 0 }, game)));
    assert_eq!((machine.state(), machine.get(errand::LOOT)), (State::Swing, 0));
}

#[test]
fn a_trigger_set_after_the_round_is_kept_for_the_next_update() {
    let table = Hooks::new().on_update(State::Swing, |_, cx, _| cx.trigger(errand::STARTLED));
    let mut machine = fighting();
    logged(&table, |game| machine.update(0.1, game));
    assert_eq!(machine.state(), State::Swing);
    machine.update(0.1, &mut ());
    assert_eq!(machine.state(), State::Idle);
}

#[test]
fn a_task_can_hand_a_result_to_the_frame_below() {
    let table = Hooks::new()
        .on_exit(State::GoTo, |log, cx| {
            *cx.value_mut() += 1;
            *cx.value_below_mut(1).unwrap() += *cx.value();
            let values: Vec<_> = cx.stack().map(|frame| *frame.value()).collect();
            log.push(format!("{} {values:?} {:?}", cx.depth(), cx.value_below(2)));
        })
        .on_resume(State::Fight, |log, cx| log.push(cx.value().to_string()));
    let mut machine = fighting();
    machine.push(State::GoTo, 20, &mut ()).unwrap();
    assert_eq!(logged(&table, |game| machine.pop(game)), ["2 [28, 21] None", "28"]);
}

#[test]
fn requests_run_first_in_first_out_with_their_values() {
    let note = |log: &mut Vec<String>, cx: &mut Context<'_, Errand>| {
        log.push(format!("{} {} at {}", cx.state(), cx.value(), cx.depth()));
    };
    let table = Hooks::new()
        .on_update(State::Idle, |_, cx, _| {
            cx.send(Message::Attack);
            cx.push(State::GoTo, 1);
            cx.go_to_with(State::GoTo, 2);
            cx.pop();
            cx.clear_to(State::Fight, 3);
        })
        .on_enter(State::Fight, note)
        .on_resume(State::Fight, note)
        .on_enter(State::GoTo, note);
    assert_eq!(
        logged(&table, |game| Errand::default().update(0.1, game)),
        ["Fight 0 at 1", "GoTo 1 at 2", "GoTo 2 at 2", "Fight 0 at 1", "Fight 3 at 1"]
    );
}

#[test]
fn each_call_accepts_64_requests_and_reports_a_runaway_once() {
    let table = Hooks::new()
        .on_enter(State::GoTo, |log, cx| {
            log.push("enter".into());
            cx.go_to(State::GoTo);
        })
        .on_fault(|log, fault, _| log.push(fault.name().into()));
    let mut machine = Errand::default();
    for _ in 0..2 {
        let log = logged(&table, |game| machine.go_to(State::GoTo, game));
        assert_eq!(log, [vec!["enter"; 1 + 64], vec!["runaway"]].concat());
    }
}

#[test]
fn an_update_that_starts_a_flat_machine_shares_the_64_with_the_start() {
    use fsm_tests::cases::by_macro::guard::{self, Machine, State};

    // With and without a transition between the start and the `update` callback.
    for (sees, last) in [(false, State::Patrol), (true, State::Chase)] {
        for (first, refused) in [(63, 0), (64, 1)] {
            let table = Callbacks::<Machine, (usize, usize)>::new()
                .on_enter(State::Patrol, move |(asked, _), cx| {
                    if *asked < first {
                        *asked += 1;
                        cx.go_to(State::Patrol);
                    }
                })
                .on_update(last, |_, cx, _| cx.go_to(State::Flee))
                .on_fault(|(_, faults), _, _| *faults += 1);
            let (mut machine, mut counts) = (Machine::new(), (0, 0));
            machine.set(guard::CAN_SEE_PLAYER, sees);
            machine.update(0.1, &mut table.with(&mut counts));
            assert_eq!(counts, (first, refused));
            assert_eq!(machine.state(), if refused == 0 { State::Flee } else { last });
        }
    }
}

#[test]
fn requests_from_the_exits_of_stop_are_dropped() {
    let table = Hooks::new().on_exit(State::Swing, |_, cx| cx.push(State::GoTo, 1));
    let mut machine = fighting();
    logged(&table, |game| machine.stop(game));
    assert!(!machine.is_started());
    machine.start(&mut ());
    assert_eq!((machine.state(), machine.depth()), (State::Idle, 1));
}
