//! Machines that come and go.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::Knight;
use crate::game::{Diary, Game};
use crate::knight::{STARTLED, State, states};

const EXITS: [&str; 3] = ["exit Swing", "exit Fight", "exit Idle"];

/// Fighting, over a paused `Idle`.
fn fighting() -> (Game, Entity) {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = game.spawn(Fsm::<Knight>::default());
    game.ask::<Knight>(entity, |fsm| _ = fsm.push(State::Fight, 7));
    game.events();
    (game, entity)
}

#[test]
fn despawning_runs_the_exits_of_every_frame() {
    let (mut game, entity) = fighting();
    let parent = game.world_mut().spawn_empty().add_child(entity).id();
    game.world_mut().commands().entity(parent).despawn();
    game.ask::<Knight>(entity, |fsm| _ = fsm.pop());
    assert_eq!(game.step(), EXITS);
}

#[test]
fn the_observers_of_a_despawned_entity_hear_its_exits_with_their_values() {
    #[derive(Resource, Default)]
    struct Values(Vec<u32>);

    let (mut game, entity) = fighting();
    game.init_resource::<Values>();
    let note = |on: On<StateExited<Knight>>, mut values: ResMut<Values>| values.0.push(on.value);
    game.world_mut().entity_mut(entity).observe(note);
    game.world_mut().despawn(entity);
    assert_eq!(game.world().resource::<Values>().0, [7, 7, 0]);
}

#[test]
fn an_observer_of_a_marker_can_still_read_a_despawning_entity() {
    let (mut game, entity) = fighting();
    game.add_observer(
        |on: On<Remove<InState<states::Fight>>>, names: Query<&Name>, mut diary: ResMut<Diary>| {
            diary.0.push(names.get(on.entity).unwrap().to_string());
        },
    );
    game.world_mut().entity_mut(entity).insert(Name::new("Kay"));
    game.world_mut().despawn(entity);
    assert_eq!(game.events()[0], "Kay");
}

#[test]
fn an_observer_may_despawn_in_the_middle_of_a_transition() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = game.spawn(Fsm::<Knight>::default());
    game.add_observer(|on: On<StateExited<Knight>>, mut commands: Commands| {
        commands.entity(on.entity).try_despawn();
    });
    game.fsm::<Knight>(entity).trigger(STARTLED);
    let events =
        ["enter Idle", "exit Idle", "enter Fight", "enter Swing", "exit Swing", "exit Fight"];
    assert_eq!(game.step(), events);
    assert!(game.world().get_entity(entity).is_err());
}

#[test]
fn removing_or_replacing_the_machine_exits_it() {
    let (mut game, entity) = fighting();
    game.world_mut().entity_mut(entity).remove::<Fsm<Knight>>();
    assert_eq!((game.step(), game.markers(entity)), (EXITS.map(String::from).into(), vec![]));

    let (mut game, entity) = fighting();
    let mut saved = Knight::default();
    saved.go_to(State::Recover, &mut ());
    game.world_mut().entity_mut(entity).insert(Fsm::new(saved));
    assert_eq!(game.events(), EXITS);
    assert_eq!(game.markers(entity), ["Fight", "Recover"]);
}

#[test]
fn a_machine_that_never_started_has_no_exits() {
    let mut game = Game::new(FsmPlugin::<Knight>::new());
    let entity = game.spawn(Fsm::<Knight>::default());
    game.world_mut().despawn(entity);
    assert_eq!(game.step(), [""; 0]);
}

#[test]
fn a_clone_or_a_restored_machine_gets_markers_and_no_events() {
    let (mut game, entity) = fighting();
    let clone = game.world_mut().entity_mut(entity).clone_and_spawn();
    let (snapshot, idler) =
        (game.fsm::<Knight>(entity).snapshot(), game.spawn(Fsm::<Knight>::default()));
    game.ask::<Knight>(idler, |fsm| _ = fsm.start());
    assert_eq!(game.events(), ["enter Idle"]);
    game.ask::<Knight>(idler, |fsm| {
        _ = fsm.run(move |ai, _| Ok(ai.restore(&snapshot).map(drop)?));
    });
    assert_eq!(game.events(), [""; 0]);
    assert_eq!([game.markers(clone), game.markers(idler)], [["Fight", "Swing"]; 2]);
}

/// Two knights are startled in one update, and `end` is called on each as its `Fight` is marked.
/// Gives what their own observers heard, and whether the entity was still there.
fn heard_when_ended_by_an_observer(end: fn(&mut EntityCommands<'_>)) -> Vec<(State, bool)> {
    #[derive(Resource, Default)]
    struct Heard(Vec<(State, bool)>);

    let mut game = Game::new(FsmPlugin::<Knight>::new());
    game.init_resource::<Heard>();
    game.add_observer(move |on: On<Add<InState<states::Fight>>>, mut commands: Commands| {
        end(&mut commands.entity(on.entity));
    });
    for _ in 0..2 {
        let entity = game.spawn((Name::new("Kay"), Fsm::<Knight>::default()));
        game.fsm::<Knight>(entity).trigger(STARTLED);
        game.world_mut().entity_mut(entity).observe(
            |on: On<StateExited<Knight>>, names: Query<&Name>, mut heard: ResMut<Heard>| {
                heard.0.push((on.state, names.contains(on.entity)));
            },
        );
    }
    let events =
        ["enter Idle", "exit Idle", "enter Fight", "enter Swing", "exit Swing", "exit Fight"];
    assert_eq!(game.step(), events.repeat(2));
    game.world_mut().remove_resource::<Heard>().unwrap().0
}

#[test]
fn an_entity_that_an_observer_ends_hears_its_own_exits() {
    let exits =
        |is_there| [(State::Idle, true), (State::Swing, is_there), (State::Fight, is_there)];
    assert_eq!(heard_when_ended_by_an_observer(|entity| entity.despawn()), exits(false).repeat(2));
    let stop_first = |entity: &mut EntityCommands<'_>| {
        entity.fsm::<Knight>().stop();
        entity.despawn();
    };
    assert_eq!(heard_when_ended_by_an_observer(stop_first), exits(true).repeat(2));
}

#[test]
fn seeds_are_taken_at_spawn_where_no_thread_can_race_for_them() {
    fsm_core::include_fsm!("gambler.fsm");
    type Gambler = Fsm<gambler::Machine>;

    let mut game = Game::new(FsmPlugin::<gambler::Machine>::new());
    let world = game.world_mut();
    let first = world.spawn(Gambler::default()).get::<Gambler>().unwrap().clone();
    let mut seed_of = |fsm: Gambler| world.spawn(fsm).get::<Gambler>().unwrap().seed();
    assert_ne!(seed_of(first.clone()).unwrap(), first.seed().unwrap());
    assert_eq!(seed_of(Fsm::new(gambler::Machine::new().seeded(7))), Some(7));
}

#[test]
fn the_despawn_of_a_machine_runs_its_exits_while_the_entity_can_be_read() {
    let exits = [State::Idle, State::Swing, State::Fight].map(|state| (state, true));
    let despawn = |entity: &mut EntityCommands<'_>| entity.fsm::<Knight>().despawn();
    assert_eq!(heard_when_ended_by_an_observer(despawn), exits.repeat(2));

    let (mut game, entity) = fighting();
    despawn(&mut game.world_mut().commands().entity(entity));
    game.world_mut().flush();
    assert_eq!(game.events(), EXITS);
    assert!(game.world().get_entity(entity).is_err());
}
