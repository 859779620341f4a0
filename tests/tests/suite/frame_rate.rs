//! Loops, cooldowns and timers keep their rates at any frame rate, or the file gets a warning.

use std::fmt::Write;

use fastrand::Rng;
use fsm_cli::runner::Style;
use fsm_core::prelude::*;
use fsm_core::{Definition, LoadedMachine, Recorded};
use fsm_lang::Code;
use fsm_tests::{load, run};

const RUN_SECONDS: u16 = 30;

/// A machine that reports one action every `period` seconds.
struct Loop {
    text: String,
    period: f64,
}

/// All times are multiplied by `scale`.
fn generate_loop(seed: u64, scale: f64) -> Loop {
    let mut rng = Rng::with_seed(seed);
    let shape = rng.u8(..8);
    let mut draw_seconds = |allows_zero: bool| {
        let milliseconds = match rng.u8(..6) {
            0 if allows_zero => 0,
            0 | 1 => rng.u32(1..50),
            _ => rng.u32(50..400),
        };
        f64::from(milliseconds) / 1000.0 * scale
    };
    let mut period = draw_seconds(false);
    let timer = format!("conditions = 'wait == 0', set = {{ wait = {period} }}, action = 'cycle'");
    let keys = match shape {
        0 => format!("reactions = {{ {{ cooldown = {period}, action = 'cycle' }} }}"),
        1 => format!("reactions = {{ {{ {timer} }} }}"),
        2 => {
            format!("transitions = {{ {{ to = 'Main', cooldown = {period}, action = 'cycle' }} }}")
        }
        3 => format!("transitions = {{ {{ choose = {{ {{ to = 'Main', {timer} }} }} }} }}"),
        _ => {
            let mut states = format!("S0 = {{ duration = {period}, next = 'S1' }},");
            let last = 1 + seed % 4;
            for index in 1..=last {
                let (seconds, is_last) = (draw_seconds(true), index == last);
                let body = match (seed + index) % 3 {
                    0 => format!("duration = {seconds}"),
                    1 => format!(
                        "states = {{ End{index} = {{ duration = {seconds}, final = true }} }}"
                    ),
                    _ => format!(
                        "states = {{ Work{index} = {{ duration = {seconds}, next = 'End{index}' }}, \
                         End{index} = {{ final = true }} }}"
                    ),
                };
                let exit = if is_last {
                    "transitions = { { to = 'S0', whenDone = true, action = 'cycle' } }".into()
                } else {
                    format!("next = 'S{}'", index + 1)
                };
                write!(states, "S{index} = {{ {body}, {exit} }},").unwrap();
                period += seconds;
            }
            if shape == 4 {
                format!(
                    "parallel = true, states = {{ Other = {{}}, Ring = {{ states = {{ {states} }} }} }}"
                )
            } else {
                format!("states = {{ {states} }}")
            }
        }
    };
    Loop {
        text: format!(
            "{{ parameters = {{ wait = 'timer' }}, states = {{ Main = {{ {keys} }} }} }}"
        ),
        period,
    }
}

fn has_warning(definition: &Definition) -> bool {
    definition.warnings().report().diagnostics.iter().any(|it| it.code == Code::FrameRate)
}

struct CycleCount(u32);

impl Behavior<LoadedMachine> for CycleCount {
    fn action(&mut self, _: fsm_core::ActionHandle, _: &mut Context<'_, LoadedMachine>) {
        self.0 += 1;
    }
}

fn count_cycles(definition: &Definition, rate: u16) -> f64 {
    let (mut machine, mut cycles) = (definition.spawn(), CycleCount(0));
    (0..RUN_SECONDS * rate).for_each(|_| machine.update(1.0 / f32::from(rate), &mut cycles));
    cycles.0.into()
}

#[test]
fn random_loops_without_a_warning_have_one_rate_at_20_30_60_and_144_hz() {
    fsm_tests::mute();
    let (mut checked_counts, mut warned_count, mut slowed_count) = ([0; 4], 0, 0);
    for seed in 0..300 {
        let Loop { text, period } = generate_loop(seed, 1.0);
        let (definition, expected) = (load(&text), f64::from(RUN_SECONDS) / period);
        let keeps_rate = |rate| (count_cycles(&definition, rate) - expected).abs() < 1.5;
        if has_warning(&definition) {
            warned_count += 1;
            slowed_count += usize::from(!keeps_rate(30));
            continue;
        }
        // The warning is for 30 Hz. 20 Hz is to this machine what 30 is to one two thirds as long.
        let is_too_short_for_20 = has_warning(&load(&generate_loop(seed, 2.0 / 3.0).text));
        for (rate, count) in [20, 30, 60, 144].into_iter().zip(&mut checked_counts) {
            if rate > 20 || !is_too_short_for_20 {
                assert!(keeps_rate(rate), "seed {seed}, {rate} Hz, {expected} cycles: {text}");
                *count += 1;
            }
        }
    }
    assert!(checked_counts.iter().all(|&count| count > 200), "{checked_counts:?}");
    assert!(
        slowed_count > 20 && slowed_count * 10 >= warned_count * 8,
        "{slowed_count} of {warned_count}"
    );
}

