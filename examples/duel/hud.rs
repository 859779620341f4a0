//! Draws the gauges and the choice of bosses along the top, and a line of advice or the outcome along the bottom.

use fsm_core::StateMachine;
use fsm_examples::{FIELD, paint};
use macroquad::prelude::*;

use crate::boss::{self, warden};
use crate::game::{Game, KINDS};
use crate::player::duelist;

pub const PLAYER_COLOR: Color = Color::from_hex(0x3e_d0_9a);
const NAME_WIDTH: f32 = 60.0;
const CHOICE_WIDTH: f32 = 90.0;

pub fn draw(game: &Game, wall_height: f32) {
    let (player, boss) = (&game.player.ai, &game.boss.ai);
    paint::rectangle(Vec2::ZERO, vec2(FIELD.x, wall_height), Color::from_hex(0x3a_42_57));

    let health = game.player.health() / player.get(duelist::MAX_HEALTH);
    gauge("You", Rect::new(16.0, 12.0, 200.0, 14.0), health, PLAYER_COLOR);
    let can_roll = player.get(duelist::WINDED) == 0.0;
    gauge("Roll", Rect::new(16.0, 36.0, 40.0, 6.0), f32::from(can_roll), SKYBLUE);

    let health = game.boss.health() / boss.get(warden::MAX_HEALTH);
    gauge(game.kind.name(), Rect::new(344.0, 12.0, 540.0, 14.0), health, RED);
    let poise = game.boss.poise() / boss.get(warden::MAX_POISE);
    if !boss.is_done() {
        gauge("Poise", Rect::new(344.0, 36.0, 540.0, 6.0), poise, GOLD);
    }

    for (number, (_, kind)) in (1_u8..).zip(KINDS) {
        let center =
            vec2(FIELD.x / 2.0 + (f32::from(number) - 2.0) * CHOICE_WIDTH, wall_height + 14.0);
        paint::label(
            &format!("{number}: {}", kind.name()),
            center,
            if kind == game.kind { GOLD } else { LIGHTGRAY },
        );
    }

    let (words, color) = caption(game);
    paint::label(words, vec2(FIELD.x / 2.0, FIELD.y - 18.0), color);
}

/// A gauge with its name in front, which moves it right of `place`.
fn gauge(name: &str, place: Rect, fraction: f32, color: Color) {
    paint::text(name, vec2(place.x, place.center().y + 4.0), WHITE);
    paint::gauge(place.center() + Vec2::X * NAME_WIDTH, place.size(), fraction, color);
}

fn caption(game: &Game) -> (&'static str, Color) {
    if game.player.is_down() {
        ("You have fallen. Press R to try again.", PINK)
    } else if game.boss.ai.has_tag(boss::Tag::Down) {
        ("You have won. Press R to fight again, or a number for another boss.", GOLD)
    } else if game.is_piloted {
        ("Autopilot. Press P to take over.", SKYBLUE)
    } else if game.boss.ai.has_tag(boss::Tag::Reeling) {
        ("Its poise is broken. Slash now!", GOLD)
    } else {
        ("Leave the red, or roll just as it fills. Slash while the boss recovers.", LIGHTGRAY)
    }
}
