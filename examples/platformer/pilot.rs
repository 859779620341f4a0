//! The computer's controller: it tours the platforms, and rests after each lap.

use macroquad::math::{Vec2, vec2};

use crate::body::{Body, Intent};

pub const TOUR: [Vec2; 5] = [
    vec2(365.0, 350.0),
    vec2(555.0, 270.0),
    vec2(745.0, 190.0),
    vec2(900.0, 440.0),
    vec2(235.0, 440.0),
];
const REST_SECONDS: f32 = 4.5;
const JUMP_RANGE: f32 = 150.0;
const NEAR: f32 = 14.0;

#[derive(Default)]
pub struct Pilot {
    next: usize,
    rest: f32,
}

impl Pilot {
    pub fn intent(&mut self, body: &Body, dt: f32) -> Intent {
        if self.rest > 0.0 {
            self.rest -= dt;
            return Intent::default();
        }
        if body.is_grounded && body.feet.distance(TOUR[self.next]) < NEAR {
            self.next = (self.next + 1) % TOUR.len();
            if self.next == 0 {
                self.rest = REST_SECONDS;
                return Intent::default();
            }
        }
        let way = TOUR[self.next] - body.feet;
        Intent {
            move_x: way.x.signum(),
            jump_pressed: body.is_grounded && way.y < 0.0 && way.x.abs() < JUMP_RANGE,
            jump_held: true,
        }
    }
}
