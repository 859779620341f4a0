//! Warnings and `why` tell the truth, checked by running seeded random machines.
//!
//! `FSM_SEEDS=100000` tries more of them.

use std::collections::{BTreeMap, BTreeSet};
use std::{env, panic};

use fsm_cli::runner::{Runner, Style};
use fsm_core::explain::Obstacle;
use fsm_core::outline::Value;
use fsm_core::{Definition, LoadedMachine, StateMachine};
use fsm_lang::{Code, Diagnostic, Label, Source, Witness};
use fsm_tests::random::{self, Features};
use fsm_tests::{Recorder, load, run, script};

/// How often each kind of claim was put to the test.
type Tally = BTreeMap<String, usize>;

/// Gives each transition the action `lineN`, so that a trace tells which were taken.
fn numbered(machine: &str) -> String {
    let number = |(index, line): (usize, &str)| {
        let keys = line.trim().strip_prefix("{ ").and_then(|keys| keys.strip_suffix(" },"));
        let Some(keys) = keys else { return format!("{line}\n") };
        let keys = keys.split_once("action =").map_or(keys, |(before, _)| before);
        format!("{{ action = 'line{}', {keys} }},\n", index + 1)
    };
    machine.lines().enumerate().map(number).collect()
}

const CHARTS: Features = Features { messages: false, stack: false, ..Features::ALL };
const MIXES: [Features; 7] = [
    Features::ALL,
    Features::FLAT,
    Features { stack: true, ..Features::FLAT },
    CHARTS,
    crowded(Features::ALL),
    crowded(Features::FLAT),
    crowded(CHARTS),
];

const BEHAVING: [Features; 4] = [
    behaving(Features::ALL),
    behaving(crowded(Features::FLAT)),
    behaving(crowded(CHARTS)),
    behaving(crowded(Features::ALL)),
];

const fn behaving(features: Features) -> Features {
    Features { behaviour: true, ..features }
}

const fn crowded(features: Features) -> Features {
    Features { crowded: true, ..features }
}

type Check = fn(u64, &Definition, &mut Tally);

fn for_random_machines(check: Check, kinds: &[&str]) {
    for_machines_of(&MIXES, 1, check, kinds);
}

/// `rarity` multiplies the number of machines, for claims that few of them give.
fn for_machines_of(mixes: &[Features], rarity: u64, check: Check, kinds: &[&str]) {
    fsm_tests::mute();
    let seeds = rarity * env::var("FSM_SEEDS").map_or(560, |count| count.parse().unwrap());
    let mut tally = Tally::new();
    for (seed, features) in (0..seeds).zip(mixes.iter().copied().cycle()) {
        let text = numbered(&random::machine(seed, features));
        let attempt = panic::AssertUnwindSafe(|| check(seed, &load(&text), &mut tally));
        assert!(panic::catch_unwind(attempt).is_ok(), "seed {seed}:\n{text}");
    }
    println!("{tally:?}");
    for &kind in kinds {
        assert!(tally.get(kind).is_some_and(|&count| count >= 30), "too few of {kind}: {tally:?}");
    }
}

fn count(tally: &mut Tally, kind: &str) {
    *tally.entry(kind.into()).or_default() += 1;
}

/// The callback for each transition that a warning points at.
fn actions(warning: &Diagnostic, source: &Source) -> Vec<String> {
    let lines = warning.labels.iter().map(|label| source.position(label.span.start()).line);
    lines.map(|line| format!("action line{line}")).collect()
}

/// The text that a label points at.
fn pointed_at<'a>(label: &Label, source: &'a Source) -> &'a str {
    source.slice(label.span)
}

/// `inputs` without the lines that hold one of `words`.
fn without(inputs: &str, words: &[&str]) -> String {
    let kept = inputs.lines().filter(|line| !words.iter().any(|word| line.contains(word)));
    kept.collect::<Vec<_>>().join("\n")
}

