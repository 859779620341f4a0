//! Assigning to an `Fsm`.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::Knight;
use crate::game::Game;
use crate::knight::{DANGER, Message, State};
use crate::studio::Studio;

fn knight_in(game: &mut Game, state: State) -> Entity {
    let entity = game.spawn(Fsm::<Knight>::default());
    game.ask::<Knight>(entity, |fsm| _ = fsm.set(DANGER, 3.0).go_to(state));
    game.events();
    entity
}

#[test]
fn markers_follow_an_assignment_and_there_are_no_events() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = knight_in(&mut game, State::Swing);
    let saved = game.fsm::<Knight>(entity).clone();
    game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Idle).stop());
    let stopped = game.fsm::<Knight>(entity).clone();
    game.events();
    for (fsm, markers) in [
        (saved.clone(), &["Fight", "Swing"][..]),
        (stopped, &[]),
        (Fsm::new(Knight::clone(&saved)), &["Fight", "Swing"]),
    ] {
        *game.fsm::<Knight>(entity) = fsm;
        assert_eq!((game.step(), game.markers(entity)), (vec![], markers.to_vec()));
    }
}

#[test]
fn a_command_finds_the_markers_of_the_assigned_machine() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let [idler, fighter] = [State::Idle, State::Swing].map(|state| knight_in(&mut game, state));
    let mut machines = game.world_mut().query::<&mut Fsm<Knight>>();
    let [mut one, mut other] = machines.get_many_mut(game.world_mut(), [idler, fighter]).unwrap();
    std::mem::swap(&mut *one, &mut *other);
    game.ask::<Knight>(idler, |fsm| _ = fsm.send(Message::Hit { damage: 0.0 }));
    assert_eq!(game.markers(idler), ["Stagger"]);
    game.update();
    assert_eq!(game.markers(fighter), ["Idle"]);
}

#[test]
fn a_rollback_past_a_reload_keeps_the_new_rules() {
    type Ai = Live<Knight>;
    const KNIGHT: &str = include_str!("knight.fsm");
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    studio.supply(&asset, "knight.fsm", KNIGHT);
    let entity = studio.game.spawn(FsmSource::<Ai>::new(asset.clone()));
    assert_eq!(studio.game.step(), ["enter Idle"]);
    let mut saved = studio.game.fsm::<Ai>(entity).clone();
    saved.set(DANGER, 3.0);

    studio.supply(&asset, "knight.fsm", &KNIGHT.replace("danger > 5", "danger > 2"));
    assert_eq!(studio.game.step(), [""; 0]);
    *studio.game.fsm::<Ai>(entity) = saved;
    studio.game.update();
    assert_eq!(studio.game.markers(entity), ["Fight", "Swing"]);
}
