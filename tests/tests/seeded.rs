//! Random nested machines do the same through the macro as under the reference search.
//!
//! The macro needs files, so they are kept in `machines/seeded/`.
//! `FSM_SEEDED=overwrite cargo test -p fsm-tests --test seeded shape` draws them again.

use std::{env, fs};

use fsm_cli::runner::Style;
use fsm_core::{Definition, StateMachine};
use fsm_tests::random::{self, Features};
use fsm_tests::{assert_same_lines, load, run};

const SCRIPTS: u64 = 30;
const SCRIPT_LINES: usize = 200;

/// What a machine lacks decides which code is generated for it, so not all have everything.
const ALL: Features = Features::ALL;
const REGIONS: Features = Features { stack: false, ..ALL };
const STACK: Features = Features { parallel: false, history: false, ..ALL };
const HISTORY: Features = Features { parallel: false, ..ALL };
const TREE: Features = Features { stack: false, ..STACK };
const POLLED: Features = Features { messages: false, ..STACK };

macro_rules! seeded {
    ($($name:ident: $features:ident, $path:literal;)+) => {
        const MACHINES: &[(&str, Features)] = &[$(($path, $features)),+];

        $(
            fsm_core::include_fsm!(
                #[allow(deprecated, reason = "a random machine has warnings")]
                mod $name = $path
            );

            #[test]
            fn $name() {
                assert_runs_as_loaded(&$name::Machine::new(), $path);
            }
        )+
    };
}

seeded! {
    all_1: ALL, "machines/seeded/all_1.fsm";
    all_2: ALL, "machines/seeded/all_2.fsm";
    all_3: ALL, "machines/seeded/all_3.fsm";
    all_4: ALL, "machines/seeded/all_4.fsm";
    regions_1: REGIONS, "machines/seeded/regions_1.fsm";
    regions_2: REGIONS, "machines/seeded/regions_2.fsm";
    stack_1: STACK, "machines/seeded/stack_1.fsm";
    stack_2: STACK, "machines/seeded/stack_2.fsm";
    history_1: HISTORY, "machines/seeded/history_1.fsm";
    history_2: HISTORY, "machines/seeded/history_2.fsm";
    tree: TREE, "machines/seeded/tree.fsm";
    polled: POLLED, "machines/seeded/polled.fsm";
}

fn assert_runs_as_loaded(generated: &(impl StateMachine + Clone), path: &str) {
    let definition = Definition::load(path).unwrap();
    let reference = fsm_core::__private::without_plan(&definition);
    for seed in 0..SCRIPTS {
        // Shown only on a failure.
        println!("script {seed}");
        let script = random::script(seed, &definition, SCRIPT_LINES);
        let expected = run(reference.spawn(), &script, Style::Trace);
        assert_same_lines(&run(generated.clone(), &script, Style::Trace), &expected);
    }
}

/// Whether it uses all of `features` and no more, on three levels, and is small enough to build quickly.
fn has_shape(text: &str, features: Features) -> bool {
    let keys = [
        (features.waits, "minimumTimeInState = "),
        (features.held_for, "heldFor = "),
        (features.messages, " on = "),
        (features.stack, "push = "),
        (features.stack, "pop = "),
        (features.parallel, "parallel = "),
        (features.history, "history = "),
    ];
    if keys.iter().any(|&(is_wanted, key)| text.contains(key) != is_wanted) {
        return false;
    }
    let definition = load(text);
    (10..=24).contains(&definition.states().len())
        && definition.states().any(|state| state.parent().is_some_and(|up| up.parent().is_some()))
        && definition.states().all(|state| !state.is_parallel() || state.children().count() > 1)
}

/// Whether its own transitions often move it, and not only the script's orders.
fn is_lively(definition: &Definition) -> bool {
    let script = random::script_without_callbacks(0, definition, SCRIPT_LINES);
    let trace = run(definition.spawn(), &script, Style::Trace);
    let commands = trace.split("\n> ");
    let inputs = commands.filter(|text| text.starts_with("update") || text.starts_with("send"));
    inputs.filter(|text| text.contains("\nexit ")).count() >= SCRIPT_LINES / 10
}

fn draw(first_seed: u64, features: Features) -> String {
    let mut texts = (first_seed..first_seed + 1000).map(|seed| random::machine(seed, features));
    let text = texts.find(|text| has_shape(text, features) && is_lively(&load(text)));
    let text = text.expect("some seed has the shape");
    format!("-- Drawn at random by tests/seeded.rs.\n{text}")
}

#[test]
fn each_machine_has_its_shape() {
    let overwrites = env::var_os("FSM_SEEDED").is_some_and(|value| value == "overwrite");
    for (index, &(path, features)) in (0..).zip(MACHINES) {
        if overwrites {
            fs::write(path, draw(1000 * index, features)).unwrap();
        }
        assert!(has_shape(&fs::read_to_string(path).unwrap(), features), "{path}");
    }
}
