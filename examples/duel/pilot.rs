//! The computer's controller: it goes by what a player can see, leaves each zone, and then closes in.

use std::f32::consts::TAU;

use fsm_core::StateMachine;
use macroquad::math::Vec2;

use crate::arena;
use crate::boss::Boss;
use crate::player::{self, Intent, Player, duelist};
use crate::zone::Zone;

/// The part of a wind-up after which walking out is too slow.
const TIME_TO_ROLL: f32 = 0.85;
/// How much nearer it goes than it must, since the boss may move before a slash lands.
const SPARE_REACH: f32 = 0.45;
const WAYS_OUT: u8 = 16;
const STRIDE: f32 = 0.25;
const MOST_STRIDES: u8 = 24;

pub fn intent(player: &Player, boss: &Boss) -> Intent {
    let to_boss = boss.body.position - player.position;
    match boss.zone {
        Some(zone) if zone.covers(player.position) => Intent {
            direction: way_out(zone, player.position),
            roll: boss.windup() > TIME_TO_ROLL,
            slash: false,
        },
        Some(_) => Intent::default(),
        None if to_boss.length() - boss.radius() > player.ai.get(duelist::REACH) - SPARE_REACH => {
            Intent { direction: to_boss, ..Intent::default() }
        }
        None => Intent { slash: !boss.ai.is_done(), ..Intent::default() },
    }
}

/// The direction of the nearest floor outside `zone`.
fn way_out(zone: Zone, from: Vec2) -> Vec2 {
    let way = |index| Vec2::from_angle(TAU * f32::from(index) / f32::from(WAYS_OUT));
    (1..=MOST_STRIDES)
        .flat_map(|strides| {
            (0..WAYS_OUT).map(move |index| way(index) * STRIDE * f32::from(strides))
        })
        .find(|&offset| !zone.covers(arena::keep_inside(from + offset, player::RADIUS)))
        .unwrap_or_default()
}
