//! The player's body. It reads an [`Intent`] and never the keyboard, so the pilot can drive it too.

use fsm_core::prelude::*;
use fsm_core::{Live, Watched};
use macroquad::math::Vec2;

use crate::arena;
use crate::boss::Boss;

fsm_core::include_fsm!("machines/duelist.fsm");

pub use duelist::Tag;
use duelist::{Action, Machine, Message};

pub type Ai = Live<Machine>;

pub const NAME: &str = "You";
pub const RADIUS: f32 = 0.35;

/// What the player's controller, human or not, wants in this step.
#[derive(Clone, Copy, Default)]
pub struct Intent {
    pub direction: Vec2,
    pub slash: bool,
    pub roll: bool,
}

pub struct Player {
    pub ai: Watched<Ai>,
    pub position: Vec2,
    /// The way it last moved, which a roll keeps to.
    heading: Vec2,
}

impl Player {
    pub fn new(ai: Watched<Ai>, position: Vec2) -> Self {
        Self { ai: ai.named(NAME), position, heading: Vec2::X }
    }

    pub fn hit(&mut self, damage: f32, from: Vec2) {
        if self.ai.send(Message::Hit { damage }, &mut ()) {
            self.heading = (self.position - from).normalize_or(self.heading);
        }
    }

    pub fn health(&self) -> f32 {
        self.ai.get(duelist::MAX_HEALTH) - self.ai.get(duelist::WOUNDS)
    }

    pub fn is_down(&self) -> bool {
        self.ai.has_tag(Tag::Down)
    }

    pub fn step(&mut self, intent: Intent, boss: &mut Boss, dt: f32) {
        if intent.slash {
            self.ai.trigger(duelist::SLASH);
        }
        if intent.roll {
            self.ai.trigger(duelist::ROLL);
        }
        if !self.is_carried() {
            self.heading = intent.direction.normalize_or(self.heading);
        }
        self.ai.update(dt, &mut Scene { position: self.position, boss });

        if self.is_carried() || intent.direction != Vec2::ZERO {
            self.position += self.heading * self.ai.get(duelist::SPEED) * dt;
        }
        if !self.ai.has_tag(Tag::Rolling) && !boss.is_overhead() {
            let offset = self.position - boss.body.position;
            let overlap = (RADIUS + boss.radius() - offset.length()).max(0.0);
            self.position += offset.normalize_or(self.heading) * overlap;
        }
        self.position = arena::keep_inside(self.position, RADIUS);
    }

    /// Whether it moves on whatever its controller wants.
    fn is_carried(&self) -> bool {
        self.ai.has_tag(Tag::Rolling) || self.ai.has_tag(Tag::Thrown)
    }
}

/// What the sword needs, lent to the machine for one update.
struct Scene<'a> {
    position: Vec2,
    boss: &'a mut Boss,
}

impl Behavior<Machine> for Scene<'_> {
    fn action(&mut self, action: Action, cx: &mut Context<'_, Machine>) {
        match action {
            Action::Cut => {
                let gap = self.position.distance(self.boss.body.position) - self.boss.radius();
                if gap <= cx.get(duelist::REACH) && !self.boss.is_overhead() {
                    self.boss.hit(cx.get(duelist::DAMAGE));
                }
            }
        }
    }
}
