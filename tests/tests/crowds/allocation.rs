//! A crowd in a steady state does not allocate.

use allocation_counter::measure;
use fsm_core::prelude::*;
use fsm_core::{Crowd, Standalone};
use fsm_tests::cases::Case;
use fsm_tests::cases::by_macro::{guard, worker};

use crate::deed::{Vocabulary, perform};

fn check<M: Standalone<Value = u32> + Clone>(fresh: M) {
    fsm_tests::mute();
    let (words, mut dice) = (Vocabulary::of(&fresh), fastrand::Rng::with_seed(1));
    let mut crowd: Crowd<_> = vec![fresh; 700].into_iter().collect();
    crowd.update(0.1, &mut ());
    let mut changes = 0;
    let allocations = measure(|| {
        for _ in 0..20 {
            for index in 0..crowd.len() {
                perform!(&words.input(&mut dice), crowd.member(index), &mut ());
            }
            crowd.update(0.25, &mut ());
            changes += crowd.changed().count();
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(changes > 100, "only {changes} changes");
}

#[test]
fn updates_do_not_allocate() {
    check(guard::Machine::default());
    check(worker::Machine::default());
    check(Case("cases/guard.fsm").load().spawn_carrying());
    check(Case("cases/worker.fsm").load().spawn_carrying());
}
