//! Random machines do in a crowd what they do alone.

use std::collections::BTreeSet;
use std::panic;

use fsm_tests::cases::Case;
use fsm_tests::load;
use fsm_tests::random::{self, Features};

use crate::SIZES;
use crate::twins::Twins;

/// Small crowds are quick, so most machines get one.
const SEEDS: u64 = 60;
const SMALL: usize = 24;

fn check(features: Features, also_expected: &[&str]) {
    let mut seen = BTreeSet::new();
    let sizes = SIZES.into_iter().flat_map(|size| [size; 2]).chain(std::iter::repeat(SMALL));
    for (seed, size) in (0..SEEDS).zip(sizes) {
        let text = random::machine(seed, features);
        let outcome = panic::catch_unwind(|| {
            let mut twins = Twins::new(load(&text).spawn_carrying(), size, seed);
            twins.play(if size > SMALL { 10 } else { 25 });
            twins.play_for_ages();
            twins.seen
        });
        seen.extend(outcome.unwrap_or_else(|_| panic!("seed {seed}, {size} agents:\n{text}")));
    }
    let usual = ["enter", "exit", "update", "action", "changed", "bad-time", "runaway"];
    for callback in usual.iter().chain(also_expected) {
        assert!(seen.contains(callback), "no run reached `{callback}`");
    }
}

#[test]
fn flat_machines() {
    check(Features::FLAT, &["stack-full"]);
}

#[test]
fn flat_machines_with_messages() {
    check(Features { messages: true, ..Features::FLAT }, &["message"]);
}

#[test]
fn stack_machines() {
    check(Features { stack: true, ..Features::FLAT }, &["pause", "resume"]);
}

#[test]
fn machines_with_everything() {
    check(Features::ALL, &["message", "pause", "resume", "not-top-level"]);
}

#[test]
fn machines_with_behaviour() {
    check(Features { behaviour: true, ..Features::ALL }, &["message", "pause"]);
}

#[test]
fn the_cases_with_behaviour() {
    let cases = fsm_tests::cases::all().into_iter().filter(|case| case.0.contains("behaviour"));
    // The twins' inputs are parameters.
    let definitions = cases.map(Case::load).filter(|each| each.parameters().len() > 0);
    let played = definitions.map(|each| Twins::new(each.spawn_carrying(), SMALL, 1).play(25));
    assert!(played.count() >= 14);
}
