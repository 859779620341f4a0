mod edits;
mod kinds;

use std::collections::BTreeSet;
use std::path::Path;

use fsm_core::{Definition, StateMachine};
use fsm_examples::{Demo, STEP, Script};
use macroquad::input::KeyCode::{P, Right, Space, X};
use macroquad::math::{Vec2, vec2};

use crate::boss::warden::{self, State};
use crate::boss::{Tag, Variant};
use crate::game::{Game, KINDS, MACHINES};
use crate::player::{Intent, duelist};
use crate::zone::{Shape, Zone};

const SEEDS: std::ops::Range<u64> = 0..6;
/// The least warning that a player is owed, in seconds.
const FAIR_WARNING: f32 = 0.5;

fn fight(seed: u64) -> Game {
    fight_with(Variant::Warden, seed)
}

fn fight_with(kind: Variant, seed: u64) -> Game {
    Game::new(Path::new(MACHINES), kind, seed, fsm_core::Inspector::default())
}

/// A fresh fight with each kind for each seed.
fn all_fights() -> impl Iterator<Item = (Game, String)> {
    KINDS.into_iter().flat_map(|(_, kind)| {
        SEEDS.map(move |seed| (fight_with(kind, seed), format!("{kind}, seed {seed}")))
    })
}

fn leave_boss_with(game: &mut Game, health: f32) {
    game.boss.ai.set(warden::WOUNDS, game.boss.ai.get(warden::MAX_HEALTH) - health);
}

fn play_until(game: &mut Game, is_reached: impl Fn(&Game) -> bool) {
    let step = Script::new().wait(STEP);
    for _ in 0..10_000 {
        if is_reached(game) {
            return;
        }
        step.play(game);
    }
    panic!("never reached; the boss is in {}", game.boss.ai.state());
}

/// A fight in which the boss has just started a Sweep at a player who is next to it.
fn facing_a_sweep() -> Game {
    let mut game = fight(0);
    start_sweep(&mut game);
    game
}

fn start_sweep(game: &mut Game) {
    game.player.position = game.boss.body.position - vec2(1.6, 0.0);
    game.boss.ai.go_to(State::Sweep, &mut ());
    Script::new().wait(STEP).play(game);
}

/// Has the boss Sweep at the player, and returns the seconds of warning and the damage.
fn suffer_sweep(game: &mut Game) -> (f32, f32) {
    play_until(game, |game| game.player.ai.get(duelist::MERCY) == 0.0);
    let before = game.player.health();
    start_sweep(game);
    let mut warning = 0.0;
    while game.boss.ai.has_tag(Tag::Windup) {
        game.advance(Intent::default());
        warning += STEP;
    }
    play_until(game, |game| game.boss.ai.has_tag(Tag::Recover));
    (warning, before - game.player.health())
}

#[test]
fn the_files_give_no_warnings() {
    for name in ["warden.fsm", "duelist.fsm", "parts/attack.fsm"] {
        let definition = Definition::load(Path::new(MACHINES).join(name)).unwrap();
        assert_eq!(definition.warnings().to_string(), "");
    }
}

#[test]
fn the_scripted_run_staggers_enrages_and_kills_the_boss() {
    for seed in SEEDS {
        let (mut game, mut states) = (fight(seed), Vec::new());
        Game::script().watch(&mut game, |game| states.push(game.boss.ai.state()));
        states.dedup();
        let first = |wanted| states.iter().position(|&state| state == wanted).unwrap();
        assert!(first(State::Stagger) < first(State::Roar), "seed {seed}");
        assert!(first(State::Roar) < first(State::NovaWindup), "seed {seed}");
        assert_eq!(states.iter().filter(|&&state| state == State::Roar).count(), 1);
        assert_eq!(first(State::Dead), states.len() - 1);
        assert!(!game.player.is_down());
    }
}

#[test]
fn every_wound_comes_from_a_zone_that_was_shown_in_good_time() {
    let wounding = KINDS.map(|(_, kind)| wounding_states(kind));
    assert_eq!(wounding[0], ["Charge.Strike", "Nova.Strike", "Slam.Strike", "Sweep.Strike"].into());
    assert_eq!(wounding[1], ["Charge.Strike", "Sweep.Strike"].into());
    assert_eq!(wounding[2], ["Nova.Strike", "Slam.Strike", "Sweep.Strike"].into());
}

/// The states in which `kind` hurts a player who stands still. Panics at an unfair wound.
fn wounding_states(kind: Variant) -> BTreeSet<&'static str> {
    let mut wounding = BTreeSet::new();
    for (seed, is_enraged) in SEEDS.flat_map(|seed| [(seed, false), (seed, true)]) {
        let mut game = fight_with(kind, seed);
        if is_enraged {
            leave_boss_with(&mut game, 1.0);
        }
        let (mut health, mut zone, mut shown) = (game.player.health(), None, 0.0);
        Script::new().wait(40.0).watch(&mut game, |game| {
            if game.boss.zone != zone {
                (zone, shown) = (game.boss.zone, 0.0);
            }
            if game.player.health() < health {
                assert!(shown >= FAIR_WARNING, "{shown} s before {}", game.boss.ai.state());
                assert!(zone.unwrap().covers(game.player.position));
                wounding.insert(game.boss.ai.state().name());
            }
            health = game.player.health();
            shown += STEP;
        });
    }
    wounding
}

