//! The floor that the duel is fought on, in metres.

use macroquad::math::{Vec2, vec2};

pub const SIZE: Vec2 = vec2(24.0, 12.0);
/// The wall along the top, which carries the health bars.
pub const WALL: f32 = 1.4;

/// The nearest place to `position` where a body of `radius` fits.
pub fn keep_inside(position: Vec2, radius: f32) -> Vec2 {
    // Not `clamp`, which may panic if an edit makes a body too big for the arena.
    position.max(vec2(0.0, WALL) + radius).min(SIZE - radius)
}
