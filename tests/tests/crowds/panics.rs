//! A game that catches a callback's panic still has every agent's time right.

use std::panic::{AssertUnwindSafe, catch_unwind};

use fsm_core::prelude::*;
use fsm_core::{Crowd, LoadedMachine};
use fsm_tests::load;

struct Panics;

impl Behavior<LoadedMachine> for Panics {
    fn update(&mut self, _: fsm_core::StateHandle, _: &mut Context<'_, LoadedMachine>, _: f32) {
        panic!("a bug in the game");
    }
}

/// `cut_short` takes 0.9 s of a wait of 1 s, and never reaches the second block.
fn check(cut_short: impl FnOnce(&mut Crowd<LoadedMachine>)) {
    fsm_tests::mute();
    let definition = load(
        "return { parameters = { fuse = { type = 'timer', default = 1 } }, states = {
            Waiting = { transitions = {
                { to = 'Done', minimumTimeInState = 1, heldFor = 1, conditions = 'fuse < 2' },
            } },
            Done = {},
        } }",
    );
    let mut crowd: Crowd<_> = (0..600).map(|_| definition.spawn()).collect();
    crowd.update(0.0, &mut ());
    assert!(catch_unwind(AssertUnwindSafe(|| cut_short(&mut crowd))).is_err());
    crowd.swap_remove(0);

    crowd.update(0.05, &mut ());
    assert_eq!(crowd.changed().count(), 0);
    crowd.update(0.1, &mut ());
    let fuse = definition.parameter::<f32>("fuse").unwrap();
    assert!(crowd.machines().all(|agent| agent.get(fuse) == 0.0));
    assert_eq!(crowd.changed().count(), 599);
}

#[test]
fn waits_end_on_time_after_a_panic() {
    check(|crowd| crowd.update(0.9, &mut Panics));
}

#[test]
fn waits_end_on_time_after_a_panic_on_another_thread() {
    check(|crowd| drop(crowd.par_update(0.9, &mut [(); 600], |_, _| Panics)));
}
