//! The guard as statig's states. It has no `anyState`, so each state checks health first.

use statig::blocking::InitializedStateMachine;
use statig::prelude::*;

use super::game::{self, Facts, Guards, Hit, Senses};
use crate::game::Leaf;
use crate::rival::{Calls, Rival};

pub struct Guard;

#[state_machine(initial = "State::patrol()")]
impl Guard {
    #[state]
    fn patrol(event: &Facts) -> Outcome<State> {
        if event.senses.health < 20.0 {
            Transition(State::flee())
        } else if event.senses.sees || event.was_hit {
            Transition(State::chase())
        } else {
            Handled
        }
    }

    #[state]
    fn chase(event: &Facts) -> Outcome<State> {
        if event.senses.health < 20.0 {
            Transition(State::flee())
        } else if event.senses.distance < 1.1 {
            Transition(State::attack())
        } else if !event.senses.sees && event.time >= 2.0 {
            Transition(State::patrol())
        } else {
            Handled
        }
    }

    #[state]
    fn attack(event: &Facts) -> Outcome<State> {
        if event.senses.health < 20.0 {
            Transition(State::flee())
        } else if event.senses.distance > 1.4 {
            Transition(State::chase())
        } else {
            Handled
        }
    }

    #[state]
    fn flee(event: &Facts) -> Outcome<State> {
        if event.senses.health > 50.0 { Transition(State::patrol()) } else { Handled }
    }
}

pub struct WithStatig {
    machine: InitializedStateMachine<Guard>,
    facts: Facts,
}

impl WithStatig {
    #[inline]
    fn state(&self) -> game::State {
        match self.machine.state() {
            State::Patrol {} => game::State::Patrol,
            State::Chase {} => game::State::Chase,
            State::Attack {} => game::State::Attack,
            State::Flee {} => game::State::Flee,
        }
    }
}

impl Default for WithStatig {
    fn default() -> Self {
        Self { machine: Guard.uninitialized_state_machine().init(), facts: Facts::default() }
    }
}

impl Rival<Guards> for WithStatig {
    #[inline]
    fn receive(&mut self, _: Hit) {
        self.facts.was_hit = true;
    }

    #[inline]
    fn update<const CALLS: bool>(&mut self, senses: Senses, dt: f32, mut calls: Calls<'_, CALLS>) {
        self.facts.senses = senses;
        self.facts.time += dt;
        let before = self.state();
        self.machine.handle(&self.facts);
        if self.state() != before {
            calls.change(before, self.state());
            self.facts.time = 0.0;
        }
        calls.update(self.state(), dt);
        self.facts.was_hit = false;
    }

    fn leaves(&self) -> u32 {
        self.state().bit()
    }
}
