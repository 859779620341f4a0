//! What holds for every machine and every input, checked on seeded random ones.

use std::collections::{BTreeMap, BTreeSet};
use std::{panic, str};

use fsm_cli::runner::{Runner, Style};
use fsm_core::{LoadedMachine, StateHandle, StateMachine};
use fsm_tests::random::{self, Features};
use fsm_tests::{Recorder, load, script};

const SEEDS: u64 = 150;
const LINES: usize = 80;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Visit {
    Active,
    Paused,
}

/// Each state's unfinished visits, oldest first, as a game would know them from callbacks alone.
#[derive(Debug, Default)]
struct Ledger {
    visits: BTreeMap<String, Vec<Visit>>,
    callbacks: BTreeSet<String>,
}

impl Ledger {
    fn note(&mut self, line: &str) {
        let words: Vec<_> = line.split(' ').collect();
        let (callback, state) = (words[0], words[1]);
        if [">", "action", "fault"].contains(&callback) {
            return;
        }
        self.callbacks.insert(callback.into());
        let visits = self.visits.entry(state.into()).or_default();
        match (callback, visits.last_mut()) {
            ("enter", None | Some(Visit::Paused)) => visits.push(Visit::Active),
            // `clear` and `stop` exit paused frames without resuming them.
            ("exit", Some(_)) => drop(visits.pop()),
            ("pause", Some(visit @ Visit::Active)) => *visit = Visit::Paused,
            ("resume", Some(visit @ Visit::Paused)) => *visit = Visit::Active,
            ("update" | "message", Some(Visit::Active)) => {}
            (_, visit) => panic!("`{line}` came while the state was {visit:?}"),
        }
    }

    fn assert_agrees_with(&mut self, machine: &LoadedMachine) {
        let mut held = BTreeMap::<String, Vec<Visit>>::new();
        for (index, frame) in machine.stack().enumerate() {
            let visit = if index + 1 == machine.depth() { Visit::Active } else { Visit::Paused };
            for state in frame.states() {
                let name = machine.outline().state(state).unwrap().name();
                held.entry(name.into()).or_default().push(visit);
            }
        }
        self.visits.retain(|_, visits| !visits.is_empty());
        assert_eq!(self.visits, held, "the callbacks and the stack disagree");
    }
}

/// One top-level state; one child of each state, or all if it is parallel; and no orphans.
pub fn assert_legal(machine: &LoadedMachine, states: &[StateHandle]) {
    let held = || machine.outline().states().filter(|state| states.contains(&state.handle()));
    assert!(held().map(fsm_core::outline::StateInfo::handle).eq(states.iter().copied()), "order");
    assert_eq!(held().filter(|state| state.parent().is_none()).count(), 1, "{machine:?}");
    for state in held() {
        let all = state.children().count();
        let active = state.children().filter(|child| states.contains(&child.handle())).count();
        assert_eq!(active, if state.is_parallel() { all } else { all.min(1) }, "{machine:?}");
        assert!(state.parent().is_none_or(|up| states.contains(&up.handle())), "{machine:?}");
    }
}

/// Returns the kinds of callback that the run had.
fn check_run(machine: &str, inputs: &str) -> BTreeSet<String> {
    let (script, mut ledger) = (script(inputs), Ledger::default());
    let mut runner = Runner::new(load(machine).spawn(), Style::Trace);
    for line in &script.lines {
        let mut trace = Vec::new();
        runner.step(&script, line, &mut trace).unwrap();
        str::from_utf8(&trace).unwrap().lines().for_each(|line| ledger.note(line));
        let machine = &runner.machine;
        ledger.assert_agrees_with(machine);
        assert!(machine.depth() <= machine.outline().stack_depth());
        for frame in machine.stack().filter(|_| machine.is_started()) {
            assert_legal(machine, &frame.states().collect::<Vec<_>>());
        }
    }
    let mut recorder = Recorder::default();
    runner.machine.stop(&mut recorder);
    recorder.take().iter().for_each(|line| ledger.note(line));
    assert!(ledger.visits.values().all(Vec::is_empty), "an enter had no exit: {ledger:?}");
    ledger.callbacks
}

fn check(features: Features, callbacks: &[&str]) {
    fsm_tests::mute();
    let mut seen = BTreeSet::new();
    for seed in 0..SEEDS {
        let machine = random::machine(seed, features);
        let inputs = random::script(seed, &load(&machine), LINES);
        let outcome = panic::catch_unwind(|| check_run(&machine, &inputs));
        seen.extend(outcome.unwrap_or_else(|_| panic!("seed {seed}:\n{machine}\n{inputs}")));
    }
    assert_eq!(Vec::from_iter(seen), callbacks, "the runs should reach each of these");
}

#[test]
fn flat_machines_stay_legal_and_balanced() {
    check(Features::FLAT, &["enter", "exit", "update"]);
}

#[test]
fn stack_machines_stay_legal_and_balanced() {
    let features = Features { stack: true, ..Features::FLAT };
    check(features, &["enter", "exit", "pause", "resume", "update"]);
}

#[test]
fn statecharts_stay_legal_and_balanced() {
    check(Features { stack: false, ..Features::ALL }, &["enter", "exit", "message", "update"]);
}

#[test]
fn machines_with_everything_stay_legal_and_balanced() {
    check(Features::ALL, &["enter", "exit", "message", "pause", "resume", "update"]);
}

#[test]
fn random_machines_use_the_features_asked_for_and_no_others() {
    let corpus = |features| (0..40).map(|seed| random::machine(seed, features)).collect::<String>();
    let (all, flat) = (corpus(Features::ALL), corpus(Features::FLAT));
    for word in [" on =", "hit.damage", "push =", "pop =", "clear =", "parallel", "shallow", "deep"]
    {
        assert!(all.contains(word) && !flat.contains(word), "{word}");
    }
    for word in ["anyState", "minimumTimeInState", "heldFor", "reenter", "interruptible", "isIn"] {
        assert!(flat.contains(word), "{word}");
    }
}
