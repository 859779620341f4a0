//! Game code reads an `internal` parameter, and cannot set it.

use fsm_core::outline::AnyParameter;
use fsm_core::{Crowd, Recorded, StateMachine};

fsm_core::include_fsm!("machines/tally.fsm");

const TEXT: &str = include_str!("../../machines/tally.fsm");

#[test]
fn the_file_sets_it_and_every_kind_of_machine_reads_it() {
    let (mut ai, mut crowd) = (tally::Machine::new(), Crowd::<tally::Machine>::new());
    crowd.push(ai.clone());
    let definition = fsm_tests::load(TEXT);
    let mut loaded = definition.spawn();
    for _ in 0..2 {
        ai.update(0.5, &mut ());
        crowd.update(0.5, &mut ());
        loaded.update(0.5, &mut ());
    }
    assert_eq!(
        (ai.get(tally::AGE), ai.get(tally::REST), ai.is_triggered(tally::RUNG)),
        (1.0, 2.0, true)
    );
    assert_eq!(crowd.column(tally::AGE), [1.0]);
    assert_eq!(loaded.get(definition.internal::<f32>("age").unwrap()), 1.0);
}

#[test]
fn no_handle_that_sets_it_can_be_had_by_name() {
    let definition = fsm_tests::load(TEXT);
    let error = definition.parameter::<f32>("age").unwrap_err().to_string();
    assert_eq!(
        error,
        "`age` is internal, so only the file sets it; to read it, use `Definition::internal`"
    );
    assert!(definition.trigger("rung").unwrap_err().to_string().contains("internal"));
    assert!(definition.parameters().all(|it| it.handle() == AnyParameter::Internal));
}

#[test]
fn a_recording_never_sets_it() {
    let mut ai = Recorded::new(tally::Machine::new());
    (0..3).for_each(|_| ai.update(0.5, &mut ()));
    assert!(ai.is_complete() && !ai.script().contains("set"), "{}", ai.script());

    let mut used = ai.into_inner();
    used.stop(&mut ());
    let mut again = Recorded::new(used);
    again.update(0.5, &mut ());
    assert!(!again.is_complete() && !again.script().contains("set"), "{}", again.script());
}
