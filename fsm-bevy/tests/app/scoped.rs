//! Entities that go with a state.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;
use fsm_core::Definition;

use crate::game::Game;
use crate::knight::{Message, State};
use crate::studio::Studio;
use crate::{Knight, logs};

fn scoped(game: &mut Game, parent: Entity, state: impl std::fmt::Display) -> Entity {
    game.spawn((ChildOf(parent), DespawnOnStateExit::<Knight>::new(state)))
}

fn swinging(game: &mut Game) -> Entity {
    let entity = game.spawn(Fsm::<Knight>::default());
    game.ask::<Knight>(entity, |fsm| _ = fsm.go_to(State::Swing));
    entity
}

fn are_there<const N: usize>(game: &Game, entities: [Entity; N]) -> [bool; N] {
    entities.map(|entity| game.world().get_entity(entity).is_ok())
}

#[test]
fn an_exit_despawns_that_state_s_descendants_and_no_other_machine_s() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let [knight, rider] = [(); 2].map(|()| swinging(&mut game));
    let hand = game.spawn(ChildOf(knight));
    game.world_mut().entity_mut(hand).add_child(rider);
    let entities = [(hand, State::Swing), (knight, State::Fight), (rider, State::Swing)]
        .map(|(parent, state)| scoped(&mut game, parent, state));

    game.ask::<Knight>(knight, |fsm| _ = fsm.send(Message::Hit { damage: 0.0 }).pop());
    assert_eq!(are_there(&game, entities), [true; 3], "a pause is no exit");
    game.ask::<Knight>(knight, |fsm| _ = fsm.go_to(State::Recover));
    assert_eq!(are_there(&game, entities), [false, true, true]);
    game.world_mut().entity_mut(knight).remove::<Fsm<Knight>>();
    assert_eq!(are_there(&game, entities), [false, false, true]);
}

#[test]
fn a_state_that_is_entered_again_keeps_what_the_new_visit_spawns() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    game.add_observer(|on: On<StateEntered<Knight>>, mut commands: Commands| {
        commands.entity(on.entity).with_child(DespawnOnStateExit::<Knight>::new(on.state));
    });
    let knight = swinging(&mut game);
    let children = |game: &Game| game.world().get::<Children>(knight).unwrap().to_vec();
    let before = children(&game);
    game.ask::<Knight>(knight, |fsm| _ = fsm.go_to(State::Swing));
    let after = children(&game);
    assert!(after.len() == 2 && after[0] == before[0] && after[1] != before[1], "{after:?}");
}

#[test]
fn a_rollback_takes_what_belongs_to_the_states_that_it_undoes() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let knight = swinging(&mut game);
    let saved = game.fsm::<Knight>(knight).clone();
    game.ask::<Knight>(knight, |fsm| _ = fsm.go_to(State::Recover));
    let entities = [State::Fight, State::Recover].map(|state| scoped(&mut game, knight, state));
    *game.fsm::<Knight>(knight) = saved;
    game.update();
    assert_eq!(are_there(&game, entities), [true, false]);
}

#[test]
fn a_misspelt_state_is_an_error() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let knight = swinging(&mut game);
    scoped(&mut game, knight, "Swnig");
    assert!(logs::have("`knight` has no state `Swnig`, so no exit will despawn"));
}

#[test]
fn a_run_or_a_reload_takes_only_what_belongs_to_the_states_that_it_ends() {
    type Ai = LoadedMachine;
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    let owner = studio.game.spawn(FsmSource::<Ai>::new(asset.clone()));
    let entities = ["A", "B", "C"]
        .map(|state| studio.game.spawn((ChildOf(owner), DespawnOnStateExit::<Ai>::new(state))));
    studio.game.ask::<Ai>(owner, |fsm| _ = fsm.run(|_, _| Ok(())));
    studio.supply(&asset, "abc.fsm", "return { states = { A = {}, B = {}, C = {} } }");
    assert_eq!(studio.game.step(), ["enter A"]);
    assert_eq!(are_there(&studio.game, entities), [true; 3]);

    studio.game.ask::<Ai>(owner, |fsm| {
        fsm.run(|ai, _| {
            ai.go_to(ai.definition().state("B")?, &mut ());
            Ok(())
        });
    });
    assert_eq!(are_there(&studio.game, entities), [false, true, true]);
    studio.supply(&asset, "abc.fsm", "return { states = { A = {}, C = {} } }");
    studio.game.update();
    assert_eq!(are_there(&studio.game, entities), [false, false, true]);
}

#[test]
fn an_assignment_to_a_machine_that_has_not_started_takes_nothing() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let knight = game.spawn(Fsm::<Knight>::default());
    let entity = scoped(&mut game, knight, State::Idle);
    *game.fsm::<Knight>(knight) = Fsm::default();
    assert_eq!((game.step(), are_there(&game, [entity])), (vec!["enter Idle".into()], [true]));
}

#[test]
fn a_machine_that_waits_for_its_file_keeps_its_own_descendants() {
    type Ai = LoadedMachine;
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let (asset, game) = (studio.assets().reserve_handle(), &mut studio.game);
    let rules = Definition::from_bytes("steed.fsm", "return { states = { Idle = {} } }").unwrap();
    let steed = game.spawn(Fsm::new(rules.spawn()));
    let rider = game.spawn((ChildOf(steed), FsmSource::<Ai>::new(asset)));
    let entities = ["Idle", "Aim"]
        .map(|state| game.spawn((ChildOf(rider), DespawnOnStateExit::<Ai>::new(state))));
    game.ask::<Ai>(steed, |fsm| _ = fsm.start().stop());
    assert_eq!(are_there(game, entities), [true; 2]);
    assert!(!logs::have("`steed` has no state `Aim`"));
}
