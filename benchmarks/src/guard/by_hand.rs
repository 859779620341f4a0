//! The guard as an enum and a `match`.

use super::game::State::{self, Attack, Chase, Flee, Patrol};
use super::game::{Facts, Guards, Hit, Senses};
use crate::game::Leaf;
use crate::rival::{Calls, Rival};

#[derive(Default)]
pub struct ByHand {
    state: State,
    facts: Facts,
}

impl ByHand {
    #[inline]
    fn next(&self) -> Option<State> {
        let Facts { senses, was_hit, time } = &self.facts;
        match self.state {
            state if senses.health < 20.0 && state != Flee => Some(Flee),
            Patrol if senses.sees || *was_hit => Some(Chase),
            Chase if senses.distance < 1.1 => Some(Attack),
            Chase if !senses.sees && *time >= 2.0 => Some(Patrol),
            Attack if senses.distance > 1.4 => Some(Chase),
            Flee if senses.health > 50.0 => Some(Patrol),
            _ => None,
        }
    }
}

impl Rival<Guards> for ByHand {
    #[inline]
    fn receive(&mut self, _: Hit) {
        self.facts.was_hit = true;
    }

    #[inline]
    fn update<const CALLS: bool>(&mut self, senses: Senses, dt: f32, mut calls: Calls<'_, CALLS>) {
        self.facts.senses = senses;
        self.facts.time += dt;
        if let Some(next) = self.next() {
            calls.change(self.state, next);
            (self.state, self.facts.time) = (next, 0.0);
        }
        calls.update(self.state, dt);
        self.facts.was_hit = false;
    }

    fn leaves(&self) -> u32 {
        self.state.bit()
    }
}
