//! The generator's state survives reloads and other programs' JSON, and differs between launches.

use std::process::Command;

use fsm_core::{Crowd, Snapshot, StateMachine};
use fsm_tests::load;
use serde_json::Value;

use super::{apply_patch, play};

const PLAIN: &str = "{ states = { A = {} } }";
const DRAWING: &str = "{ states = { A = {}, B = { duration = 'random(1, 2)' } } }";

#[test]
fn the_game_s_seed_waits_for_a_reload_that_adds_the_first_draw() {
    for commands in ["seed 7", "seed 7; start", "seed 7; start; reset"] {
        let mut machine = play(PLAIN, commands);
        let mut crowd: Crowd<_> = [machine.clone()].into_iter().collect();
        for text in [DRAWING, PLAIN, DRAWING] {
            apply_patch(&mut machine, text);
            crowd.reload_like(&machine);
        }
        assert_eq!([machine.seed(), crowd.machine(0).seed()], [Some(7); 2], "{commands}");
    }
}

/// As JavaScript does, which has only `f64`.
fn round_numbers(value: &mut Value) {
    match value {
        #[expect(clippy::cast_sign_loss, reason = "it was a u64")]
        Value::Number(number) if number.is_u64() => {
            *number = (number.as_f64().unwrap() as u64).into();
        }
        Value::Array(items) => items.iter_mut().for_each(round_numbers),
        Value::Object(entries) => entries.values_mut().for_each(round_numbers),
        _ => {}
    }
}

#[test]
fn a_json_save_survives_javascript() {
    let text =
        "{ parameters = { foe = 'id' }, states = { A = {}, B = { duration = 'random(1, 2)' } } }";
    let odd = (1_u64 << 53) + 1;
    let snapshot = play(text, &format!("seed {odd}; set foe {odd}; update {odd}ns")).snapshot();
    let mut json = serde_json::to_value(&snapshot).unwrap();
    round_numbers(&mut json);
    assert_eq!(serde_json::from_value::<Snapshot>(json).unwrap(), snapshot);
}

#[test]
#[ignore = "the next test runs it in a process of its own"]
fn print_the_first_seed() {
    let mut machine = load(DRAWING).spawn();
    machine.start(&mut ());
    println!("\nseed={}", machine.seed().unwrap());
}

#[test]
fn two_launches_of_an_unseeded_game_draw_differently() {
    let launch = || {
        let arguments = ["--ignored", "--nocapture", "print_the_first_seed"];
        let output =
            Command::new(std::env::current_exe().unwrap()).args(arguments).output().unwrap();
        let printed = String::from_utf8(output.stdout).unwrap();
        printed.lines().find(|line| line.starts_with("seed=")).unwrap().to_owned()
    };
    assert_ne!(launch(), launch());
}
