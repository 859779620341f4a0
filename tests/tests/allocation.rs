//! A running machine does not allocate. This has its own binary, since it replaces the allocator.

use std::hint::black_box;

use allocation_counter::measure;
use fsm_core::outline::{AnyParameter, ParameterInfo, Value};
use fsm_core::prelude::*;
use fsm_tests::cases::{Case, by_macro};

/// Counts changes of state, and answers every tenth `update` callback with a request.
#[derive(Default)]
struct Busy {
    enters: u32,
    updates: u32,
}

impl<M: StateMachine> Behavior<M> for Busy {
    fn enter(&mut self, _: M::State, _: &mut Context<'_, M>) {
        self.enters += 1;
    }

    fn update(&mut self, state: M::State, cx: &mut Context<'_, M>, _: f32) {
        self.updates += 1;
        match self.updates % 30 {
            0 => cx.go_to(state),
            10 => cx.push(state, M::Value::default()),
            20 => cx.pop(),
            _ => {}
        }
    }
}

fn assert_runs_without_allocating<M: StateMachine>(mut machine: M) {
    // The sink still formats each line, so that the wording is counted too.
    fsm_core::debug::set_sink(|line| {
        std::io::Write::write_fmt(&mut std::io::sink(), format_args!("{line}")).unwrap();
    });
    let outline = machine.outline();
    let parameters: Vec<_> = outline.parameters().map(ParameterInfo::handle).collect();
    let messages = outline.messages().map(|message| {
        let values: Vec<Value> = message.fields().map(|(_, kind)| kind.decode(0)).collect();
        message.build(&values).unwrap()
    });
    let messages: Vec<_> = messages.collect();
    let (mut game, mut dice) = (Busy::default(), fastrand::Rng::with_seed(1));

    let allocations = measure(|| {
        for _ in 0..2000 {
            match dice.choice(&parameters) {
                Some(&AnyParameter::Float(handle)) => machine.set(handle, dice.f32() * 90.0 - 9.0),
                Some(&AnyParameter::Int(handle)) => machine.set(handle, dice.i32(0..9)),
                Some(&AnyParameter::Bool(handle)) => machine.set(handle, dice.bool()),
                Some(&AnyParameter::Trigger(handle)) => machine.trigger(handle),
                _ => {}
            }
            if let Some(message) = dice.choice(&messages) {
                machine.send(message.clone(), &mut game);
            }
            machine.update(0.25, &mut game);
        }
    });
    assert_eq!(allocations.count_total, 0);
    assert!(game.enters > 100, "only {} states were entered", game.enters);
}

macro_rules! test_cases {
    ($($name:ident),+) => {$(
        #[test]
        fn $name() {
            assert_runs_without_allocating(by_macro::$name::Machine::new());
            let case = Case(concat!("cases/", stringify!($name), ".fsm"));
            assert_runs_without_allocating(case.load().spawn());
        }
    )+};
}

test_cases!(guard, sentry, platformer, worker, boss);

#[test]
fn creating_and_cloning_a_generated_machine_does_not_allocate() {
    let create = || drop(black_box(by_macro::worker::Machine::new().named("Worker")).clone());
    assert_eq!(measure(create).count_total, 0);
}

#[test]
fn the_counter_sees_allocations() {
    assert_eq!(measure(|| drop(black_box(Box::new(1)))).count_total, 1);
}
