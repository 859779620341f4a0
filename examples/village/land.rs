//! Everything that a worker can be sent to, in pixels.

use macroquad::math::{Vec2, vec2};

pub const LOGS_PER_HOUSE: u8 = 3;
pub const ENEMY_HEALTH: u8 = 4;
const RESPAWN_SECONDS: f32 = 10.0;
/// The size of trees, houses and enemies, both to click on and to walk up to.
const RADIUS: f32 = 34.0;

pub const TREES: [Vec2; 7] = [
    vec2(70.0, 110.0),
    vec2(160.0, 150.0),
    vec2(60.0, 240.0),
    vec2(150.0, 320.0),
    vec2(70.0, 410.0),
    vec2(250.0, 80.0),
    vec2(690.0, 90.0),
];

/// The value on each frame of a worker's stack.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Target {
    #[default]
    Nothing,
    Spot(Vec2),
    Tree(usize),
    House(usize),
    Enemy(usize),
}

pub struct House {
    pub position: Vec2,
    pub logs: u8,
}

/// A slime, which circles its lair and comes back a while after it dies.
pub struct Enemy {
    lair: Vec2,
    angle: f32,
    seconds_dead: f32,
    pub health: u8,
}

impl Enemy {
    pub fn position(&self) -> Vec2 {
        self.lair + Vec2::from_angle(self.angle) * 55.0
    }

    fn step(&mut self, dt: f32) {
        if self.health > 0 {
            self.angle = (self.angle + 0.4 * dt) % std::f32::consts::TAU;
        } else if self.seconds_dead < RESPAWN_SECONDS {
            self.seconds_dead += dt;
        } else {
            (self.health, self.seconds_dead) = (ENEMY_HEALTH, 0.0);
        }
    }
}

pub struct Land {
    pub houses: [House; 3],
    pub enemies: [Enemy; 2],
}

impl Land {
    pub fn new() -> Self {
        let plots = [vec2(390.0, 170.0), vec2(540.0, 170.0), vec2(400.0, 400.0)];
        let lairs = [(vec2(840.0, 210.0), 0.0), (vec2(770.0, 380.0), 3.0)];
        let enemy = |(lair, angle)| Enemy { lair, angle, seconds_dead: 0.0, health: ENEMY_HEALTH };
        Self {
            houses: plots.map(|position| House { position, logs: 0 }),
            enemies: lairs.map(enemy),
        }
    }

    pub fn step(&mut self, dt: f32) {
        self.enemies.iter_mut().for_each(|enemy| enemy.step(dt));
    }

    pub fn locate(&self, target: Target) -> Option<Vec2> {
        match target {
            Target::Nothing => None,
            Target::Spot(point) => Some(point),
            Target::Tree(index) => Some(TREES[index]),
            Target::House(index) => Some(self.houses[index].position),
            Target::Enemy(index) => Some(self.enemies[index].position()),
        }
    }

    /// How far `point` is from the target's edge: negative inside it.
    pub fn distance(&self, target: Target, point: Vec2) -> f32 {
        let radius = if matches!(target, Target::Spot(_)) { 0.0 } else { RADIUS };
        self.locate(target).map_or(0.0, |center| center.distance(point) - radius)
    }

    /// Whether the target is a finished house or a dead enemy.
    pub fn is_done(&self, target: Target) -> bool {
        match target {
            Target::House(index) => self.houses[index].logs >= LOGS_PER_HOUSE,
            Target::Enemy(index) => self.enemies[index].health == 0,
            Target::Nothing | Target::Spot(_) | Target::Tree(_) => false,
        }
    }

    /// Adds a log to a house, or wounds an enemy.
    pub fn work_on(&mut self, target: Target) {
        match target {
            Target::House(index) if !self.is_done(target) => self.houses[index].logs += 1,
            Target::Enemy(index) if !self.is_done(target) => self.enemies[index].health -= 1,
            _ => {}
        }
    }

    /// What a click at `point` means.
    pub fn target_at(&self, point: Vec2) -> Target {
        let mut targets = (0..self.enemies.len())
            .map(Target::Enemy)
            .chain((0..self.houses.len()).map(Target::House))
            .chain((0..TREES.len()).map(Target::Tree));
        targets
            .find(|&target| !self.is_done(target) && self.distance(target, point) < 0.0)
            .unwrap_or(Target::Spot(point))
    }

    pub fn nearest_tree(point: Vec2) -> Target {
        let distance = |&index: &usize| TREES[index].distance(point);
        let nearest = (0..TREES.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)));
        nearest.map_or(Target::Nothing, Target::Tree)
    }
}