#[test]
fn the_warning_is_only_for_a_loop_that_can_run_and_is_too_short() {
    let ring = |first: &str, second: &str| format!("A = {{ {first} }}, B = {{ {second} }}");
    let exit_to = |target: &str, condition: &str| {
        format!(
            "duration = 0, transitions = {{ {{ to = '{target}', whenDone = true, conditions = '{condition}' }} }}"
        )
    };
    for (states, expected) in [
        ("A = { duration = 0.02, next = 'A' }".into(), true),
        ("A = { duration = 0.0333, next = 'A' }".into(), false),
        ("A = { duration = 0.02, next = 'A', allow = 'frame-rate' }".into(), false),
        ("A = { duration = 'short', next = 'A' }".into(), true),
        ("A = { reactions = { { cooldown = 'short', action = 'fire' } } }".into(), true),
        (
            "A = { reactions = { { cooldown = 0.02, conditions = 't', action = 'fire' } } }".into(),
            false,
        ),
        (ring("duration = 0.01, next = 'B'", "duration = 0.1, next = 'A'"), false),
        (ring("duration = 0.01, next = 'B'", "duration = 0.04, next = 'A'"), true),
        (ring(&exit_to("B", "b"), &exit_to("A", "b")), true),
        (ring(&exit_to("B", "b"), &exit_to("A", "not b")), false),
        ("A = { duration = 0.01, next = 'A', states = { X = {} } }".into(), true),
        ("A = { parallel = true, next = 'A', states = { X = { duration = 0.01 }, Y = { duration = 0.02 } } }".into(), true),
        ("A = { parallel = true, next = 'A', states = { X = { duration = 0.01 }, Y = { duration = 1 } } }".into(), false),
        (ring("duration = 0.01, transitions = { { whenDone = true, choose = { { to = 'A' }, { to = 'B' } } } }", "duration = 0.01, next = 'A'"), true),
        ("A = { anyState = { { to = 'X', reenter = true, cooldown = 0.01 } }, states = { X = {} } }".into(), true),
        ("A = { reactions = { { conditions = 'wait == 0', set = { wait = 'varied' } } } }".into(), true),
        ("A = { reactions = { { conditions = 'n > 0', cooldown = 0.01, set = { n = 'n - 1' } } } }".into(), true),
        ("A = { reactions = { { conditions = 'n > 0', cooldown = 0.01, set = { n = 0 } } } }".into(), false),
        ("A = { duration = 0.01, transitions = { { to = 'A', whenDone = true, conditions = 'wait == 0', set = { wait = 1 } } } }".into(), false),
        (ring(&exit_to("B", "b"), "duration = 0, next = 'A', setOnEnter = { b = false }"), false),
        (ring("duration = 0.01, next = 'A', transitions = { { to = 'B', minimumTimeInState = 0.001 } }", ""), false),
    ] {
        let declarations =
            "settings = { short = 0.01, varied = 1 }, variants = { Fast = { varied = 0.01 } },
            parameters = { b = 'bool', t = 'trigger', n = 'int', wait = 'timer' }";
        let definition = load(&format!("{{ {declarations}, states = {{ {states} }} }}"));
        assert_eq!(has_warning(&definition), expected, "{states}");
    }
}

const GUN: &str = "{
    parameters = { wait = 'timer' },
    messages = { 'fire', 'jam' },
    reactions = {
        { on = 'fire', conditions = 'wait == 0', set = { wait = 1 } },
        { on = 'jam', set = { wait = 1 } },
    },
    states = { Idle = {} },
}";

#[test]
fn only_a_rule_that_names_the_timer_subtracts_its_excess_and_only_once() {
    for (commands, expected) in [
        ("send fire", 0.75),
        ("send jam", 1.0),
        ("set wait 0; send fire", 1.0),
        ("update 0; send fire", 1.0),
        ("stop; send fire", 1.0),
        ("send fire; set wait 0; send fire", 1.0),
        ("send fire; update 1.75; send fire", 1.0),
    ] {
        let script = format!("send fire; update 1.25; {commands}; assert wait == {expected}");
        run(load(GUN).spawn(), &script.replace("; ", "\n"), Style::Changes);
    }
}

#[test]
fn a_recording_repeats_a_write_that_only_drops_an_excess() {
    let definition = load(GUN);
    let (wait, fire) = (definition.parameter("wait").unwrap(), definition.message("fire").unwrap());
    let mut machine = Recorded::new(definition.spawn());
    machine.send(fire, &mut ());
    machine.update(1.25, &mut ());
    machine.set(wait, 0.0_f32);
    machine.send(fire, &mut ());
    run(definition.spawn(), &(machine.script() + "assert wait == 1"), Style::Changes);
}

#[test]
fn when_done_carries_at_most_three_updates_and_nothing_after_waiting_through_a_pause() {
    let definition = load(
        "{ stackDepth = 2, parameters = { ready = 'bool', length = { type = 'float', default = 9 } }, states = {
            A = { duration = 1, transitions = { { to = 'B', whenDone = true, conditions = 'ready' } } },
            B = {},
            C = { duration = 0, next = 'D' }, D = { duration = 0, next = 'E' },
            E = { duration = 0, next = 'F' }, F = { duration = 0, next = 'B' },
        } }",
    );
    for script in [
        "set ready true; update 0.75; update 0.5; assert timeIn(B) == 0.25",
        "update 1.25; push B; update 1; pop; set ready true; update 0.5; assert isIn(B) and timeIn(B) == 0",
        "update 1.25; goto A; set ready true; update 1.5; assert timeIn(B) == 0.5",
        "goto C; update 0.25 4; assert timeIn(B) == 0.75",
    ] {
        run(definition.spawn(), &script.replace("; ", "\n"), Style::Changes);
    }
}
