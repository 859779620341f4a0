//! Frames and their values.

use std::sync::Arc;

use fsm_core::prelude::*;
use fsm_tests::Recorder;

use crate::errand::{self, State};
use crate::{ERRAND, Errand};

fn frames(machine: &Errand) -> Vec<(State, u32)> {
    machine.stack().map(|frame| (frame.state(), *frame.value())).collect()
}

/// `Idle` with 1, under `Fight` with 2, under `GoTo` with 3.
fn full() -> Errand {
    let mut machine = Errand::default();
    *machine.value_mut() = 1;
    machine.push(State::Fight, 2, &mut ()).unwrap();
    machine.push(State::GoTo, 3, &mut ()).unwrap();
    machine
}

#[test]
fn the_whole_stack_can_be_read() {
    let mut machine = full();
    machine.update(0.5, &mut ());
    assert_eq!(frames(&machine), [(State::Idle, 1), (State::Swing, 2), (State::GoTo, 3)]);
    let times: Vec<_> = machine.stack().map(|frame| frame.time_in_state()).collect();
    assert_eq!(times, [0.0, 0.0, 0.5]);
    let fighting = machine.stack().map(|frame| frame.time_in(State::Fight));
    assert!(fighting.eq([None, Some(std::time::Duration::ZERO), None]));
    assert!(machine.stack().nth(1).unwrap().states().eq([State::Fight, State::Swing]));
    assert!(!machine.is_in(State::Fight) && machine.time_in(State::Fight).is_none());
}

#[test]
fn a_push_in_the_file_clones_the_value_below() {
    let mut machine = Errand::default();
    machine.go_to_with(State::Fight, 7, &mut ());
    machine.update(0.1, &mut ());
    assert_eq!(frames(&machine), [(State::Swing, 7), (State::GoTo, 7)]);
}

#[test]
fn go_to_keeps_the_value_and_go_to_with_replaces_it_after_the_exits() {
    let callbacks = Callbacks::<Errand, Vec<u32>>::new()
        .on_exit(State::Idle, |seen, cx| seen.push(*cx.value()))
        .on_enter(State::GoTo, |seen, cx| seen.push(*cx.value()));
    let (mut machine, mut seen) = (full(), Vec::new());
    machine.go_to(State::Idle, &mut ());
    machine.go_to_with(State::GoTo, 8, &mut callbacks.with(&mut seen));
    assert_eq!(seen, [3, 8]);
    assert_eq!(frames(&machine), [(State::Idle, 1), (State::Swing, 2), (State::GoTo, 8)]);
}

#[test]
fn clear_to_exits_every_frame_without_resuming() {
    let (mut machine, mut calls) = (full(), Recorder::default());
    machine.clear_to(State::GoTo, 9, &mut calls);
    assert_eq!(calls.take(), ["exit GoTo", "exit Swing", "exit Fight", "exit Idle", "enter GoTo"]);
    assert_eq!(frames(&machine), [(State::GoTo, 9)]);
}

#[test]
fn the_value_is_reset_by_a_clear_without_one_and_by_popping_the_last_frame() {
    let [mut from_code, mut from_file, mut popped] = [full(), full(), full()];
    from_code.clear(&mut ());
    from_file.trigger(errand::STARTLED);
    from_file.update(0.1, &mut ());
    (0..3).for_each(|_| popped.pop(&mut ()));
    for machine in [from_code, from_file, popped] {
        assert_eq!(frames(&machine), [(State::Idle, 0)]);
    }
}

#[test]
fn a_refused_push_is_returned_and_reported_and_changes_nothing() {
    for (state, fault) in [(State::Idle, Fault::StackFull), (State::Swing, Fault::NotTopLevel)] {
        let (mut machine, mut calls) = (full(), Recorder::default());
        assert_eq!(machine.push(state, 4, &mut calls), Err(fault));
        assert_eq!(calls.take(), [format!("fault {}", fault.name())]);
        assert_eq!(machine, full());
    }
    assert!(Fault::StackFull.to_string().contains("stackDepth"));
}

#[test]
fn stop_exits_every_frame_and_keeps_only_the_parameters() {
    let (mut machine, mut calls) = (full(), Recorder::default());
    machine.set(errand::LOOT, 5);
    machine.update(0.5, &mut ());
    machine.stop(&mut calls);
    assert_eq!(calls.take(), ["exit GoTo", "exit Swing", "exit Fight", "exit Idle"]);

    let mut fresh = Errand::default();
    fresh.set(errand::LOOT, 5);
    assert_eq!(machine, fresh);
    machine.stop(&mut calls);
    machine.update(0.1, &mut calls);
    assert_eq!(calls.take(), ["enter Idle", "update Idle"]);
}

#[test]
fn a_value_is_dropped_with_its_frame() {
    fn check<M: StateMachine<Value = Arc<u8>>>(mut machine: M, state: M::State) {
        let target = Arc::new(1);
        machine.push(state, target.clone(), &mut ()).unwrap();
        machine.push(state, target.clone(), &mut ()).unwrap();
        machine.pop(&mut ());
        assert_eq!(Arc::strong_count(&target), 2);
        machine.clear(&mut ());
        assert_eq!(Arc::strong_count(&target), 1);
    }
    check(errand::Machine::default(), State::GoTo);
    let definition = ERRAND.load();
    check(definition.spawn_carrying(), definition.state("GoTo").unwrap());
}
