use fsm_core::StateMachine;
use fsm_examples::{Demo, STEP, Script};
use macroquad::input::KeyCode::{Left, Right, Space};
use macroquad::math::{Vec2, vec2};

use crate::ai::{Hero, State};
use crate::body::{CEILING, FLOOR, SIZE, SOLIDS};
use crate::game::{COINS, Game};
use crate::pilot::TOUR;
use crate::replay;

const OPEN_GROUND: Vec2 = vec2(880.0, FLOOR.y);
const HIGH_UP: Vec2 = vec2(880.0, 100.0);

/// A game whose player has spent a few steps at `feet`.
fn game_at(feet: Vec2) -> Game {
    let mut game = Game::default();
    game.player = Hero::new("Hero", feet);
    Script::new().wait(0.05).play(&mut game);
    game
}

/// How far above the floor the player's feet get.
fn peak(start: Vec2, script: &Script) -> f32 {
    let mut peak = 0.0_f32;
    script.watch(&mut game_at(start), |game| peak = peak.max(FLOOR.y - game.player.body.feet.y));
    peak
}

#[test]
fn the_scripted_run_uses_all_six_messages() {
    let mut game = Game::default();
    let lines = Game::script().play(&mut game);
    let hero: Vec<_> = lines.iter().filter_map(|line| line.strip_prefix("Hero: ")).collect();
    let expected = [
        "Falling -> Standing (transition: on hitground and moveX == 0)",
        "Standing -> Jumping (transition: on jump)",
        "Jumping -> Falling (transition: on hitroof)",
        "Falling -> Standing (transition: on hitground and moveX == 0)",
        "Standing -> Running (transition: on move)",
        "Running -> Standing (transition: on stop)",
        "Standing -> Jumping (transition: on jump)",
        "Jumping -> Falling (transition: not jumpHeld)",
        "Falling -> Standing (transition: on hitground and moveX == 0)",
        "Standing -> Running (transition: on move)",
        "Running -> Jumping (transition: on jump)",
        "Jumping -> Falling (transition: not rising)",
        "Falling -> Running (transition: on hitground)",
        "Running -> Falling (transition: on fall)",
        "Falling -> Running (transition: on hitground)",
        "Running -> Standing (transition: on stop)",
    ];
    assert_eq!(hero, expected);
    assert!(game.player.body.is_bored);
    assert_eq!(game.coins, COINS[1..]);
}

#[test]
fn releasing_the_key_ends_the_jump() {
    let hop = peak(OPEN_GROUND, &Script::new().hold(Space, 0.05).wait(1.0));
    let leap = peak(OPEN_GROUND, &Script::new().hold(Space, 1.0));
    assert!(hop > 0.0 && hop < leap / 2.0, "{hop} against {leap}");
}

#[test]
fn the_ceiling_stops_a_jump() {
    let height = peak(vec2(CEILING.center().x, FLOOR.y), &Script::new().hold(Space, 1.0));
    assert_eq!(height + SIZE.y, FLOOR.y - CEILING.bottom());
}

#[test]
fn there_is_no_jumping_while_falling() {
    Script::new().hold(Space, 0.3).watch(&mut game_at(HIGH_UP), |game| {
        assert_eq!(game.player.ai.state(), State::Falling);
        assert!(game.player.body.velocity.y > 0.0);
    });
}

#[test]
fn a_jump_counts_just_after_a_ledge_but_no_later() {
    let states = [0.05, 0.15].map(|delay| {
        let mut game = game_at(vec2(SOLIDS[4].right(), SOLIDS[4].top()));
        while game.player.ai.state() != State::Falling {
            Script::new().hold(Right, STEP).play(&mut game);
        }
        Script::new().wait(delay).hold(Space, 0.05).play(&mut game);
        game.player.ai.state()
    });
    assert_eq!(states, [State::Jumping, State::Falling]);
}

#[test]
fn a_jump_counts_just_before_landing_but_no_earlier() {
    // The fall takes 0.6 s.
    let states = [0.5, 0.4].map(|delay| {
        let mut game = game_at(HIGH_UP);
        Script::new().wait(delay).hold(Space, 0.7 - delay).play(&mut game);
        game.player.ai.state()
    });
    assert_eq!(states, [State::Jumping, State::Standing]);
}

#[test]
fn the_air_can_be_steered_in_but_only_the_ground_has_friction() {
    let speeds = |start| {
        let mut game = game_at(start);
        [Script::new().hold(Left, 0.05), Script::new().wait(0.2)].map(|script| {
            script.play(&mut game);
            game.player.body.velocity.x
        })
    };
    let ([air, air_later], [ground, ground_later]) = (speeds(HIGH_UP), speeds(OPEN_GROUND));
    assert!(air < 0.0 && ground < 0.0);
    assert_eq!((air_later, ground_later), (air, 0.0));
}

#[test]
fn a_hard_landing_squashes_the_hero_and_keeps_it_running() {
    let mut game = game_at(HIGH_UP);
    Script::new().hold(Right, 0.7).play(&mut game);
    assert!(game.player.body.squash > 0.0);
    assert_eq!(game.player.ai.state(), State::Running);
}

#[test]
fn boredom_comes_after_three_seconds_and_ends_on_moving() {
    let mut game = game_at(OPEN_GROUND);
    let scripts = [Script::new().wait(2.9), Script::new().wait(0.1), Script::new().tap(Left)];
    let bored = scripts.map(|script| {
        script.play(&mut game);
        game.player.body.is_bored
    });
    assert_eq!(bored, [false, true, false]);
}

#[test]
fn the_robot_tours_the_platforms_lap_after_lap() {
    let (mut visits, mut was_bored) = (Vec::new(), false);
    Script::new().wait(30.0).watch(&mut Game::default(), |Game { robot, .. }| {
        let is_here = |stop: &Vec2| robot.body.is_grounded && stop.distance(robot.body.feet) < 15.0;
        visits.extend(TOUR.iter().position(is_here));
        was_bored |= robot.body.is_bored;
    });
    visits.dedup();
    assert_eq!(visits[..11], [0, 1, 2, 3, 4, 0, 1, 2, 3, 4, 0]);
    assert!(was_bored);
}

#[test]
fn a_recording_of_the_scripted_run_replays_through_the_same_states() {
    let mut game = Game::default();
    let lines = Game::script().play(&mut game);
    for hero in [&game.player, &game.robot] {
        assert!(
            replay::assert_replays(&hero.ai, "platformer.fsm", &lines)
                .contains("send hitground speed=")
        );
    }
}
