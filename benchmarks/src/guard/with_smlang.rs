//! The guard as smlang's table of guarded transitions.

use super::game::{Facts, Guards, Hit, Senses, State};
use crate::game::Leaf;
use crate::rival::{Calls, Rival};

smlang::statemachine! {
    transitions: {
        *Patrol + Tick [is_hurt] = Flee,
        Patrol + Tick [is_alerted] = Chase,
        Chase + Tick [is_hurt] = Flee,
        Chase + Tick [is_near] = Attack,
        Chase + Tick [has_given_up] = Patrol,
        Attack + Tick [is_hurt] = Flee,
        Attack + Tick [is_far] = Chase,
        Flee + Tick [is_healed] = Patrol,
    }
}

impl StateMachineContext for Facts {
    fn is_hurt(&self) -> Result<bool, ()> {
        Ok(self.senses.health < 20.0)
    }

    fn is_alerted(&self) -> Result<bool, ()> {
        Ok(self.senses.sees || self.was_hit)
    }

    fn is_near(&self) -> Result<bool, ()> {
        Ok(self.senses.distance < 1.1)
    }

    fn has_given_up(&self) -> Result<bool, ()> {
        Ok(!self.senses.sees && self.time >= 2.0)
    }

    fn is_far(&self) -> Result<bool, ()> {
        Ok(self.senses.distance > 1.4)
    }

    fn is_healed(&self) -> Result<bool, ()> {
        Ok(self.senses.health > 50.0)
    }
}

pub struct WithSmlang(StateMachine<Facts>);

impl WithSmlang {
    #[inline]
    fn state(&self) -> State {
        match self.0.state() {
            States::Patrol => State::Patrol,
            States::Chase => State::Chase,
            States::Attack => State::Attack,
            States::Flee => State::Flee,
        }
    }
}

impl Default for WithSmlang {
    fn default() -> Self {
        Self(StateMachine::new(Facts::default()))
    }
}

impl Rival<Guards> for WithSmlang {
    #[inline]
    fn receive(&mut self, _: Hit) {
        self.0.context_mut().was_hit = true;
    }

    #[inline]
    fn update<const CALLS: bool>(&mut self, senses: Senses, dt: f32, mut calls: Calls<'_, CALLS>) {
        self.0.context_mut().senses = senses;
        self.0.context_mut().time += dt;
        let before = self.state();
        if self.0.process_event(Events::Tick).is_ok() {
            calls.change(before, self.state());
            self.0.context_mut().time = 0.0;
        }
        calls.update(self.state(), dt);
        self.0.context_mut().was_hit = false;
    }

    fn leaves(&self) -> u32 {
        self.state().bit()
    }
}
