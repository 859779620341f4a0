//! The workers, and the clicks that order them about.

use fsm_examples::{Demo, Input, STEP, Script};
use macroquad::input::KeyCode::{S, Tab};
use macroquad::math::{Vec2, vec2};

use crate::ai::Worker;
use crate::land::Land;

const SELECTION_RANGE: f32 = 18.0;

pub struct Game {
    pub land: Land,
    pub workers: [Worker; 3],
    pub selected: usize,
}

impl Default for Game {
    fn default() -> Self {
        let workers = [
            Worker::new("Red", vec2(380.0, 290.0)),
            Worker::new("Blue", vec2(480.0, 290.0)),
            Worker::new("Gold", vec2(580.0, 290.0)),
        ];
        Self { land: Land::new(), workers, selected: 0 }
    }
}

impl Game {
    fn click(&mut self, point: Vec2) {
        let is_clicked = |worker: &Worker| worker.position.distance(point) < SELECTION_RANGE;
        match self.workers.iter().position(is_clicked) {
            Some(index) => self.selected = index,
            None => self.workers[self.selected].order(self.land.target_at(point), &mut self.land),
        }
    }
}

impl Demo for Game {
    const TITLE: &'static str = "Village";
    const CONTROLS: &'static str =
        "Click a worker, then a plot, tree, slime or spot    Tab: next worker    S: stop";

    fn step(&mut self, input: &Input) {
        if let Some(point) = input.click() {
            self.click(point);
        }
        if input.pressed(Tab) {
            self.selected = (self.selected + 1) % self.workers.len();
        }
        if input.pressed(S) {
            self.workers[self.selected].halt(&mut self.land);
        }
        self.land.step(STEP);
        for worker in &mut self.workers {
            worker.step(&mut self.land, STEP);
        }
    }

    fn script() -> Script {
        let Self { land, workers, .. } = Self::default();
        let red_builds = Script::new().click(land.houses[0].position);
        let blue_attacks = red_builds.click(workers[1].position).click(land.enemies[0].position());
        let gold_builds = blue_attacks.click(workers[2].position).click(land.houses[1].position);
        let gold_is_called_away = gold_builds.wait(1.0).click(vec2(600.0, 400.0));
        gold_is_called_away.wait(20.0)
    }
}
