//! Waits end on the right tick, whatever the rate.

use std::time::Duration;

use fsm_core::prelude::*;
use fsm_tests::Recorder;
use fsm_tests::cases::Case;

fsm_core::include_fsm!(mod timer = "machines/timer.fsm");

/// The number of updates until the machine is in `done`, if that comes within 5,000.
fn ticks<M: StateMachine>(mut machine: M, dt: impl Into<Dt>, done: M::State) -> Option<u32> {
    fsm_tests::mute();
    let dt = dt.into();
    (1..=5000).find(|_| {
        machine.update(dt, &mut ());
        machine.state() == done
    })
}

fn waiting(seconds: f32, message: Option<timer::Message>) -> timer::Machine {
    let mut machine = timer::Machine::new();
    machine.set(timer::WAIT, seconds);
    machine.set(timer::HOLDING, true);
    if let Some(message) = message {
        assert!(machine.send(message, &mut ()));
    }
    machine
}

/// `ticks_at` is given each rate's `dt`, and must answer with the first tick at or after the wait.
fn assert_at_every_rate(milliseconds: u32, ticks_at: impl Fn(f32) -> Option<u32>) {
    for rate in 10..=1000_u16 {
        let expected = (milliseconds * u32::from(rate)).div_ceil(1000);
        assert_eq!(ticks_at(1.0 / f32::from(rate)), Some(expected), "{milliseconds} ms, {rate} Hz");
    }
}

#[test]
fn a_wait_in_the_file_ends_on_the_right_tick() {
    let machine = waiting(0.0, Some(timer::Message::Fixed));
    assert_at_every_rate(2000, |dt| ticks(machine.clone(), dt, timer::State::Done));
}

#[test]
fn waits_from_a_parameter_end_on_the_right_tick() {
    for (seconds, milliseconds) in [(0.1, 100), (0.3, 300)] {
        for message in [None, Some(timer::Message::Hold)] {
            let ticks_at = |dt| ticks(waiting(seconds, message), dt, timer::State::Done);
            assert_at_every_rate(milliseconds, ticks_at);
        }
    }
}

#[test]
fn a_loaded_wait_ends_on_the_right_tick() {
    let definition = Case("machines/timer.fsm").load();
    let mut machine = definition.spawn();
    machine.set(definition.parameter("wait").unwrap(), 0.7);
    assert_at_every_rate(700, |dt| ticks(machine.clone(), dt, definition.state("Done").unwrap()));
}

#[test]
fn a_duration_is_as_good_as_seconds() {
    let dt = Duration::from_secs(1) / 60;
    assert_eq!(ticks(waiting(2.0, None), dt, timer::State::Done), Some(120));
}

#[test]
fn a_negative_or_nan_wait_is_zero_and_an_infinite_one_never_ends() {
    let ticks_for = |wait| ticks(waiting(wait, None), Duration::MAX, timer::State::Done);
    assert_eq!([-1.0, f32::NAN, f32::INFINITY].map(ticks_for), [Some(1), Some(1), None]);
}

#[test]
fn the_clock_still_runs_after_years_and_then_saturates() {
    let mut machine = waiting(f32::INFINITY, None);
    let (decade, tick) = (Duration::from_hours(10 * 365 * 24), Duration::from_millis(1));
    machine.update(decade, &mut ());
    machine.update(tick, &mut ());
    assert_eq!(machine.time_in(timer::State::Timed), Some(decade + tick));
    machine.update(f32::MAX, &mut ());
    assert_eq!(machine.time_in(timer::State::Timed), Some(Duration::from_nanos(u64::MAX)));
}

#[test]
fn a_bad_dt_is_a_fault_and_counts_as_zero() {
    for dt in [-0.1, f32::NAN, f32::INFINITY] {
        let (mut machine, mut calls) = (waiting(1.0, None), Recorder::default());
        machine.update(dt, &mut calls);
        assert_eq!(calls.take(), ["enter Timed", "fault bad-time", "update Timed"]);
        assert_eq!(machine.time_in_state(), 0.0);
    }
}
