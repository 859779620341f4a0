//! Draws the arena.

use std::f32::consts::TAU;

use fsm_core::StateMachine;
use fsm_examples::{FIELD, paint};
use macroquad::prelude::*;

use crate::body::{ARENA, Look, RADIUS, ROUTE, SIGHT};
use crate::game::Game;

const PIXELS_PER_METRE: f32 = FIELD.x / ARENA.x;
const SIZE: f32 = RADIUS * PIXELS_PER_METRE;
const PULSES_PER_SECOND: f32 = 2.0;
const HIT_FLASH_SECONDS: f32 = 0.25;

pub fn game(game: &Game) {
    let guard = &game.guard;
    let (center, player) = (guard.body.position * PIXELS_PER_METRE, game.player * PIXELS_PER_METRE);
    let color = match guard.body.look {
        Look::BlueCircle => Color::from_hex(0x3d_8b_ff),
        Look::OrangeCone => ORANGE,
        Look::PulsingRedCone => RED,
        Look::GreenCircle => Color::from_hex(0x3e_d0_6a),
    };

    paint::checkers(Color::from_hex(0x2b_32_42), Color::from_hex(0x2f_37_48));
    route();
    let sight = SIGHT * PIXELS_PER_METRE;
    paint::disc(center, sight, color.with_alpha(0.1));
    draw_poly_lines(center.x, center.y, 96, sight, 0.0, 1.5, color.with_alpha(0.5));

    let facing = (player - center).try_normalize().unwrap_or(Vec2::X);
    match guard.body.look {
        Look::BlueCircle => {
            paint::disc(center, SIZE, WHITE);
            paint::disc(center, SIZE * 0.65, color);
        }
        Look::OrangeCone => cone(center, facing * SIZE, color),
        Look::PulsingRedCone => {
            let pulse = (guard.ai.time_in_state() * PULSES_PER_SECOND * TAU).sin();
            cone(center, facing * SIZE * (1.1 + 0.25 * pulse), color);
        }
        Look::GreenCircle => paint::disc(center, SIZE, color),
    }

    let flash = 1.0 - game.seconds_since_hit / HIT_FLASH_SECONDS;
    if flash > 0.0 {
        paint::line(player, center, 5.0 * flash, YELLOW.with_alpha(flash));
        paint::disc(center, SIZE * (2.0 - flash), WHITE.with_alpha(flash));
    }

    draw_poly(player.x, player.y, 4, SIZE, 0.0, Color::from_hex(0xc9_a7_ff));
    paint::label("You", player + vec2(0.0, 34.0), WHITE);
    paint::bar(center - vec2(0.0, 34.0), guard.health() / 100.0, color);
    paint::label(&guard.ai.state().to_string(), center - vec2(0.0, 50.0), WHITE);
    game.rules.draw_mistake();
}

fn route() {
    let color = Color::from_hex(0x4b_56_6e);
    let [start, end] = ROUTE.map(|post| post * PIXELS_PER_METRE);
    paint::line(start, end, 2.0, color);
    paint::disc(start, 6.0, color);
    paint::disc(end, 6.0, color);
}

/// A cone that points along `axis`, whose length sets its size.
fn cone(center: Vec2, axis: Vec2, color: Color) {
    let (tip, base, side) = (center + axis * 1.3, center - axis * 0.7, axis.perp() * 0.9);
    let angle = axis.to_angle().to_degrees();
    draw_ellipse(base.x, base.y, axis.length() * 0.35, side.length(), angle, color);
    draw_triangle(tip, base + side, base - side, color);
}
