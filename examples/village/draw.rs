//! Draws the village, and each worker's stack above it.

use fsm_core::StateMachine;
use fsm_examples::paint;
use macroquad::prelude::*;

use crate::ai::{State, Worker};
use crate::game::Game;
use crate::land::{ENEMY_HEALTH, Enemy, House, LOGS_PER_HOUSE, Land, TREES, Target};

const WOOD: Color = Color::from_hex(0x8a_5a_33);
const SHADOW: Color = Color::new(0.0, 0.0, 0.0, 0.2);
const SHIRTS: [Color; 3] = [RED, BLUE, GOLD];

pub fn game(Game { land, workers, selected }: &Game) {
    paint::checkers(Color::from_hex(0x7d_b4_5c), Color::from_hex(0x82_b9_61));
    TREES.into_iter().for_each(tree);
    land.houses.iter().for_each(house);
    land.enemies.iter().filter(|enemy| enemy.health > 0).for_each(slime);

    let chosen = workers[*selected].position;
    draw_ellipse_lines(chosen.x, chosen.y + 14.0, 19.0, 8.0, 0.0, 2.0, WHITE);
    workers.iter().zip(SHIRTS).for_each(|(worker, shirt)| figure(worker, shirt, land));
    workers.iter().for_each(stack);
}

fn shadow(center: Vec2, width: f32) {
    draw_ellipse(center.x, center.y, width, width * 0.35, 0.0, SHADOW);
}

fn tree(center: Vec2) {
    shadow(center + vec2(0.0, 26.0), 22.0);
    paint::rectangle(center + vec2(-5.0, 4.0), vec2(10.0, 22.0), WOOD);
    for (drop, half_width, color) in [(12.0, 28.0, 0x27_6b_3a), (-6.0, 21.0, 0x2f_7f_45)] {
        let (base, side) = (center + vec2(0.0, drop), vec2(half_width, 0.0));
        draw_triangle(base - vec2(0.0, 34.0), base - side, base + side, Color::from_hex(color));
    }
}

fn house(&House { position, logs }: &House) {
    paint::rectangle(position - 30.0, Vec2::splat(60.0), Color::from_hex(0xcd_b5_83));
    for log in 0..logs {
        let corner = position + vec2(-25.0, 14.0 - 12.0 * f32::from(log));
        paint::rectangle(corner, vec2(50.0, 12.0), DARKBROWN);
        paint::rectangle(corner + 1.0, vec2(48.0, 10.0), WOOD);
    }
    if logs < LOGS_PER_HOUSE {
        paint::label(&format!("{logs}/{LOGS_PER_HOUSE} logs"), position + vec2(0.0, 42.0), WHITE);
    } else {
        let (eaves, side) = (position - vec2(0.0, 10.0), vec2(35.0, 0.0));
        draw_triangle(eaves - vec2(0.0, 32.0), eaves - side, eaves + side, MAROON);
        paint::rectangle(position + vec2(-6.0, 6.0), vec2(12.0, 20.0), paint::INK);
    }
}

fn slime(enemy: &Enemy) {
    let center = enemy.position();
    shadow(center + vec2(0.0, 12.0), 21.0);
    draw_ellipse(center.x, center.y, 20.0, 15.0, 0.0, Color::from_hex(0x8e_4f_c9));
    for side in [-7.0, 7.0] {
        paint::disc(center + vec2(side, -3.0), 4.0, WHITE);
        paint::disc(center + vec2(side - 1.0, -3.0), 2.0, paint::INK);
    }
    paint::bar(center + vec2(0.0, 26.0), f32::from(enemy.health) / f32::from(ENEMY_HEALTH), RED);
}

fn figure(worker: &Worker, shirt: Color, land: &Land) {
    let (mut center, swing) = (worker.position, (worker.ai.time_in_state() * 14.0).sin());
    let target = land.locate(*worker.ai.value()).unwrap_or(center);
    shadow(center + vec2(0.0, 14.0), 12.0);
    match worker.ai.state() {
        State::GoTo => {
            paint::line(center, target, 1.5, shirt.with_alpha(0.5));
            center.y -= 3.0 * swing.abs();
        }
        State::Chop | State::Construct | State::Strike => {
            let tip = center + Vec2::from_angle((target - center).to_angle() + 0.7 * swing) * 26.0;
            paint::line(center, tip, 3.0, DARKBROWN);
            paint::disc(tip, 4.5, LIGHTGRAY);
        }
        State::Idle | State::BuildHouse | State::GatherWood | State::Attack => {}
    }
    paint::disc(center + vec2(0.0, 3.0), 12.0, paint::INK);
    paint::disc(center + vec2(0.0, 3.0), 10.5, shirt);
    paint::disc(center - vec2(0.0, 10.0), 8.0, paint::INK);
    paint::disc(center - vec2(0.0, 10.0), 6.5, Color::from_hex(0xf5_d0_a9));
    if worker.has_wood() {
        paint::line(center + vec2(-17.0, 8.0), center + vec2(17.0, 1.0), 7.0, WOOD);
    }
}

/// The frames from the bottom up, with the active one bright.
fn stack(worker: &Worker) {
    let (depth, row) = (worker.ai.depth(), paint::LABEL_HEIGHT + 1.0);
    let height: f32 = worker.ai.stack().map(|_| row).sum();
    let mut center = vec2(worker.position.x, (worker.position.y - 32.0).max(height - row / 2.0));
    for (index, frame) in worker.ai.stack().enumerate() {
        let target = match *frame.value() {
            Target::Nothing | Target::Spot(_) => String::new(),
            Target::Tree(index) => format!(" (tree {index})"),
            Target::House(index) => format!(" (plot {index})"),
            Target::Enemy(index) => format!(" (slime {index})"),
        };
        let color = if index + 1 == depth { GOLD } else { LIGHTGRAY };
        paint::label(&format!("{}{target}", frame.state()), center, color);
        center.y -= row;
    }
}