#[test]
fn a_player_who_stands_still_loses() {
    for (mut game, fight) in all_fights() {
        Script::new().wait(40.0).play(&mut game);
        assert!(game.player.is_down(), "{fight}");
        assert_eq!(game.boss.ai.state(), State::Triumph, "{fight}");
    }
}

#[test]
fn slashing_without_dodging_loses() {
    for (mut game, fight) in all_fights() {
        let full_health = game.boss.health();
        while !game.player.is_down() && !game.boss.ai.is_done() {
            let direction = game.boss.body.position - game.player.position;
            let intent = Intent { direction, slash: direction.length() < 2.0, roll: false };
            game.advance(intent);
        }
        assert!(game.player.is_down(), "{fight}: won with {}", game.player.health());
        assert!(game.boss.health() < full_health, "{fight}: no slash landed");
    }
}

#[test]
fn a_strike_hurts_once_and_a_roll_through_it_not_at_all() {
    let healths = [Script::new(), Script::new().wait(0.6).tap(Space)].map(|script| {
        let (mut game, mut was_in_strike) = (facing_a_sweep(), false);
        script.wait(0.9).watch(&mut game, |Game { boss, player, .. }| {
            was_in_strike |= boss.damage_at(player.position).is_some();
        });
        assert!(was_in_strike);
        game.player.health()
    });
    assert_eq!(healths, [80.0, 100.0]);
}

#[test]
fn a_slash_wounds_only_within_reach() {
    let (mut near, mut far) = (facing_a_sweep(), fight(0));
    for game in [&mut near, &mut far] {
        Script::new().hold(Right, 0.1).tap(X).wait(0.3).play(game);
    }
    assert_eq!([near.boss.health(), far.boss.health()], [790.0, 800.0]);
}

#[test]
fn broken_poise_cuts_an_attack_short_and_opens_the_boss_up() {
    let mut game = facing_a_sweep();
    game.boss.hit(110.0);
    Script::new().wait(1.0).play(&mut game);
    assert_eq!((game.boss.ai.state(), game.boss.zone), (State::Stagger, None));
    game.boss.hit(10.0);
    assert_eq!((game.boss.health(), game.player.health()), (675.0, 100.0));

    Script::new().wait(1.0).play(&mut game);
    assert_eq!((game.boss.ai.state(), game.boss.poise()), (State::Stalk, 110.0));
}

#[test]
fn poise_comes_back_only_after_a_pause() {
    let mut game = fight(0);
    game.boss.hit(30.0);
    let poises = [2.4, 2.5].map(|seconds| {
        Script::new().wait(seconds).play(&mut game);
        game.boss.poise()
    });
    assert_eq!(poises, [80.0, 110.0]);
}

#[test]
fn the_roar_waits_for_the_attack_to_end_and_turns_blows_aside() {
    let mut game = facing_a_sweep();
    leave_boss_with(&mut game, 400.0);
    play_until(&mut game, |game| game.boss.is_enraged());
    assert_eq!(game.player.health(), 80.0);
    game.boss.hit(10.0);
    assert_eq!(game.boss.health(), 400.0);
}

#[test]
fn the_seed_decides_the_fight() {
    let log = |mut game: Game| Script::new().tap(P).wait(30.0).play(&mut game);
    assert_eq!(log(fight(1)), log(fight(1)));
    assert_ne!(log(fight(1)), log(fight(2)));

    let mut restarted = fight(1);
    Script::new().tap(P).wait(10.0).play(&mut restarted);
    restarted.restart();
    assert_eq!(log(restarted), log(fight(2)));
}

#[test]
fn a_zone_covers_its_shape_and_no_more() {
    let covers = |shape, points: [(f32, f32); 4]| {
        let zone = Zone { origin: Vec2::ONE, direction: Vec2::Y, reach: 4.0, shape };
        points.map(|point| zone.covers(Vec2::ONE + Vec2::from(point)))
    };
    let fan = Shape::Fan { arc: 90_f32.to_radians(), hole: 1.0 };
    let only_the_first = [true, false, false, false];
    assert_eq!(covers(fan, [(1.9, 2.0), (-2.1, 2.0), (0.0, 0.9), (0.0, 4.1)]), only_the_first);
    let lane = Shape::Lane { width: 2.0 };
    assert_eq!(covers(lane, [(0.9, 3.9), (-1.1, 2.0), (0.0, -0.1), (0.0, 4.1)]), only_the_first);
}
