//! Every fast path is held to the reference search, which has no plan.

use std::fmt::Write;

use fsm_cli::runner::Style;
use fsm_core::__private::without_plan;
use fsm_core::{Definition, StateMachine};
use fsm_tests::cases::{self, Case};
use fsm_tests::random::{self, Features};
use fsm_tests::{assert_mentions, assert_same_lines, edit, load, run};

fsm_core::include_fsm!("machines/sprawl.fsm");

/// Returns how many states were exited.
fn compare(
    machine: &(impl StateMachine + Clone),
    definition: &Definition,
    seeds: std::ops::Range<u64>,
) -> usize {
    let reference = without_plan(definition);
    let exits = seeds.map(|seed| {
        let script = random::script(seed, definition, 120);
        let expected = run(reference.spawn(), &script, Style::Trace);
        assert_same_lines(&run(machine.clone(), &script, Style::Trace), &expected);
        expected.matches("\nexit").count()
    });
    exits.sum()
}

#[test]
fn the_reference_search_gives_every_trace() {
    for case in cases::all() {
        let trace = run(without_plan(&case.load()).spawn(), &case.read("script"), Style::Trace);
        assert_same_lines(&trace, &case.read("trace"));
    }
}

#[test]
fn the_interpreter_agrees_on_random_machines() {
    let mut exits = 0;
    for seed in 0..400 {
        let features = Features { crowded: seed % 2 == 0, ..Features::ALL };
        let definition = load(&random::machine(seed, features));
        exits += compare(&definition.spawn(), &definition, seed..seed + 1);
    }
    assert!(exits > 10_000, "only {exits} states were exited");
}

/// Long `anyState` lists, many timers, many holders and many ends each take another form in a plan.
#[test]
fn the_interpreter_agrees_on_wide_machines() {
    for count in [3, 12, 70] {
        let (mut any_state, mut states) = (String::new(), String::new());
        for index in 0..count {
            let (next, key) = (
                (index + 1) % count,
                ["final = true", "interruptible = false", "allow = {}"][index % 3],
            );
            write!(
                any_state,
                "{{ to = 'S{index}', conditions = 'n == {index} or x > y and n > 2' }},"
            )
            .unwrap();
            write!(
                states,
                "S{index} = {{ {key}, transitions = {{
                    {{ to = 'S{next}', conditions = 'x < y', heldFor = 0.1 }},
                    {{ to = 'S{next}', conditions = 'n <= m', minimumTimeInState = 'y' }},
                }} }},"
            )
            .unwrap();
        }
        let definition = load(&format!(
            "{{ stackDepth = 3, parameters = {{ x = 'float', y = 'float', n = 'int', m = 'int' }},
               anyState = {{ {any_state} }}, states = {{ {states} }} }}"
        ));
        assert!(compare(&definition.spawn(), &definition, 0..20) > 300);
    }
}

#[test]
fn a_machine_past_the_budget_runs_and_says_that_it_is_slow() {
    let case = Case("machines/sprawl.fsm");
    assert!(compare(&sprawl::Machine::new(), &case.load(), 0..10) > 100);
    let warned = load(&edit(&case.read("fsm"), "\"slow\", ", ""));
    assert_mentions(warned.warnings(), &["warning[slow]", "every update searches"]);
}
