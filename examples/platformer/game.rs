//! Two heroes and some coins.

use fsm_examples::{Demo, Input, STEP, Script};
use macroquad::input::KeyCode::{Left, Right, Space, Up};
use macroquad::math::{Vec2, vec2};

use crate::ai::Hero;
use crate::body::Intent;
use crate::pilot::Pilot;

pub const COINS: [Vec2; 6] = [
    vec2(365.0, 320.0),
    vec2(555.0, 240.0),
    vec2(745.0, 160.0),
    vec2(500.0, 90.0),
    vec2(265.0, 130.0),
    vec2(60.0, 280.0),
];
const PICKUP_RANGE: f32 = 26.0;

pub struct Game {
    pub player: Hero,
    pub robot: Hero,
    pub coins: Vec<Vec2>,
    pilot: Pilot,
}

impl Default for Game {
    fn default() -> Self {
        Self {
            player: Hero::new("Hero", vec2(90.0, 420.0)),
            robot: Hero::new("Robot", vec2(235.0, 420.0)),
            coins: COINS.to_vec(),
            pilot: Pilot::default(),
        }
    }
}

impl Demo for Game {
    const TITLE: &'static str = "Platformer";
    const CONTROLS: &'static str = "Left, Right: run    Space or Up: jump, higher while held";

    fn step(&mut self, input: &Input) {
        let intent = Intent {
            move_x: input.axis(Left, Right),
            jump_pressed: input.pressed(Space) || input.pressed(Up),
            jump_held: input.held(Space) || input.held(Up),
        };
        self.player.step(intent, STEP);
        self.robot.step(self.pilot.intent(&self.robot.body, STEP), STEP);

        let center = self.player.body.bounds().center();
        self.coins.retain(|coin| coin.distance(center) > PICKUP_RANGE);
    }

    fn script() -> Script {
        let bump_the_ceiling = Script::new().wait(0.5).hold(Space, 0.6);
        let leave_it = bump_the_ceiling.hold(Right, 0.55).wait(0.3);
        let hop = leave_it.hold(Space, 0.1).wait(0.5);
        let jump_on_a_platform = hop.press(Right).hold(Space, 0.8);
        let run_off_its_end = jump_on_a_platform.wait(0.6);
        run_off_its_end.release(Right).wait(3.5)
    }
}