#[test]
fn what_is_called_dead_never_happens() {
    let check = |seed, definition: &Definition, tally: &mut Tally| {
        let report = definition.warnings().report();
        let inputs = random::script(seed, definition, 400);
        // Game code may enter any state, which `unreachable` does not allow for.
        let gentle = without(&inputs, &["goto S", "push S", "clear S"]);
        let gentle = run(definition.spawn(), &gentle, Style::Trace);
        let forced = run(definition.spawn(), &inputs, Style::Trace);
        for warning in &report.diagnostics {
            let place = pointed_at(&warning.labels[0], &report.source);
            let (callback, traces) = match warning.code {
                Code::Unreachable => (format!("enter {place}"), &[&gentle][..]),
                Code::Held if warning.message.contains(" once ") => continue,
                Code::NeverTrue | Code::Shadowed | Code::Held => {
                    (actions(warning, &report.source).remove(0), &[&gentle, &forced][..])
                }
                _ => continue,
            };
            let happened =
                traces.iter().flat_map(|trace| trace.lines()).any(|each| each == callback);
            assert!(!happened, "{}\n{inputs}", warning.render(report, false));
            count(tally, warning.code.name());
        }
        if forced.contains("\naction line") && gentle.contains("\nenter S") {
            count(tally, "lively");
        }
    };
    for_random_machines(check, &["never-true", "shadowed", "held", "unreachable", "lively"]);
    for_machines_of(&BEHAVING, 1, check, &["shadowed", "held", "unreachable", "lively"]);
}

#[test]
fn what_is_held_for_ever_stays_held() {
    let check = |seed, definition: &Definition, tally: &mut Tally| {
        let report = definition.warnings().report();
        for warning in report.diagnostics.iter().filter(|each| each.code == Code::Held) {
            if !warning.message.contains(" once ") {
                continue;
            }
            let places = warning.labels.iter().map(|label| pointed_at(label, &report.source));
            let holders: Vec<_> = places.filter(|text| text.starts_with('S')).collect();
            let setup: Vec<_> = holders.iter().map(|state| format!("goto {state}\n")).collect();
            let mut runner = Runner::new(definition.spawn(), Style::Trace);
            runner.run(&script(&setup.concat()), &mut Vec::new()).unwrap();
            // Nothing holds back game code.
            let inputs = random::script_without_callbacks(seed, definition, 400);
            let inputs = without(&inputs, &["goto", "push", "pop", "clear", "stop", "reset"]);
            let mut trace = Vec::new();
            runner.run(&script(&inputs), &mut trace).unwrap();
            let held = actions(warning, &report.source);
            let trace = String::from_utf8(trace).unwrap();
            let fired = trace.lines().find(|&line| held.iter().any(|each| each == line));
            assert_eq!(fired, None, "{}\n{inputs}", warning.render(report, false));
            count(tally, if holders.len() == 1 { "one holder" } else { "two holders" });
        }
    };
    for_machines_of(&[Features::ALL, CHARTS].map(crowded), 1, check, &["one holder"]);
    for_machines_of(&BEHAVING, 1, check, &[]);
}

/// A machine in the state of a witness, with its values. The other parameters may be anything.
fn as_witnessed(seed: u64, definition: &Definition, witness: &Witness) -> LoadedMachine {
    let noise = random::script_without_callbacks(seed, definition, 40);
    let noise = noise.lines().filter(|line| line.starts_with("set")).map(String::from);
    let values = witness.parameters.iter().map(|(name, value)| format!("set {name} {value}"));
    let setup: Vec<_> = noise.chain(values).chain([format!("goto {}", witness.state)]).collect();
    let mut runner = Runner::new(definition.spawn(), Style::Changes);
    runner.run(&script(&setup.join("\n")), &mut Vec::new()).unwrap();
    runner.machine
}

