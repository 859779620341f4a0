//! The `Callbacks` table. The tests in `context` use each kind of entry.

use fsm_core::prelude::*;
use fsm_core::{Borrowing, Borrows, LoadedMachine};

use crate::errand::State;
use crate::{ERRAND, Errand};

#[test]
fn callbacks_run_for_their_own_state_in_the_order_registered() {
    fn second(log: &mut String, _: &mut Context<'_, Errand>) {
        log.push('b');
    }
    let table = Callbacks::<Errand, String>::new()
        .on_enter(State::Idle, |log, _| log.push('a'))
        .on_enter(State::GoTo, |log, _| log.push('x'))
        .on_enter(State::Idle, second);
    let mut log = String::new();
    Errand::default().update(0.1, &mut table.with(&mut log));
    assert_eq!(log, "ab");
}

#[test]
fn one_table_serves_loaded_agents_on_several_threads() {
    let definition = ERRAND.load();
    let table = Callbacks::<LoadedMachine, f32>::new()
        .on_update(definition.state("Idle").unwrap(), |idled, _, dt| *idled += dt);
    let mut idled = [0.0; 2];
    std::thread::scope(|scope| {
        for (idled, dt) in idled.iter_mut().zip([0.25, 0.5]) {
            let (mut machine, table) = (definition.spawn(), &table);
            scope.spawn(move || (0..4).for_each(|_| machine.update(dt, &mut table.with(idled))));
        }
    });
    assert_eq!(idled, [1.0, 2.0]);
}

#[test]
fn a_table_does_not_answer_to_another_definitions_states() {
    let table = Callbacks::<LoadedMachine, u32>::new()
        .on_enter(ERRAND.load().state("Idle").unwrap(), |calls, _| *calls += 1);
    let mut calls = 0;
    ERRAND.load().spawn().start(&mut table.with(&mut calls));
    assert_eq!(calls, 0);
}

#[test]
fn a_table_outlives_the_borrows_in_its_data() {
    struct Scene<'a>(&'a mut f32);
    impl Borrows for Scene<'static> {
        type With<'a> = Scene<'a>;
    }
    let table = Callbacks::<Errand, Borrowing<Scene<'_>>>::new()
        .on_update(State::Idle, |scene, _, dt| *scene.0 += dt);
    let mut machine = Errand::default();
    for dt in [0.25, 0.5] {
        let mut idled = 0.0;
        machine.update(dt, &mut table.with(&mut Scene(&mut idled)));
        assert_eq!(idled, dt);
    }
}
