use fsm_core::StateMachine;
use fsm_examples::{Demo, Script};
use macroquad::input::KeyCode::{S, Tab};
use macroquad::math::vec2;

use crate::ai::State::{self, Attack, BuildHouse, Chop, Construct, GatherWood, GoTo, Idle, Strike};
use crate::ai::Worker;
use crate::game::Game;
use crate::land::{ENEMY_HEALTH, LOGS_PER_HOUSE, Target};
use crate::replay;

type Stack = Vec<(State, Target)>;

const IDLE: (State, Target) = (Idle, Target::Nothing);

fn stack(worker: &Worker) -> Stack {
    worker.ai.stack().map(|frame| (frame.state(), *frame.value())).collect()
}

/// Each stack that one worker has in the scripted run, in order.
fn history(worker: usize) -> Vec<Stack> {
    let mut stacks = Vec::new();
    Game::script().watch(&mut Game::default(), |game| stacks.push(stack(&game.workers[worker])));
    stacks.dedup();
    stacks
}

#[test]
fn the_scripted_run_builds_one_house_and_leaves_everyone_idle() {
    let mut game = Game::default();
    let lines = Game::script().play(&mut game);
    assert_eq!(game.land.houses.map(|house| house.logs), [LOGS_PER_HOUSE, 0, 0]);
    assert_eq!(game.workers.each_ref().map(stack), [[IDLE]; 3]);
    for expected in [
        "Red: BuildHouse -> GatherWood (push: requested)",
        "Red: GatherWood -> GoTo (push: distance > reach)",
        "Blue: Attack -> Idle (pop: targetDone)",
    ] {
        assert!(lines.iter().any(|line| line == expected), "{expected} is not in {lines:#?}");
    }
    assert!(!lines.iter().any(|line| line.contains("fault")), "{lines:#?}");
}

#[test]
fn building_fetches_wood_and_then_gets_its_own_target_back() {
    let (house, tree) = (Target::House(0), Target::Tree(3));
    let (build, gather) = ((BuildHouse, house), (GatherWood, tree));
    let first_log = [
        vec![build, gather],
        vec![build, gather, (GoTo, tree)],
        vec![build, gather],
        vec![build, gather, (Chop, tree)],
        vec![build, gather],
        vec![build],
        vec![build, (GoTo, house)],
        vec![build],
        vec![build, (Construct, house)],
    ];
    assert_eq!(history(0)[..first_log.len()], first_log);
}

#[test]
fn attacking_goes_to_the_enemy_and_strikes_until_it_dies() {
    let (stacks, enemy) = (history(1), Target::Enemy(0));
    assert_eq!(stacks[1], [(Attack, enemy), (GoTo, enemy)]);
    let strikes = stacks.iter().filter(|stack| **stack == [(Attack, enemy), (Strike, enemy)]);
    assert_eq!(strikes.count(), usize::from(ENEMY_HEALTH));
    assert_eq!(stacks[stacks.len() - 2..], [[(Attack, enemy)], [IDLE]]);
}

#[test]
fn a_new_order_clears_the_stack() {
    let stacks = history(2);
    let [.., busy, called_away, arrived] = &stacks[..] else { panic!("{stacks:?}") };
    assert_eq!(busy.len(), 3);
    assert_eq!(*called_away, [(GoTo, Target::Spot(vec2(600.0, 400.0)))]);
    assert_eq!(*arrived, [IDLE]);
}

#[test]
fn a_worker_on_its_way_gives_up_when_the_enemy_dies() {
    let mut game = Game::default();
    Script::new().click(game.land.enemies[0].position()).wait(0.5).play(&mut game);
    assert_eq!(game.workers[0].ai.state(), GoTo);
    game.land.enemies[0].health = 0;
    Script::new().wait(0.1).play(&mut game);
    assert_eq!(stack(&game.workers[0]), [IDLE]);
}

#[test]
fn stop_halts_only_the_selected_worker() {
    let mut game = Game::default();
    let plot = game.land.houses[0].position;
    Script::new().click(plot).tap(Tab).click(plot).wait(0.5).tap(S).play(&mut game);
    assert_eq!(game.workers.map(|worker| worker.ai.state()), [GoTo, Idle, Idle]);
}

#[test]
fn a_recording_of_the_scripted_run_replays_through_the_same_states() {
    let mut game = Game::default();
    let lines = Game::script().play(&mut game);
    let scripts = game
        .workers
        .each_ref()
        .map(|worker| replay::assert_replays(&worker.ai, "worker.fsm", &lines));
    assert!(
        scripts.concat().contains("once "),
        "the callbacks' requests are part of the recording"
    );
}
