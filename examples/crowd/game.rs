//! The field of guards, and the stopwatch.

use std::f32::consts::TAU;
use std::time::{Duration, Instant};

use fsm_examples::{Demo, FIELD, Input, STEP, Script, log};
use macroquad::math::{Vec2, vec2};
use macroquad::rand::RandGenerator;

use crate::ai::{Guards, State};

const GUARDS: usize = 100_000;
const SHOUT_RADIUS: f32 = 150.0;
const STEPS_PER_CENSUS: u32 = 60;
/// Where the pointer counts as being until it moves.
pub const FAR_AWAY: Vec2 = Vec2::splat(-1000.0);

pub struct Game {
    pub guards: Guards,
    pub pointer: Vec2,
    /// A running mean of the time in `Crowd::update`, callbacks included.
    pub update_time: Duration,
    steps: u32,
}

impl Game {
    pub fn new(count: usize) -> Self {
        let (mut guards, dice) = (Guards::default(), RandGenerator::new());
        dice.srand(1);
        let roll = || dice.gen_range(0.0, 1.0);
        for _ in 0..count {
            guards.add(FIELD * vec2(roll(), roll()), Vec2::from_angle(TAU * roll()), 2.0 * roll());
        }
        Self { guards, pointer: FAR_AWAY, update_time: Duration::ZERO, steps: 0 }
    }

    pub fn count(&self, state: State) -> usize {
        self.guards.bodies.iter().filter(|body| body.state == state).count()
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::new(GUARDS)
    }
}

impl Demo for Game {
    const TITLE: &'static str = "Crowd";
    const CONTROLS: &'static str = "Pointer: lure the guards    Click: startle them";

    fn logs_changes_of(_: &str) -> bool {
        false
    }

    fn step(&mut self, input: &Input) {
        self.pointer = input.click().or(input.pointer()).unwrap_or(FAR_AWAY);
        self.guards.sense(self.pointer);
        if let Some(click) = input.click() {
            self.guards.startle(click, SHOUT_RADIUS);
        }

        let start = Instant::now();
        self.guards.think(self.pointer, STEP);
        self.update_time = (15 * self.update_time + start.elapsed()) / 16;

        self.guards.walk(self.pointer, STEP);
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_CENSUS) {
            let census = State::ALL.map(|state| format!("{state} {}", self.count(state)));
            log::write(format!("{} s: {}", self.steps / STEPS_PER_CENSUS, census.join(", ")));
        }
    }

    fn script() -> Script {
        let lure = Script::new().wait(1.0).point(FIELD / 2.0).wait(2.5);
        lure.click(FIELD / 2.0).point(FAR_AWAY).wait(5.5)
    }
}
