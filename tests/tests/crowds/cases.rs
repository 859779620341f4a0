//! The cases give their traces when a crowd makes the updates.

use fsm_cli::runner::Style;
use fsm_core::__private::Parts;
use fsm_core::prelude::*;
use fsm_core::{Crowd, Standalone};
use fsm_tests::cases::{self, Case, by_macro};
use fsm_tests::{assert_same_lines, run};

/// An agent that joins a crowd for each update.
struct InCrowd<M>(M);

impl<M: StateMachine> Parts<M::Message, M::Value> for InCrowd<M> {
    type Store = M::Store;
    type Rules = M::Rules;

    fn parts(&self) -> (&M::Store, &M::Rules) {
        self.0.parts()
    }

    fn parts_mut(&mut self) -> (&mut M::Store, &M::Rules) {
        self.0.parts_mut()
    }
}

impl<M: Standalone<Value: 'static> + Clone> StateMachine for InCrowd<M> {
    type State = M::State;
    type Action = M::Action;
    type Message = M::Message;
    type Value = M::Value;
    type Marker = M::Marker;
    type Base = M::Base;

    fn update<B: Behavior<M::Base> + ?Sized>(&mut self, dt: impl Into<Dt>, behavior: &mut B) {
        let mut crowd = Crowd::from_iter([self.0.clone()]);
        crowd.update(dt, behavior);
        self.0 = crowd.machine(0);
    }
}

fn assert_gives_trace(case: Case, machine: impl Standalone<Value: 'static> + Clone) {
    let trace = run(InCrowd(machine), &case.read("script"), Style::Trace);
    assert_same_lines(&trace, &case.read("trace"));
}

#[test]
fn loaded() {
    for case in cases::all() {
        assert_gives_trace(case, case.load().spawn());
    }
}

macro_rules! test_generated {
    ($($name:ident),+) => {$(
        #[test]
        fn $name() {
            let case = Case(concat!("cases/rules/", stringify!($name), ".fsm"));
            assert_gives_trace(case, by_macro::$name::Machine::new());
        }
    )+};
}

test_generated!(fire_rate, final_overshoot, nested_death, parry, deferred_hits);
test_generated!(variant_keeps_writes, merged_declaration);
