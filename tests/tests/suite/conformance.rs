//! Every case gives its exact trace through the macro, `build.rs` and the loader.

use fsm_cli::runner::Style;
use fsm_core::StateMachine;
use fsm_tests::cases::Case;
use fsm_tests::{assert_same_lines, run};

fn gives_its_trace(case: Case, machine: impl StateMachine) {
    assert_same_lines(&run(machine, &case.read("script"), Style::Trace), &case.read("trace"));
}

fsm_tests::test_each_case!(gives_its_trace);
