//! The guard's mind. The file decides which state it is in; this code says what each state does.

use fsm_core::prelude::*;
use fsm_examples::RulesFile;
use macroquad::math::Vec2;

use crate::body::{Body, Look, SIGHT};

fsm_core::include_fsm!("machines/guard.fsm");

pub use guard::State;

/// Follows the file while the game runs. To ship the compiled rules: `type Ai = guard::Machine;`
#[cfg(not(test))]
pub type Ai = fsm_core::Live<guard::Machine>;
#[cfg(test)]
pub type Ai = fsm_core::Recorded<fsm_core::Live<guard::Machine>>;

pub struct Guard {
    pub ai: Ai,
    pub body: Body,
}

impl Guard {
    pub fn new(rules: &RulesFile<Ai>) -> Self {
        Self { ai: rules.spawn().named("Guard"), body: Body::new() }
    }

    pub fn hit(&mut self, damage: f32) {
        self.ai.set(guard::HEALTH, (self.health() - damage).max(0.0));
        self.ai.trigger(guard::WAS_HIT);
    }

    pub fn health(&self) -> f32 {
        self.ai.get(guard::HEALTH)
    }

    pub fn step(&mut self, player: Vec2, dt: f32) {
        let distance = self.body.position.distance(player);
        self.ai.set(guard::DISTANCE_TO_PLAYER, distance);
        self.ai.set(guard::CAN_SEE_PLAYER, distance < SIGHT);
        self.ai.update(dt, &mut Scene { body: &mut self.body, player });
        self.body.advance(dt);
    }
}

/// What the states need, lent to the machine for one update.
struct Scene<'a> {
    body: &'a mut Body,
    player: Vec2,
}

impl Behavior<guard::Machine> for Scene<'_> {
    fn enter(&mut self, state: State, _: &mut Context<'_, guard::Machine>) {
        self.body.look = match state {
            State::Patrol => Look::BlueCircle,
            State::Chase => Look::OrangeCone,
            State::Attack => Look::PulsingRedCone,
            State::Flee => Look::GreenCircle,
        };
    }

    fn update(&mut self, state: State, _: &mut Context<'_, guard::Machine>, _: f32) {
        self.body.velocity = match state {
            State::Patrol => self.body.along_route() * 1.5,
            State::Chase => self.body.toward(self.player) * 2.4,
            State::Attack => Vec2::ZERO,
            State::Flee => self.body.away_from(self.player) * 4.0,
        };
    }
}
