//! The ground that an attack covers. What is drawn and what hurts are the same zone.

use macroquad::math::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Zone {
    pub origin: Vec2,
    /// Of length 1.
    pub direction: Vec2,
    pub reach: f32,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// Spans `arc` radians, and starts `hole` away from the origin.
    Fan {
        arc: f32,
        hole: f32,
    },
    Lane {
        width: f32,
    },
}

impl Zone {
    pub fn covers(&self, point: Vec2) -> bool {
        let offset = point - self.origin;
        let (ahead, aside) = (self.direction.dot(offset), self.direction.perp_dot(offset).abs());
        match self.shape {
            Shape::Fan { arc, hole } => {
                (hole..=self.reach).contains(&offset.length()) && aside.atan2(ahead) <= arc / 2.0
            }
            Shape::Lane { width } => (0.0..=self.reach).contains(&ahead) && aside <= width / 2.0,
        }
    }

    /// The point that is `fraction` of the way down the middle.
    pub fn along(&self, fraction: f32) -> Vec2 {
        self.origin + self.direction * self.reach * fraction
    }
}
