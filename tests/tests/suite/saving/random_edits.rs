//! However a running machine's file is edited, the agent stays legal.

use std::collections::HashSet;
use std::{mem, panic};

use fsm_cli::runner::{Runner, Style};
use fsm_core::outline::StateInfo;
use fsm_core::{Adjustment, LoadedMachine, StateMachine};
use fsm_tests::random::{self, Features};
use fsm_tests::{Recorder, edit, load, script};

use super::through_json;
use crate::properties::assert_legal;

/// Random machines share their names, so another one is an edit too, and a drastic one.
fn edited(text: &str, seed: u64) -> String {
    let mut dice = fastrand::Rng::with_seed(seed);
    let [first, second] = [(); 2].map(|()| format!("S{}", dice.u8(..8)));
    match dice.u8(..6) {
        0 => random::machine(seed, Features::ALL),
        1 => text.replacen("parallel = true,", "", 1),
        2 => text.replace("stackDepth = 3", "stackDepth = 2").replace("Depth = 4", "Depth = 3"),
        3 => text.replace("default = ", "default = -").replace("--", "").replace("-true", "true"),
        _ => text.replace(&first, "\0").replace(&second, &first).replace('\0', &second),
    }
}

fn assert_sound(machine: &LoadedMachine) {
    assert!(machine.depth() <= machine.outline().stack_depth());
    for frame in machine.stack().filter(|_| machine.is_started()) {
        assert_legal(machine, &frame.states().collect::<Vec<_>>());
    }
    let mut restored = machine.definition().spawn();
    assert!(restored.restore(&through_json(&machine.snapshot())).unwrap().is_empty());
    assert_eq!(restored, *machine);
}

/// Exactly the states that the report calls added get an `enter`.
fn assert_enters(mut machine: LoadedMachine, adjustments: &[Adjustment]) {
    let mut game = Recorder::default();
    machine.start(&mut game);
    let entered: Vec<_> = game.take().into_iter().filter(|it| it.starts_with("enter")).collect();
    let added = adjustments.iter().filter_map(|adjustment| match adjustment {
        Adjustment::StateAdded(name) => Some(format!("enter {name}")),
        _ => None,
    });
    assert_eq!(entered, added.collect::<Vec<_>>());
}

fn check_run(seed: u64) -> Vec<Adjustment> {
    let (mut text, mut adjustments_met) = (random::machine(seed, Features::ALL), Vec::new());
    // The `on` commands of earlier rounds stay, with their handles of earlier versions.
    let mut runner = Runner::new(load(&text).spawn(), Style::Trace);
    for round in (0..6).map(|round| seed * 100 + round) {
        let script = script(&random::script(round, runner.machine.definition(), 20));
        for line in &script.lines {
            runner.step(&script, line, &mut Vec::new()).unwrap();
            assert_sound(&runner.machine);
        }
        let (machine, draft) = (&mut runner.machine, edited(&text, round));
        let Ok(definition) = machine.definition().reload_from_bytes("test.fsm", &draft) else {
            continue;
        };
        machine.start(&mut ());
        let migration = machine.reload(&definition);
        assert_sound(machine);
        assert_enters(machine.clone(), migration.adjustments());
        adjustments_met.extend_from_slice(migration.adjustments());
        text = draft;
    }
    adjustments_met
}

#[test]
fn agents_stay_legal_through_random_edits() {
    fsm_tests::mute();
    let runs = (0..60).flat_map(|seed| {
        panic::catch_unwind(|| check_run(seed)).unwrap_or_else(|_| panic!("seed {seed}"))
    });
    let kinds: HashSet<_> = runs.map(|adjustment| mem::discriminant(&adjustment)).collect();
    assert_eq!(
        kinds.len(),
        11,
        "every kind of adjustment but those of `formerly`, new types, settings and variants"
    );
}

#[test]
fn renaming_everything_with_formerly_changes_only_the_names() {
    fsm_tests::mute();
    let rename = |text: &str| {
        let text = text.replace("health", "hearts").replace("armed", "armored");
        (0..10).fold(text, |text, digit| text.replace(&format!("S{digit}"), &format!("T{digit}")))
    };
    let mut timers_met = 0;
    for seed in 0..40 {
        let text = random::machine(seed, Features::ALL);
        let definition = load(&text);
        let states = definition.states().map(StateInfo::name);
        let renamed = states.chain(["health", "armed"]).fold(rename(&text), |text, old| {
            let start = format!("{} = {{", rename(old));
            edit(&text, &start, &format!("{start} formerly = '{old}',"))
        });
        let renamed = load(&renamed);

        let script = script(&random::script(seed, &definition, 40));
        let mut runner = Runner::new(definition.spawn(), Style::Trace);
        for line in &script.lines {
            runner.step(&script, line, &mut Vec::new()).unwrap();
            let json = serde_json::to_string(&runner.machine).unwrap();
            timers_met += json.matches("\"repeat\"").count();
            let (mut restored, mut reloaded) = (renamed.spawn(), runner.machine.clone());
            restored.restore(&runner.machine.snapshot()).unwrap();
            reloaded.reload(&renamed);
            for machine in [restored, reloaded] {
                assert_eq!(serde_json::to_string(&machine).unwrap(), rename(&json), "seed {seed}");
            }
        }
    }
    assert!(timers_met > 50, "{timers_met}");
}
