//! Crowds whose definition is replaced.

use std::collections::BTreeSet;

use fsm_core::{Live, Migration, Reloader};
use fsm_tests::cases::Case;
use fsm_tests::cases::by_macro::guard;
use fsm_tests::random::{self, Features};
use fsm_tests::{edit, load};

use crate::deed::Vocabulary;
use crate::twins::{Agent, Twins};

/// Moves the crowd onto the rules of `fresh`, adds an agent of the old rules, and plays on.
fn check<M: Agent>(twins: &mut Twins<M>, fresh: M, migrate: impl Fn(&mut M) -> Migration) {
    twins.play(5);
    let latecomer = twins.singles[0].machine.clone();
    let merged = twins.crowd.reload_like(&fresh).to_string();
    let mut lines = BTreeSet::new();
    twins.add(latecomer.clone(), latecomer);
    for single in &mut twins.singles {
        lines.extend(migrate(&mut single.machine).adjustments().iter().map(ToString::to_string));
        single.has_changed = true;
    }
    let mut merged: Vec<_> = merged.lines().collect();
    merged.sort_unstable();
    assert_eq!(merged, Vec::from_iter(&lines), "each agent's changes, once");
    (twins.words, twins.fresh) = (Vocabulary::of(&fresh), fresh);
    twins.assert_same_agents();
    twins.play(5);
}

#[test]
fn a_loaded_crowd_migrates_as_its_agents_would() {
    let kinds = [Features::FLAT, Features::FLAT, Features::ALL, Features::ALL];
    for seed in 0..8 {
        let mut definition = load(&random::machine(seed, Features::FLAT));
        let mut twins = Twins::new(definition.spawn_carrying(), 40, seed);
        for (edition, features) in (1..).zip(kinds.into_iter().chain([Features::FLAT])) {
            let text = random::machine(100 * edition + seed, features);
            definition = definition.reload_from_bytes("test.fsm", text).unwrap();
            check(&mut twins, definition.spawn_carrying(), |agent| agent.reload(&definition));
        }
    }
}

#[test]
fn a_live_crowd_follows_an_edit() {
    let mut rules = Reloader::<Live<guard::Machine<u32>>>::new();
    let mut twins = Twins::new(rules.spawn(), 513, 0);
    let text = edit(&Case("cases/guard.fsm").read("fsm"), "\"<\", 20", "\"<\", 0.25");
    rules.apply(&load(&text)).unwrap();
    check(&mut twins, rules.spawn(), |agent| rules.reload(agent));
}
