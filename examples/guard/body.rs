//! The guard's body and its steering, in metres.

use macroquad::math::{Vec2, vec2};

pub const ARENA: Vec2 = vec2(20.0, 10.0);
pub const RADIUS: f32 = 0.4;
pub const SIGHT: f32 = 3.5;
pub const ROUTE: [Vec2; 2] = [vec2(12.0, 5.0), vec2(17.0, 5.0)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Look {
    BlueCircle,
    OrangeCone,
    PulsingRedCone,
    GreenCircle,
}

pub struct Body {
    pub position: Vec2,
    pub velocity: Vec2,
    pub look: Look,
    next_post: usize,
}

impl Body {
    pub fn new() -> Self {
        Self { position: ROUTE[1], velocity: Vec2::ZERO, look: Look::BlueCircle, next_post: 0 }
    }

    pub fn toward(&self, point: Vec2) -> Vec2 {
        (point - self.position).normalize_or_zero()
    }

    /// The way to the next post of the route, which changes on arrival.
    pub fn along_route(&mut self) -> Vec2 {
        if self.position.distance(ROUTE[self.next_post]) < 0.1 {
            self.next_post = (self.next_post + 1) % ROUTE.len();
        }
        self.toward(ROUTE[self.next_post])
    }

    /// The way to run from `threat`, fading with distance. Walls push back, so that the guard
    /// veers along them.
    pub fn away_from(&self, threat: Vec2) -> Vec2 {
        const SAFE_DISTANCE: f32 = 9.0;
        const WALL_MARGIN: Vec2 = Vec2::splat(2.0);
        let fear = ((SAFE_DISTANCE - self.position.distance(threat)) / 2.0).clamp(0.0, 1.0);
        let inward = self.position.clamp(WALL_MARGIN, ARENA - WALL_MARGIN) - self.position;
        (inward - self.toward(threat) * fear).clamp_length_max(1.0)
    }

    pub fn advance(&mut self, dt: f32) {
        self.position = keep_in_arena(self.position + self.velocity * dt);
    }
}

pub fn keep_in_arena(position: Vec2) -> Vec2 {
    position.clamp(Vec2::splat(RADIUS), ARENA - RADIUS)
}
