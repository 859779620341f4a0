//! Draws the level and the heroes.

use fsm_core::StateMachine;
use fsm_examples::{FIELD, paint};
use macroquad::prelude::*;

use crate::ai::{Hero, State};
use crate::body::{FLOOR, SIZE, SOLIDS};
use crate::game::{COINS, Game};

pub fn game(game: &Game) {
    scenery();
    for solid in SOLIDS {
        paint::rectangle(solid.point(), solid.size(), Color::from_hex(0x7a_55_3a));
        paint::rectangle(solid.point(), vec2(solid.w, 8.0), Color::from_hex(0x4f_a8_45));
    }
    for &coin in &game.coins {
        paint::disc(coin, 9.0, Color::from_hex(0xc9_8a_12));
        paint::disc(coin, 6.5, GOLD);
    }
    hero(&game.robot, Color::from_hex(0x5b_66_80));
    hero(&game.player, Color::from_hex(0xe8_4a_4a));
    let score = format!("Coins: {} of {}", COINS.len() - game.coins.len(), COINS.len());
    paint::label(&score, vec2(70.0, 22.0), GOLD);
}

fn scenery() {
    paint::rectangle(Vec2::ZERO, FIELD, Color::from_hex(0x9f_d4_f2));
    for cloud in [vec2(120.0, 90.0), vec2(660.0, 60.0), vec2(880.0, 120.0)] {
        for (offset, radius) in [(-26.0, 16.0), (0.0, 24.0), (28.0, 18.0)] {
            paint::disc(cloud + vec2(offset, -radius / 2.0), radius, Color::from_hex(0xe6_f4_fc));
        }
    }
    for (x, height) in [(190.0, 170.0), (470.0, 130.0), (750.0, 190.0)] {
        let (foot, spread) = (vec2(x, FLOOR.y), vec2(height * 1.1, 0.0));
        let peak = foot - vec2(0.0, height);
        draw_triangle(peak, foot - spread, foot + spread, Color::from_hex(0x8a_c0_e0));
    }
}

fn hero(Hero { ai, body }: &Hero, color: Color) {
    let time = ai.time_in_state();
    let stretch = match ai.state() {
        State::Standing if body.is_bored => -0.2 + 0.04 * (time * 3.0).sin(),
        State::Standing => 0.0,
        State::Running => 0.06 * (time * 22.0).sin(),
        State::Jumping => 0.2,
        State::Falling => 0.08,
    } - 0.4 * body.squash;
    let size = SIZE * vec2(1.0 - stretch, 1.0 + stretch);
    let head = body.feet - vec2(0.0, size.y);
    let corner = head - vec2(size.x / 2.0, 0.0);
    paint::rectangle(corner, size, paint::INK);
    paint::rectangle(corner + 2.0, size - 4.0, color);

    let gaze = vec2(body.intent.move_x, (body.velocity.y / 300.0).clamp(-1.0, 1.0));
    for side in [-5.0, 5.0] {
        let eye = head + vec2(side + 2.0 * gaze.x, 11.0);
        if body.is_bored {
            paint::line(eye - vec2(3.5, 0.0), eye + vec2(3.5, 0.0), 2.0, WHITE);
        } else {
            paint::disc(eye, 4.0, WHITE);
            paint::disc(eye + gaze * 1.5, 2.0, paint::INK);
        }
    }
    if body.is_bored {
        paint::text("zZz", head + vec2(20.0, 8.0 - 10.0 * time.fract()), paint::INK);
    }
    let caption = format!("{}: {}", ai.name(), ai.state());
    paint::label(&caption, body.feet - vec2(0.0, SIZE.y + 22.0), WHITE);
}
