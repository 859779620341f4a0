//! The player and the guard in their arena.

use fsm_examples::{Demo, Input, RulesFile, STEP, Script};
use macroquad::input::KeyCode::{Down, H, Left, Right, Up};
use macroquad::math::{Vec2, vec2};

use crate::ai::{Ai, Guard};
use crate::body::keep_in_arena;

const PLAYER_SPEED: f32 = 5.0;
/// The player cannot walk any closer to the guard.
const CLOSEST: f32 = 1.0;
const DAMAGE: f32 = 30.0;
const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/machines/guard.fsm");
const START: Vec2 = vec2(4.0, 5.0);

pub struct Game {
    pub player: Vec2,
    pub guard: Guard,
    pub seconds_since_hit: f32,
    pub rules: RulesFile<Ai>,
}

impl Default for Game {
    fn default() -> Self {
        let rules = RulesFile::watch(FILE);
        let guard = Guard::new(&rules);
        Self { player: START, guard, seconds_since_hit: f32::INFINITY, rules }
    }
}

impl Demo for Game {
    const TITLE: &'static str = "Guard";
    const CONTROLS: &'static str =
        "Arrows: move    H: hit the guard    Save guard.fsm: change its mind";

    fn step(&mut self, input: &Input) {
        let direction = vec2(input.axis(Left, Right), input.axis(Up, Down)).normalize_or_zero();
        let guard = self.guard.body.position;
        let offset = self.player + direction * PLAYER_SPEED * STEP - guard;
        let outward = offset.try_normalize().unwrap_or(Vec2::X);
        self.player = keep_in_arena(guard + outward * offset.length().max(CLOSEST));
        self.seconds_since_hit += STEP;
        if input.pressed(H) {
            self.guard.hit(DAMAGE);
            self.seconds_since_hit = 0.0;
        }
        self.guard.step(self.player, STEP);
    }

    fn reload(&mut self) {
        self.rules.reload(&mut self.guard.ai);
    }

    /// Keeps the last good rules, even while the file is broken.
    fn restart(&mut self) {
        (self.player, self.seconds_since_hit) = (START, f32::INFINITY);
        self.guard = Guard::new(&self.rules);
    }

    fn script() -> Script {
        let approach = Script::new().hold(Right, 1.5).wait(2.5);
        let run_away = approach.hold(Left, 2.2).wait(1.0);
        run_away.tap(H).wait(0.4).tap(H).wait(0.4).tap(H).wait(2.0)
    }
}
