//! A worker's tasks. Each frame of its stack carries a [`Target`], so one GoTo serves them all.

use fsm_core::prelude::*;
use macroquad::math::Vec2;

use crate::land::{Land, Target};

fsm_core::include_fsm!("machines/worker.fsm");

pub use worker::State;
use worker::{Action, Message};

type Machine = worker::Machine<Target>;

const WALK_SPEED: f32 = 130.0;

#[cfg(not(test))]
type Ai = Machine;
#[cfg(test)]
type Ai = fsm_core::Recorded<Machine>;

pub struct Worker {
    pub ai: Ai,
    pub position: Vec2,
}

impl Worker {
    pub fn new(name: &'static str, position: Vec2) -> Self {
        Self { ai: Ai::default().named(name), position }
    }

    /// A new order replaces the whole stack.
    pub fn order(&mut self, target: Target, land: &mut Land) {
        let task = match target {
            Target::Nothing => State::Idle,
            Target::Spot(_) => State::GoTo,
            Target::Tree(_) => State::GatherWood,
            Target::House(_) => State::BuildHouse,
            Target::Enemy(_) => State::Attack,
        };
        self.ai.clear_to(task, target, &mut Scene { position: &mut self.position, land });
    }

    pub fn halt(&mut self, land: &mut Land) {
        self.ai.send(Message::Halt, &mut Scene { position: &mut self.position, land });
    }

    pub fn has_wood(&self) -> bool {
        self.ai.get(worker::HAS_WOOD)
    }

    pub fn step(&mut self, land: &mut Land, dt: f32) {
        let target = *self.ai.value();
        self.ai.set(worker::DISTANCE, land.distance(target, self.position));
        self.ai.set(worker::TARGET_DONE, land.is_done(target));
        self.ai.update(dt, &mut Scene { position: &mut self.position, land });
    }
}

/// What the tasks need, lent to the machine for one call.
struct Scene<'a> {
    position: &'a mut Vec2,
    land: &'a mut Land,
}

impl Behavior<Machine> for Scene<'_> {
    fn update(&mut self, state: State, cx: &mut Context<'_, Machine>, dt: f32) {
        let target = *cx.value();
        match state {
            // A push from code, because it brings a new target. Pushes in the file keep the old.
            State::BuildHouse if !cx.get(worker::HAS_WOOD) && !self.land.is_done(target) => {
                cx.push(State::GatherWood, Land::nearest_tree(*self.position));
            }
            State::GoTo => {
                if let Some(place) = self.land.locate(target) {
                    *self.position += (place - *self.position).clamp_length_max(WALK_SPEED * dt);
                }
            }
            _ => {}
        }
    }

    fn action(&mut self, action: Action, cx: &mut Context<'_, Machine>) {
        match action {
            Action::TakeWood => cx.set(worker::HAS_WOOD, true),
            Action::UseWood => {
                cx.set(worker::HAS_WOOD, false);
                self.land.work_on(*cx.value());
            }
            Action::Wound => self.land.work_on(*cx.value()),
        }
    }
}
