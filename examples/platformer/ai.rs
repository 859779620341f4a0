//! A hero's states. They read an [`Intent`] and never the keyboard, so anyone can drive a hero.

use fsm_core::prelude::*;
use macroquad::math::Vec2;

use crate::body::{Body, Contact, Intent};

fsm_core::include_fsm!("machines/platformer.fsm");

pub use platformer::State;
use platformer::{Action, Machine, Message};

const JUMP_SPEED: f32 = 690.0;
const GROUND_ACCELERATION: f32 = 2400.0;
const AIR_ACCELERATION: f32 = 1400.0;
const SECONDS_TO_BOREDOM: f32 = 3.0;

#[cfg(not(test))]
type Ai = Machine;
#[cfg(test)]
type Ai = fsm_core::Recorded<Machine>;

pub struct Hero {
    pub ai: Ai,
    pub body: Body,
}

impl Hero {
    pub fn new(name: &'static str, feet: Vec2) -> Self {
        Self { ai: Ai::default().named(name), body: Body::new(feet) }
    }

    pub fn step(&mut self, intent: Intent, dt: f32) {
        let Self { ai, body } = self;
        let before = std::mem::replace(&mut body.intent, intent);
        ai.set(platformer::MOVE_X, intent.move_x);
        ai.set(platformer::JUMP_HELD, intent.jump_held);

        if intent.move_x != before.move_x {
            ai.send(if intent.move_x == 0.0 { Message::Stop } else { Message::Move }, body);
        }
        if intent.jump_pressed {
            ai.send(Message::Jump, body);
        }
        ai.set(platformer::RISING, body.velocity.y < 0.0);
        ai.update(dt, body);

        if let Some(contact) = body.advance(dt) {
            let message = match contact {
                Contact::Landed { speed } => Message::Hitground { speed },
                Contact::BumpedHead => Message::Hitroof,
                Contact::LostFooting => Message::Fall,
            };
            ai.send(message, body);
        }
    }
}

impl Behavior<Machine> for Body {
    fn enter(&mut self, state: State, _: &mut Context<'_, Machine>) {
        if state == State::Jumping {
            self.velocity.y = -JUMP_SPEED;
        }
    }

    fn exit(&mut self, state: State, _: &mut Context<'_, Machine>) {
        match state {
            State::Standing => self.is_bored = false,
            // Losing most of the speed makes a tap a hop.
            State::Jumping if self.velocity.y < 0.0 => self.velocity.y *= 0.3,
            _ => {}
        }
    }

    fn update(&mut self, state: State, cx: &mut Context<'_, Machine>, dt: f32) {
        match state {
            State::Standing => {
                self.steer(GROUND_ACCELERATION * dt);
                self.is_bored = cx.time_in_state() >= SECONDS_TO_BOREDOM;
            }
            State::Running => self.steer(GROUND_ACCELERATION * dt),
            // The air has no friction: with no intent, the hero keeps its speed.
            State::Jumping | State::Falling if self.intent.move_x == 0.0 => {}
            State::Jumping | State::Falling => self.steer(AIR_ACCELERATION * dt),
        }
    }

    fn action(&mut self, action: Action, _: &mut Context<'_, Machine>) {
        match action {
            Action::HardLanding => self.squash = 1.0,
        }
    }
}
