//! Saving between any two commands changes nothing, and neither does rewinding to a clone.

use std::fmt::Debug;

use fsm_cli::runner::{Runner, Style};
use fsm_core::StateMachine;
use fsm_tests::cases::Case;
use fsm_tests::{assert_same_lines, script};

use super::{through_json, through_postcard};

/// Before each command, a new generated machine and a new loaded one take over from each other's
/// saves.
fn survives_saving<M>(case: Case)
where
    M: StateMachine<Value = (), Base: Clone> + Default + Clone + PartialEq + Debug,
{
    fsm_tests::mute();
    let (definition, script) = (case.load(), script(&case.read("script")));
    for through in [through_json, through_postcard] {
        let mut generated = Runner::new(M::default(), Style::Trace);
        let mut loaded = Runner::new(definition.spawn(), Style::Trace);
        let mut traces = [Vec::new(), Vec::new()];
        for line in &script.lines {
            let (mut first, mut second) = (M::default(), definition.spawn());
            assert!(first.restore(&through(&loaded.machine.snapshot())).unwrap().is_empty());
            assert!(second.restore(&through(&generated.machine.snapshot())).unwrap().is_empty());
            assert_eq!((&first, &second), (&generated.machine, &loaded.machine));
            (generated.machine, loaded.machine) = (first, second);
            generated.step(&script, line, &mut traces[0]).unwrap();
            loaded.step(&script, line, &mut traces[1]).unwrap();
        }
        for trace in traces {
            assert_same_lines(str::from_utf8(&trace).unwrap(), &case.read("trace"));
        }
    }
    survives_rollback(case, M::default());
    survives_rollback(case, definition.spawn());
}

/// At each command, runs a few ahead as a wrong guess would, and rewinds.
fn survives_rollback(case: Case, machine: impl StateMachine<Base: Clone> + Clone) {
    let script = script(&case.read("script"));
    let (mut runner, mut trace) = (Runner::new(machine, Style::Trace), Vec::new());
    for (index, line) in script.lines.iter().enumerate() {
        // The game is rewound too, since it has the counts that `assert` reads.
        let confirmed = runner.clone();
        let guesses = script.lines[index..].iter().take(4).rev();
        for guess in guesses {
            let _ = runner.step(&script, guess, &mut Vec::new());
        }
        runner = confirmed;
        runner.step(&script, line, &mut trace).unwrap();
    }
    assert_same_lines(str::from_utf8(&trace).unwrap(), &case.read("trace"));
}

fsm_tests::test_each_generated!(survives_saving);
