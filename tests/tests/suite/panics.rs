//! A game that catches a callback's panic still has a whole agent.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use fsm_core::prelude::*;
use fsm_core::{Change, Recorded};
use fsm_tests::cases::by_macro::{alarm, guard};
use fsm_tests::{assert_mentions, cases};

/// Panics in the callback with this number.
struct Fuse(usize);

impl Fuse {
    fn burn(&mut self) {
        self.0 = self.0.wrapping_sub(1);
        if self.0 == usize::MAX {
            // Unlike `panic!`, this prints nothing.
            resume_unwind(Box::new("a bug in the game"));
        }
    }
}

macro_rules! burn {
    ($($callback:ident($($argument:ty),+)),+) => {$(
        fn $callback(&mut self, $(_: $argument),+) {
            self.burn();
        }
    )+};
}

impl<M: StateMachine> Behavior<M> for Fuse {
    burn!(
        enter(M::State, &mut Context<'_, M>),
        exit(M::State, &mut Context<'_, M>),
        pause(M::State, &mut Context<'_, M>),
        resume(M::State, &mut Context<'_, M>),
        update(M::State, &mut Context<'_, M>, f32),
        action(M::Action, &mut Context<'_, M>),
        changed(Change<'_, M>, &Context<'_, M>),
        fault(Fault, &Context<'_, M>)
    );
}

fn blows(call: impl FnOnce()) -> bool {
    catch_unwind(AssertUnwindSafe(call)).is_err()
}

#[test]
fn a_panic_in_any_callback_of_any_call_leaves_an_agent_that_saves_and_runs() {
    fsm_tests::mute();
    let mut panics = 0;
    for case in cases::all() {
        let definition = case.load();
        let states: Vec<_> =
            definition.states().map(fsm_core::outline::StateInfo::handle).collect();
        let mut machine = definition.spawn();
        for (step, &state) in states.iter().cycle().take(24).enumerate() {
            let call = |machine: &mut fsm_core::LoadedMachine, game: &mut Fuse| match step % 8 {
                0 | 4 => machine.update(1.0, game),
                1 | 5 => machine.go_to(state, game),
                2 => _ = machine.push(state, (), game),
                3 => machine.pop(game),
                6 => machine.clear_to(state, (), game),
                _ => machine.stop(game),
            };
            for length in 0.. {
                let mut hurt = machine.clone();
                if !blows(|| call(&mut hurt, &mut Fuse(length))) {
                    break;
                }
                panics += 1;
                let place = format!("{case:?}, step {step}, callback {length}");
                let mut restored = definition.spawn();
                let report = restored.restore(&hurt.snapshot()).expect(&place);
                assert!(report.is_empty(), "{place}: {report}");
                assert_eq!(restored, hurt, "{place}");
                // An `enter` that is owed may panic too.
                blows(|| hurt.update(0.1, &mut Fuse(0)));
                assert!(restored.restore(&hurt.snapshot()).expect(&place).is_empty(), "{place}");
            }
            call(&mut machine, &mut Fuse(usize::MAX));
        }
    }
    assert!(panics > 1000, "only {panics} callbacks were tried");
}

#[test]
fn a_move_that_a_panic_cut_short_is_finished_and_owes_its_enters() {
    let mut machine = alarm::Machine::new();
    machine.go_to(alarm::State::Search, &mut ());
    for (length, owed) in [(0, &["enter Calm", "enter Wait"][..]), (1, &["enter Wait"]), (2, &[])] {
        let (mut hurt, mut calls) = (machine.clone(), fsm_tests::Recorder::default());
        assert!(blows(|| hurt.go_to(alarm::State::Wait, &mut Fuse(length))));
        assert_eq!(hurt.state(), alarm::State::Wait);
        hurt.start(&mut calls);
        assert_eq!(calls.take(), owed);
    }
}

#[test]
fn parameters_are_kept_and_a_trigger_is_seen_once() {
    let mut machine = guard::Machine::new();
    machine.start(&mut ());
    machine.set(guard::HEALTH, 55.0);
    machine.trigger(guard::WAS_HIT);
    assert!(blows(|| machine.update(0.1, &mut Fuse(0))));
    assert_eq!((machine.state(), machine.get(guard::HEALTH)), (guard::State::Chase, 55.0));
    assert!(!machine.is_triggered(guard::WAS_HIT));
}

#[test]
fn the_rest_of_a_crowd_sees_each_trigger_once() {
    fsm_tests::mute();
    let definition = fsm_tests::load(
        "{ parameters = { poke = 'trigger' }, states = {
            Never = { transitions = { { to = 'Once', conditions = 'poke' } } },
            Once = { transitions = { { to = 'Twice', conditions = 'poke' } } },
            Twice = {},
        } }",
    );
    for length in [0, 1, 3, 2001, 3999] {
        let mut crowd: fsm_core::Crowd<_> = (0..1000).map(|_| definition.spawn()).collect();
        crowd.update(0.1, &mut ());
        (0..1000).for_each(|agent| crowd.trigger(agent, definition.trigger("poke").unwrap()));
        assert!(blows(|| crowd.update(0.1, &mut Fuse(length))));
        crowd.update(0.1, &mut ());
        let once = definition.state("Once").unwrap();
        assert!((0..1000).all(|agent| crowd.state(agent) == once), "callback {length}");
    }
}

#[test]
fn a_recording_has_the_call_that_panicked() {
    let mut machine = Recorded::new(guard::Machine::new());
    assert!(blows(|| machine.update(0.25, &mut Fuse(1))));
    assert_mentions(&machine.script(), &["update 0.25\n", "A callback panicked"]);
    assert!(!machine.is_complete());
}

#[test]
fn a_deferred_message_that_a_panic_has_interrupted_is_delivered_at_the_next_call() {
    fsm_tests::mute();
    let definition = fsm_tests::load(
        "{ parameters = { hits = 'int' }, messages = { 'hit' },
        reactions = { { on = 'hit', set = { hits = 'hits + 1' }, action = 'bleed' } },
        states = { Frozen = { defer = 'hit', duration = 1, next = 'Free' }, Free = {} } }",
    );
    let hits = definition.parameter::<i32>("hits").unwrap();
    // The callbacks are `exit`, `enter`, `changed`, and the first message's action.
    for panicking_callback in 0..4 {
        let mut machine = definition.spawn();
        for _ in 0..2 {
            machine.send(definition.message("hit").unwrap(), &mut ());
        }
        assert!(blows(|| machine.update(1.0, &mut Fuse(panicking_callback))));
        let mut crowd: fsm_core::Crowd<_> = [machine.clone()].into_iter().collect();
        machine.update(0.1, &mut ());
        crowd.update(0.1, &mut ());
        assert_eq!([machine.get(hits), crowd.column(hits)[0]], [2, 2], "{panicking_callback}");
    }
}