#[test]
fn each_restart_leaves_its_state_at_once() {
    let check = |seed, definition: &Definition, tally: &mut Tally| {
        let report = definition.warnings().report();
        for warning in report.diagnostics.iter().filter(|each| each.code == Code::Restarts) {
            let (witness, mut recorder) = (warning.witness.as_ref().unwrap(), Recorder::default());
            as_witnessed(seed, definition, witness).update(0.05, &mut recorder);
            let (trace, shown) = (recorder.take(), warning.render(report, false));
            assert!(trace.contains(&format!("exit {}", witness.state)), "{trace:?}\n{shown}");
            assert!(trace.contains(&actions(warning, &report.source)[1]), "{trace:?}\n{shown}");
            count(tally, "restarts");
        }
    };
    for_machines_of(
        &[Features::FLAT, Features::FLAT, CHARTS].map(crowded),
        5,
        check,
        &["restarts"],
    );
    for_machines_of(&BEHAVING, 2, check, &[]);
}

#[test]
fn each_witness_flickers() {
    let check = |seed, definition: &Definition, tally: &mut Tally| {
        let report = definition.warnings().report();
        for warning in report.diagnostics.iter().filter(|each| each.code == Code::Flicker) {
            let mut machine = as_witnessed(seed, definition, warning.witness.as_ref().unwrap());
            let (cycle, mut recorder) = (actions(warning, &report.source), Recorder::default());
            for step in cycle.iter().cycle().take(60) {
                machine.update(0.05, &mut recorder);
                let shown = || warning.render(report, false);
                assert!(recorder.take().contains(step), "no {step} in {machine:?}\n{}", shown());
            }
            count(tally, if cycle.len() == 1 { "one state" } else { "several states" });
        }
    };
    for_random_machines(check, &["one state", "several states"]);
    for_machines_of(&BEHAVING, 2, check, &["one state"]);
}

/// The callbacks of an update of no length, or of a message, on a copy of `machine`.
fn trial(machine: &LoadedMachine, message: Option<&str>, fields: &[Value]) -> BTreeSet<String> {
    let (mut copy, mut recorder) = (machine.clone(), Recorder::default());
    match machine.outline().messages().find(|each| Some(each.name()) == message) {
        Some(each) => {
            copy.send(each.build(&fields[..each.fields().len()]).unwrap(), &mut recorder);
        }
        None => copy.update(0.0, &mut recorder),
    }
    recorder.take().into_iter().collect()
}

fn check_explanations(machine: &LoadedMachine, fields: &[Value], tally: &mut Tally) {
    let rounds = [None, Some("ping"), Some("halt"), Some("hit")];
    let mut taken: BTreeSet<_> =
        rounds.iter().flat_map(|&each| trial(machine, each, fields)).collect();
    for explanation in machine.explain() {
        let fired =
            taken.remove(&format!("action {}", explanation.transition.action().unwrap().name()));
        if !matches!(explanation.obstacles[..], [Obstacle::Fields]) {
            assert_eq!(fired, explanation.obstacles.is_empty(), "{explanation}\n{machine:?}");
        }
        let first =
            explanation.obstacles.first().map_or("Fires".into(), |each| format!("{each:?}"));
        count(tally, first.split('(').next().unwrap());
    }
    assert!(!taken.iter().any(|each| each.starts_with("action")), "unexplained: {taken:?}");
}

#[test]
fn a_transition_fires_exactly_when_it_has_no_obstacle() {
    let check = |seed, definition: &Definition, tally: &mut Tally| {
        let inputs = script(&random::script_without_callbacks(seed, definition, 30));
        let mut runner = Runner::new(definition.spawn(), Style::Changes);
        runner.machine.start(&mut ());
        for (line, count) in inputs.lines.iter().zip((-1..3_i8).cycle()) {
            runner.step(&inputs, line, &mut Vec::new()).unwrap();
            let [damage, times] = [Value::Float(count.into()), Value::Int(count.into())];
            let fields = [damage, times, Value::Bool(count > 0), Value::Id(7)];
            check_explanations(&runner.machine, &fields, tally);
        }
    };
    let kinds = "Fires Ended NotInterruptible Skipped Condition Fields MinimumTime HeldFor Outranked StackFull";
    for_random_machines(check, &kinds.split(' ').collect::<Vec<_>>());
}
