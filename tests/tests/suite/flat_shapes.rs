//! A generated flat machine's code depends on its size and its conditions. The cases are all small
//! and simple, so these hold the other shapes to the interpreter.

use fsm_cli::runner::Style;
use fsm_core::{Definition, StateMachine};
use fsm_tests::{assert_same_lines, random, run};

fsm_core::include_fsm!("machines/joined.fsm");
fsm_core::include_fsm!("machines/large.fsm");
fsm_core::include_fsm!(
    #[expect(deprecated, reason = "a random machine has warnings")]
    mod huge = "machines/huge.fsm"
);

fn assert_runs_as_loaded(generated: &(impl StateMachine + Clone), file: &str) {
    let definition = Definition::load(file).unwrap();
    let mut transitions = 0;
    for seed in 0..40 {
        // The scripts' numbers are small, and low health would overrule every state's own list.
        let script = random::script(seed, &definition, 200).replace("set health", "set stamina");
        let expected = run(definition.spawn(), &script, Style::Trace);
        assert_same_lines(&run(generated.clone(), &script, Style::Trace), &expected);
        transitions += expected.matches("exit").count();
    }
    assert!(transitions > 1000, "only {transitions} transitions were taken");
}

#[test]
fn a_jump_table_chooses_as_the_interpreter_does() {
    assert_runs_as_loaded(&large::Machine::new(), "machines/large.fsm");
}

#[test]
fn a_long_match_chooses_as_the_interpreter_does() {
    assert_runs_as_loaded(&huge::Machine::new(), "machines/huge.fsm");
}

#[test]
fn tests_made_together_choose_as_the_interpreter_does() {
    assert_runs_as_loaded(&joined::Machine::new(), "machines/joined.fsm");
}
