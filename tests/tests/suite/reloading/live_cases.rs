//! Every case gives its trace with generated types on reloaded rules.

use fsm_cli::runner::Style;
use fsm_core::{Generated, Live, Reloader};
use fsm_tests::cases::Case;
use fsm_tests::{assert_same_lines, run};

fn gives_its_trace_live<M: Generated>(case: Case) {
    let mut rules = Reloader::<Live<M>>::new();
    let compiled_in = rules.spawn();
    rules.apply(&case.load()).unwrap();
    for machine in [compiled_in, rules.spawn()] {
        assert_same_lines(&run(machine, &case.read("script"), Style::Trace), &case.read("trace"));
    }
}

fsm_tests::test_each_generated!(gives_its_trace_live);
