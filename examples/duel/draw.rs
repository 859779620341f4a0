//! Draws the arena, the zone of the attack under way, and the two fighters.

use std::f32::consts::TAU;

use fsm_core::StateMachine;
use fsm_examples::{FIELD, paint};
use macroquad::color::hsl_to_rgb;
use macroquad::prelude::*;

use crate::boss::{self, Boss, warden};
use crate::game::Game;
use crate::player::{self, Player, duelist};
use crate::zone::{Shape, Zone};
use crate::{arena, hud};

const PIXELS_PER_METRE: f32 = FIELD.x / arena::SIZE.x;
const FLASH_SECONDS: f32 = 0.15;
const DANGER: Color = Color::from_hex(0xff_45_3a);
const STEEL: Color = Color::from_hex(0xd8_de_ea);
const FAN_SLICES: u8 = 48;

pub fn game(game: &Game) {
    paint::checkers(Color::from_hex(0x2b_32_42), Color::from_hex(0x2f_37_48));
    telegraph(&game.boss);
    boss(&game.boss);
    player(&game.player, game.boss.body.position);
    hud::draw(game, arena::WALL * PIXELS_PER_METRE);
    game.player_rules.draw_mistake();
    game.boss_rules.draw_mistake();
}

/// The whole zone, which fills up as the wind-up runs out and flashes as it strikes.
fn telegraph(boss: &Boss) {
    let Some(zone) = boss.zone else { return };
    if boss.ai.has_tag(boss::Tag::Strike) {
        fill(zone, 1.0, Color::from_hex(0xff_e2_a8).with_alpha(0.8));
    } else {
        fill(zone, 1.0, DANGER.with_alpha(0.25));
        fill(zone, boss.windup(), DANGER.with_alpha(0.45));
    }
}

/// The nearest `fraction` of `zone`.
fn fill(zone: Zone, fraction: f32, color: Color) {
    let origin = zone.origin * PIXELS_PER_METRE;
    match zone.shape {
        Shape::Lane { width } => {
            let end = zone.along(fraction) * PIXELS_PER_METRE;
            paint::line(origin, end, width * PIXELS_PER_METRE, color);
        }
        Shape::Fan { arc, hole } => {
            let edge = |slice: u8| {
                let angle = arc * (f32::from(slice) / f32::from(FAN_SLICES) - 0.5);
                let ray = Vec2::from_angle(angle).rotate(zone.direction) * PIXELS_PER_METRE;
                (origin + ray * hole, origin + ray * hole.lerp(zone.reach, fraction))
            };
            for slice in 0..FAN_SLICES {
                let ((near, far), (next_near, next_far)) = (edge(slice), edge(slice + 1));
                draw_triangle(near, far, next_far, color);
                draw_triangle(near, next_far, next_near, color);
            }
        }
    }
}

fn boss(boss: &Boss) {
    let Boss { ai, body, .. } = boss;
    let (ground, size) = (body.position * PIXELS_PER_METRE, boss.radius() * PIXELS_PER_METRE);
    let center = ground - Vec2::Y * body.height * PIXELS_PER_METRE;
    let time = ai.time_in_state();
    let color = if ai.has_tag(boss::Tag::Down) {
        DARKGRAY
    } else if body.seconds_since_wound < FLASH_SECONDS {
        WHITE
    } else if boss.is_enraged() {
        Color::from_hex(0xff_8a_1e)
    } else {
        hsl_to_rgb((ai.get(warden::HUE) / 360.0).rem_euclid(1.0), 0.6, 0.63)
    };

    paint::disc(ground + vec2(0.0, 4.0), size, BLACK.with_alpha(0.35));
    if ai.has_tag(boss::Tag::Shielded) && !ai.is_done() {
        paint::disc(center, size * (1.6 + 0.15 * (time * 20.0).sin()), SKYBLUE.with_alpha(0.4));
    }
    let swing = match boss.zone {
        Some(_) if ai.has_tag(boss::Tag::Strike) => 0.0,
        Some(_) => 0.7 + 1.5 * boss.windup(),
        None if ai.has_tag(boss::Tag::Recover) => -1.2,
        None => 0.7,
    };
    let blade = Vec2::from_angle(swing).rotate(body.facing);
    paint::line(center, center + blade * size * 2.2, 8.0, STEEL);
    paint::disc(center, size, paint::INK);
    paint::disc(center, size - 3.0, color);
    let (visor, across) = (center + body.facing * size * 0.5, body.facing.perp() * size * 0.45);
    paint::line(visor - across, visor + across, 5.0, paint::INK);
    if ai.has_tag(boss::Tag::Reeling) {
        for turn in [0.0, 1.0 / 3.0, 2.0 / 3.0] {
            let orbit = Vec2::from_angle((time + turn) * TAU) * vec2(size, size * 0.3);
            paint::disc(center + orbit - Vec2::Y * size * 0.8, 5.0, GOLD);
        }
    }
    paint::label(&ai.state().to_string(), center - Vec2::Y * (size + 20.0), WHITE);
}

fn player(player: &Player, foe: Vec2) {
    let Player { ai, position, .. } = player;
    let (center, size) = (*position * PIXELS_PER_METRE, player::RADIUS * PIXELS_PER_METRE);
    let direction = (foe - *position).normalize_or(Vec2::X);
    let color = if player.is_down() {
        GRAY
    } else if ai.get(duelist::MERCY) > 0.0 {
        PINK
    } else {
        hud::PLAYER_COLOR
    };

    if ai.has_tag(player::Tag::Rolling) {
        paint::disc(center, size * 0.8, color.with_alpha(0.5));
        return;
    }
    if ai.has_tag(player::Tag::Slashing) {
        let shape = Shape::Fan { arc: 2.0, hole: player::RADIUS };
        let swath = Zone { origin: *position, direction, reach: ai.get(duelist::REACH), shape };
        let fade = (1.0 - ai.time_in_state() / FLASH_SECONDS / 2.0).max(0.0);
        fill(swath, 1.0, WHITE.with_alpha(0.7 * fade));
    }
    paint::line(center, center + direction * size * 2.0, 3.0, STEEL);
    paint::disc(center, size, paint::INK);
    paint::disc(center, size - 2.0, color);
}
