//! How the three bosses differ, and how one is chosen.

use fsm_core::StateMachine;
use fsm_examples::{Demo, Script};
use macroquad::input::KeyCode::P;
use macroquad::math::Vec2;

use super::{
    all_fights, fight, fight_with, leave_boss_with, play_until, start_sweep, suffer_sweep,
};
use crate::boss::warden::State;
use crate::boss::{Tag, Variant};
use crate::game::{Game, KINDS};
use crate::player::{Intent, duelist};

/// What `measure` finds in a fresh fight with each kind, from the lightest to the heaviest.
fn by_weight<T>(measure: impl Fn(&mut Game) -> T) -> [T; 3] {
    [Variant::Wraith, Variant::Warden, Variant::Golem].map(|kind| measure(&mut fight_with(kind, 0)))
}

/// How many blows of 10 it takes until `is_reached`, with one step after each.
fn blows_until(game: &mut Game, is_reached: fn(&Game) -> bool) -> Option<u32> {
    (1..1000).find(|_| {
        game.boss.hit(10.0);
        game.advance(Intent::default());
        is_reached(game)
    })
}

#[test]
fn every_variant_has_a_key_that_starts_a_fresh_fight_with_it() {
    assert_eq!(KINDS.map(|(_, kind)| kind), Variant::ALL);
    let mut game = fight(0);
    for ((key, kind), health) in KINDS.into_iter().zip([800.0, 420.0, 1200.0]) {
        game.boss.hit(10.0);
        game.player.hit(10.0, Vec2::ZERO);
        Script::new().tap(key).play(&mut game);
        assert_eq!(
            (game.boss.ai.variant(), game.boss.health(), game.player.health()),
            (Some(kind), health, 100.0)
        );
        game.restart();
        assert_eq!(game.boss.ai.variant(), Some(kind));
    }
}

#[test]
fn the_pilot_beats_every_kind() {
    for (mut game, fight) in all_fights() {
        Script::new().tap(P).wait(120.0).play(&mut game);
        assert_eq!(game.boss.ai.state(), State::Dead, "{fight}");
        assert!(!game.player.is_down(), "{fight}");
    }
}

#[test]
fn a_heavier_kind_warns_for_longer_and_hits_harder() {
    let [light, middle, heavy] = by_weight(suffer_sweep);
    assert!(light.0 + 0.1 < middle.0 && middle.0 + 0.1 < heavy.0, "{light:?} {middle:?} {heavy:?}");
    assert_eq!([light.1, middle.1, heavy.1], [14.0, 20.0, 40.0]);
}

#[test]
fn a_heavier_kind_walks_more_slowly() {
    let [light, middle, heavy] = by_weight(|game| {
        let start = game.boss.body.position;
        game.boss.ai.go_to(State::Stalk, &mut ());
        Script::new().wait(0.2).play(game);
        game.boss.body.position.distance(start)
    });
    assert!(
        light > 1.5 * middle && middle > 1.5 * heavy && heavy > 0.0,
        "{light} {middle} {heavy}"
    );
}

#[test]
fn a_heavier_kind_takes_more_blows_to_stagger() {
    let blows = by_weight(|game| blows_until(game, |game| game.boss.ai.has_tag(Tag::Reeling)));
    assert_eq!(blows, [6, 11, 26].map(Some));
}

#[test]
fn a_lighter_kind_chains_more_sweeps_and_more_still_when_enraged() {
    let chain = |game: &mut Game| {
        game.boss.ai.go_to(State::Stalk, &mut ());
        start_sweep(game);
        let (mut sweeps, mut was_striking) = (0, false);
        while game.boss.ai.is_in(State::Sweep) {
            // Neither thrown out of reach nor felled.
            game.player.ai.set(duelist::MERCY, 1.0);
            game.advance(Intent::default());
            let is_striking = game.boss.ai.has_tag(Tag::Strike);
            sweeps += u32::from(is_striking && !was_striking);
            was_striking = is_striking;
        }
        sweeps
    };
    let chains = by_weight(|game| {
        let calm = chain(game);
        leave_boss_with(game, 1.0);
        play_until(game, |game| game.boss.is_enraged());
        (calm, chain(game))
    });
    assert_eq!(chains, [(2, 3), (1, 2), (1, 1)]);
}
