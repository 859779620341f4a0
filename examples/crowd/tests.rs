use fsm_examples::{Demo, FIELD, Script};

use crate::ai::State;
use crate::game::Game;

/// Enough for several blocks, and few enough for a debug build.
const GUARDS: usize = 1000;

#[test]
fn the_scripted_run_stirs_up_every_state_and_ends_in_peace() {
    let (mut game, mut seen) = (Game::new(GUARDS), Vec::new());
    let lines = Game::script().watch(&mut game, |Game { guards, .. }| {
        for index in guards.minds.changed() {
            assert_eq!(guards.bodies[index].state, guards.minds.state(index));
            seen.push(guards.minds.state(index));
        }
    });
    assert!(State::ALL.iter().all(|state| seen.contains(state)));
    assert_eq!(lines.len(), 9, "a census each second, and no other line");
    assert_eq!(lines[8], "9 s: Patrol 1000, Alert 0, Chase 0, Flee 0, Return 0");
}

#[test]
fn only_guards_near_the_pointer_react() {
    let mut game = Game::new(GUARDS);
    Script::new().point(FIELD / 2.0).wait(0.5).play(&mut game);
    for body in &game.guards.bodies {
        let distance = body.post.distance(FIELD / 2.0);
        if !(85.0..95.0).contains(&distance) {
            assert_eq!(body.state == State::Patrol, distance > 90.0, "{distance} away");
        }
    }
    assert!(game.count(State::Alert) > 0 && game.count(State::Chase) > 0);
}
