//! The boss's body. It senses and moves by the file's tags and values, and names no state or kind.

use std::f32::consts::PI;

use fsm_core::prelude::*;
use fsm_core::{Live, Watched};
use macroquad::math::Vec2;

use crate::arena;
use crate::zone::{Shape, Zone};

fsm_core::include_fsm!("machines/warden.fsm");

use warden::{Action, Machine, Message, enums};
pub use warden::{Tag, Variant};

/// Follows the file while the game runs. To ship the compiled rules: `type Ai = Machine;`
pub type Ai = Live<Machine>;

/// The boss's edge comes no nearer than this as it walks, so that it does not shove the player about.
const STANDOFF: f32 = 0.9;
const JUMP_HEIGHT: f32 = 2.0;
/// Any higher, and the boss is over the player's head.
const HEAD_HEIGHT: f32 = 0.8;

pub struct Boss {
    pub ai: Watched<Ai>,
    pub body: Body,
    /// Where the attack under way will land. It is fixed as the wind-up starts, so it can be dodged.
    pub zone: Option<Zone>,
}

pub struct Body {
    pub position: Vec2,
    pub facing: Vec2,
    pub height: f32,
    pub seconds_since_wound: f32,
    takeoff: Vec2,
}

impl Boss {
    pub fn new(ai: Watched<Ai>, kind: Variant, position: Vec2) -> Self {
        let body = Body {
            position,
            facing: Vec2::NEG_X,
            height: 0.0,
            seconds_since_wound: f32::INFINITY,
            takeoff: position,
        };
        Self { ai: ai.with_variant(kind).named(kind.name()), body, zone: None }
    }

    pub fn hit(&mut self, damage: f32) {
        self.ai.send(Message::Hit { damage }, &mut self.body);
    }

    pub fn step(&mut self, foe: Vec2, foe_is_down: bool, dt: f32) {
        self.body.seconds_since_wound += dt;
        self.ai.set(warden::DISTANCE, self.body.position.distance(foe));
        self.ai.set(warden::FOE_IS_DOWN, foe_is_down);
        self.ai.update(dt, &mut self.body);

        self.body.height = 0.0;
        if self.ai.has_tag(Tag::Windup) || self.ai.has_tag(Tag::Strike) {
            let zone = self.zone.unwrap_or_else(|| self.aim(foe));
            self.zone = Some(zone);
            self.carry_out(zone);
        } else {
            self.zone = None;
            self.walk(foe, dt);
        }
    }

    /// The damage done to whoever stands at `point` in this step, if any.
    pub fn damage_at(&self, point: Vec2) -> Option<f32> {
        let zone = self.zone.filter(|zone| self.ai.has_tag(Tag::Strike) && zone.covers(point))?;
        let is_reached = match zone.shape {
            Shape::Fan { .. } => true,
            Shape::Lane { width } => {
                self.body.position.distance(point) < width / 2.0 + self.radius()
            }
        };
        is_reached.then(|| self.ai.get(warden::STRIKE_DAMAGE))
    }

    /// How much of the wind-up has passed, from 0 to 1.
    pub fn windup(&self) -> f32 {
        if self.ai.has_tag(Tag::Windup) { self.progress() } else { 1.0 }
    }

    pub fn health(&self) -> f32 {
        self.ai.get(warden::MAX_HEALTH) - self.ai.get(warden::WOUNDS)
    }

    pub fn poise(&self) -> f32 {
        self.ai.get(warden::MAX_POISE) - self.ai.get(warden::STRAIN)
    }

    pub fn radius(&self) -> f32 {
        self.ai.get(warden::RADIUS)
    }

    pub fn is_overhead(&self) -> bool {
        self.body.height > HEAD_HEIGHT
    }

    pub fn is_enraged(&self) -> bool {
        self.ai.get(warden::PHASE) == enums::Phase::Enraged
    }

    fn progress(&self) -> f32 {
        (self.ai.time_in_state() / self.ai.get(warden::STEP_TIME).max(f32::EPSILON)).min(1.0)
    }

    fn aim(&mut self, foe: Vec2) -> Zone {
        let radius = self.radius();
        let Self { ai, body, .. } = self;
        body.face(foe);
        body.takeoff = body.position;
        let shape = match ai.get(warden::ZONE_WIDTH) {
            width if width > 0.0 => Shape::Lane { width },
            _ => Shape::Fan {
                arc: ai.get(warden::ZONE_ARC).to_radians(),
                hole: ai.get(warden::ZONE_HOLE),
            },
        };
        let origin = arena::keep_inside(body.position + body.facing * ai.get(warden::LEAP), radius);
        Zone { origin, direction: body.facing, reach: ai.get(warden::ZONE_REACH), shape }
    }

    /// Jumps to the zone during the wind-up, and runs down a lane during the strike.
    fn carry_out(&mut self, zone: Zone) {
        let (windup, takeoff) = (self.windup(), self.body.takeoff);
        self.body.position = takeoff.lerp(zone.origin, windup);
        if self.ai.get(warden::LEAP) > 0.0 {
            self.body.height = (windup * PI).sin() * JUMP_HEIGHT;
        }
        if self.ai.has_tag(Tag::Strike) && matches!(zone.shape, Shape::Lane { .. }) {
            let place = zone.along(self.progress());
            self.body.position = arena::keep_inside(place, self.radius());
        }
    }

    fn walk(&mut self, foe: Vec2, dt: f32) {
        let (radius, stride) = (self.radius(), self.ai.get(warden::SPEED) * dt);
        let body = &mut self.body;
        if stride > 0.0 {
            body.face(foe);
            let gap = (body.position.distance(foe) - radius - STANDOFF).max(0.0);
            body.position =
                arena::keep_inside(body.position + body.facing * stride.min(gap), radius);
        }
    }
}

impl Body {
    fn face(&mut self, point: Vec2) {
        self.facing = (point - self.position).normalize_or(self.facing);
    }
}

impl Behavior<Machine> for Body {
    fn action(&mut self, action: Action, _: &mut Context<'_, Machine>) {
        match action {
            Action::Bleed => self.seconds_since_wound = 0.0,
        }
    }
}
