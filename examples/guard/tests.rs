use fsm_core::StateMachine;
use fsm_examples::{Demo, Script};
use macroquad::input::KeyCode::{Down, H, Left, Right, Up};
use macroquad::math::Vec2;

use crate::ai::State;
use crate::body::{ARENA, Look, RADIUS, ROUTE};
use crate::game::Game;
use crate::replay;

#[test]
fn the_scripted_run_writes_the_six_lines() {
    let expected: Vec<_> = include_str!("expected.log").lines().collect();
    assert_eq!(Game::script().play(&mut Game::default()), expected);
}

#[test]
fn each_state_has_its_look_and_only_attack_stands_still() {
    let mut seen = Vec::new();
    Game::script().watch(&mut Game::default(), |Game { guard, .. }| {
        seen.push((guard.ai.state(), guard.body.look, guard.body.velocity == Vec2::ZERO));
    });
    seen.dedup_by_key(|(state, ..)| *state);
    let patrol = (State::Patrol, Look::BlueCircle, false);
    let chase = (State::Chase, Look::OrangeCone, false);
    let attack = (State::Attack, Look::PulsingRedCone, true);
    let flee = (State::Flee, Look::GreenCircle, false);
    assert_eq!(seen, [patrol, chase, attack, chase, patrol, chase, flee]);
}

#[test]
fn the_patrol_walks_between_both_posts() {
    let mut visits = Vec::new();
    Script::new().wait(11.0).watch(&mut Game::default(), |game| {
        visits.extend(ROUTE.iter().position(|post| post.distance(game.guard.body.position) < 0.2));
    });
    visits.dedup();
    assert_eq!(visits, [1, 0, 1, 0]);
}

#[test]
fn running_away_works_and_standing_still_does_not() {
    for (escape, outcome) in
        [(Script::new().press(Left), State::Patrol), (Script::new(), State::Attack)]
    {
        let mut game = Game::default();
        Script::new().hold(Right, 1.5).wait(0.2).play(&mut game);
        assert_eq!(game.guard.ai.state(), State::Chase);
        escape.wait(3.0).play(&mut game);
        assert_eq!(game.guard.ai.state(), outcome);
    }
}

#[test]
fn holding_the_key_hits_once() {
    let mut game = Game::default();
    Script::new().hold(H, 1.0).play(&mut game);
    assert_eq!(game.guard.health(), 70.0);
}

#[test]
fn the_fleeing_guard_gets_away_but_stays_on_screen() {
    let mut game = Game::default();
    Script::new().hold(Right, 1.2).tap(H).tap(H).tap(H).play(&mut game);
    let gap = game.player.distance(game.guard.body.position);
    Script::new().wait(2.0).play(&mut game);
    assert!(game.player.distance(game.guard.body.position) > gap + 2.0);

    let pursuit = [Right, Up, Left, Down, Right, Up].into_iter();
    pursuit.fold(Script::new(), |script, key| script.hold(key, 4.0)).watch(&mut game, |game| {
        let position = game.guard.body.position;
        assert_eq!(game.guard.ai.state(), State::Flee);
        assert!(position.min(ARENA - position).min_element() >= RADIUS, "{position}");
    });
}

#[test]
fn a_recording_of_the_scripted_run_replays_through_the_same_states() {
    let mut game = Game::default();
    let lines = Game::script().play(&mut game);
    replay::assert_replays(&game.guard.ai, "guard.fsm", &lines);
}
