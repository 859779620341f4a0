//! Joining, leaving, copying, and the list of changes.

use fsm_core::Crowd;
use fsm_core::prelude::*;
use fsm_tests::cases::by_macro::guard::{self, HEALTH, State};

/// Guards that have had their first update.
fn guards(count: usize) -> Crowd<guard::Machine> {
    fsm_tests::mute();
    let mut crowd: Crowd<_> = vec![guard::Machine::new(); count].into_iter().collect();
    crowd.update(0.1, &mut ());
    crowd
}

#[test]
fn an_empty_crowd_updates_and_has_empty_columns() {
    let mut crowd = guards(0);
    assert!(
        crowd.is_empty() && crowd.changed().next().is_none() && crowd.column(HEALTH).is_empty()
    );
    assert_eq!(crowd.par_update(0.1, &mut [0; 0], |_, _| ()), [] as [(); 0]);
}

#[test]
fn a_change_between_updates_is_listed_by_the_next_one_only() {
    let mut crowd = guards(3);
    assert_eq!(crowd.changed().collect::<Vec<_>>(), [0, 1, 2]);
    crowd.member(1).go_to(State::Flee, &mut ());
    crowd.update(0.1, &mut ());
    assert_eq!(crowd.changed().collect::<Vec<_>>(), [1]);
    crowd.update(0.1, &mut ());
    assert_eq!(crowd.changed().collect::<Vec<_>>(), [0; 0]);
}

#[test]
fn a_clone_goes_its_own_way() {
    let mut crowd = guards(2);
    let mut saved = crowd.clone();
    crowd.column_mut(HEALTH)[1] = 0.0;
    crowd.update(0.1, &mut ());
    saved.update(0.4, &mut ());
    assert_eq!((crowd.state(1), saved.state(1)), (State::Flee, State::Patrol));
    assert_eq!(saved.member(1).time_in_state(), 0.5);
}

#[test]
fn a_name_stays_with_its_agent() {
    let mut crowd = guards(2);
    crowd.push(guard::Machine::new().named("Captain"));
    crowd.swap_remove(0);
    assert_eq!(crowd.member(0).name(), "Captain");
    assert_eq!(crowd.swap_remove(0).name(), "Captain");
}

#[test]
#[should_panic(expected = "there is no agent 2 in a crowd of 2")]
fn an_index_past_the_end_panics_as_for_a_slice() {
    guards(2).swap_remove(2);
}

#[test]
fn a_loaded_handle_with_no_column_is_an_error_value() {
    use fsm_core::ColumnError::{Timer, TypeChanged, UnknownParameter};
    let text =
        "{ parameters = { fuse = 'timer', count = 'int', gone = 'bool' }, states = { A = {} } }";
    let definition = fsm_tests::load(text);
    let fuse = definition.parameter::<f32>("fuse").unwrap();
    let count = definition.parameter::<i32>("count").unwrap();
    let gone = definition.parameter::<bool>("gone").unwrap();
    let mut crowd: Crowd<_> = [definition.spawn()].into_iter().collect();
    assert_eq!(crowd.try_column_mut(fuse), Err(Timer("fuse".into())));
    assert_eq!(crowd.try_column(count), Ok(&[0][..]));
    let misuse = std::panic::AssertUnwindSafe(|| crowd.column_mut(fuse).len());
    assert!(std::panic::catch_unwind(misuse).is_err());

    let edited = text.replace("'int', gone = 'bool'", "'float'");
    crowd.reload_like(&definition.reload_from_bytes("test.fsm", edited).unwrap().spawn());
    assert_eq!(crowd.try_column(count), Err(TypeChanged("count".into())));
    assert_eq!(crowd.try_column(gone), Err(UnknownParameter));
}
