//! The soldier as statig's states and superstates.
//!
//! statig asks the leaf first and has no `anyState`, so a state defers when an outer rule would
//! overrule it. Nor has it timers or a stack, so those are kept in its context.

#![expect(clippy::trivially_copy_pass_by_ref, reason = "statig sets the hook's signature")]

use std::convert::Infallible;

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::game::{self, Senses, Soldiers};
use crate::game::Leaf;
use crate::rival::{Calls, Rival};

pub struct Memory {
    time: f32,
    unseen: f32,
    paused: (State, f32),
}

fn is_interrupted(senses: &Senses) -> bool {
    senses.stunned || senses.health < 20.0
}

pub struct Soldier;

#[state_machine(
    initial = "State::idle()",
    state(derive(Clone, Copy, PartialEq)),
    after_transition = "Self::after_transition"
)]
impl Soldier {
    #[superstate]
    fn peace(event: &Senses) -> Outcome<State> {
        if event.stunned {
            Transition(State::stunned())
        } else if event.sees {
            Transition(State::chase())
        } else {
            Handled
        }
    }

    #[state(superstate = "peace")]
    fn idle(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if context.time >= 2.0 && !event.stunned { Transition(State::patrol()) } else { Super }
    }

    #[state(superstate = "peace")]
    fn patrol(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if context.time >= 4.0 && !event.stunned { Transition(State::idle()) } else { Super }
    }

    #[superstate]
    fn combat(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if event.stunned {
            Transition(State::stunned())
        } else if context.unseen >= 1.0 {
            Transition(State::idle())
        } else {
            Handled
        }
    }

    #[superstate(superstate = "combat")]
    fn fight(event: &Senses) -> Outcome<State> {
        if event.health < 20.0 && !event.stunned { Transition(State::flee()) } else { Super }
    }

    #[state(superstate = "fight")]
    fn chase(event: &Senses) -> Outcome<State> {
        if event.distance < 1.1 && !is_interrupted(event) {
            Transition(State::windup())
        } else {
            Super
        }
    }

    #[superstate(superstate = "fight")]
    fn attack(event: &Senses) -> Outcome<State> {
        if event.distance > 1.4 && !is_interrupted(event) {
            Transition(State::chase())
        } else {
            Super
        }
    }

    #[state(superstate = "attack")]
    fn windup(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if context.time >= 0.5 && !is_interrupted(event) {
            Transition(State::strike())
        } else {
            Super
        }
    }

    #[state(superstate = "attack")]
    fn strike(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if context.time >= 0.25 && !is_interrupted(event) {
            Transition(State::recover())
        } else {
            Super
        }
    }

    #[state(superstate = "attack")]
    fn recover(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if context.time >= 1.0 && !is_interrupted(event) {
            Transition(State::windup())
        } else {
            Super
        }
    }

    #[state(superstate = "combat")]
    fn flee(event: &Senses) -> Outcome<State> {
        if event.health > 50.0 && !event.stunned { Transition(State::chase()) } else { Super }
    }

    #[state]
    fn stunned(context: &mut Memory, event: &Senses) -> Outcome<State> {
        if event.stunned { Handled } else { Transition(context.paused.0) }
    }
}

impl Soldier {
    #[expect(clippy::unused_self, reason = "statig sets the hook's signature")]
    fn after_transition(&mut self, source: &State, target: &State, memory: &mut Memory) {
        if *target == State::stunned() {
            memory.paused = (*source, memory.time);
        }
        if *source == State::stunned() {
            (memory.time, memory.unseen) = (memory.paused.1, 0.0);
        } else {
            memory.time = 0.0;
        }
    }
}

pub struct WithStatig {
    machine: InitializedStateMachine<Soldier>,
    memory: Memory,
    senses: Senses,
}

impl WithStatig {
    #[inline]
    fn state(&self) -> game::State {
        match self.machine.state() {
            State::Idle {} => game::State::Idle,
            State::Patrol {} => game::State::Patrol,
            State::Chase {} => game::State::Chase,
            State::Windup {} => game::State::Windup,
            State::Strike {} => game::State::Strike,
            State::Recover {} => game::State::Recover,
            State::Flee {} => game::State::Flee,
            State::Stunned {} => game::State::Stunned,
        }
    }
}

impl Default for WithStatig {
    fn default() -> Self {
        let mut memory = Memory { time: 0.0, unseen: 0.0, paused: (State::idle(), 0.0) };
        let machine = Soldier.uninitialized_state_machine().init_with_context(&mut memory);
        Self { machine, memory, senses: Senses::default() }
    }
}

impl Rival<Soldiers> for WithStatig {
    fn receive(&mut self, _: Infallible) {}

    #[inline]
    fn update<const CALLS: bool>(&mut self, senses: Senses, dt: f32, mut calls: Calls<'_, CALLS>) {
        self.senses = senses;
        self.memory.time += dt;
        self.memory.unseen = if senses.sees { 0.0 } else { self.memory.unseen + dt };
        let before = self.state();
        self.machine.handle_with_context(&self.senses, &mut self.memory);
        if self.state() != before {
            calls.change(before, self.state());
        }
        calls.update(self.state(), dt);
    }

    fn leaves(&self) -> u32 {
        self.state().bit()
    }
}
