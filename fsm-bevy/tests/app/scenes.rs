//! Scenes, saved worlds and clones.

use bevy_asset::AssetServer;
use bevy_ecs::entity::{EntityGeneration, EntityHashMap, EntityIndex};
use bevy_ecs::prelude::*;
use bevy_reflect::Reflect;
use bevy_scene::{WorldSceneExt, bsn};
use bevy_world_serialization::serde::WorldDeserializer;
use bevy_world_serialization::{DynamicWorld, DynamicWorldBuilder};
use fsm_bevy::FsmMachine;
use fsm_bevy::prelude::*;
use fsm_core::outline::{AnyParameter, Value};
use serde::de::DeserializeSeed;

use crate::game::Game;
use crate::hunter::{self, Message, PREY, QUEST, State, Variant, states};
use crate::logs;
use crate::studio::Studio;

const HUNTER: &str = include_str!("hunter.fsm");

#[derive(Reflect, Clone, Default, Debug, PartialEq)]
struct Task {
    steps: u32,
    targets: Vec<Option<Entity>>,
}

type Hunter = hunter::Machine<Task>;

#[derive(Component, Default)]
struct Hunting;

fn plugin<M: FsmMachine>() -> FsmPlugin<M> {
    FsmPlugin::new().with_marker::<Hunting>("Hunt")
}

fn task(target: Entity) -> Task {
    Task { steps: 3, targets: vec![None, Some(target)] }
}

fn id<M: FsmMachine>(machine: &M, name: &str) -> fsm_core::Parameter<M::Marker, u64> {
    let found = machine.outline().parameters().find(|it| it.name() == name).unwrap();
    let AnyParameter::Id(handle) = found.handle() else { panic!("`{name}` is no id") };
    handle
}

/// Gives the hunter three children: in a paused frame's value, a parameter and a deferred message.
fn set_on_children<M: FsmMachine<Value = Task>>(game: &mut Game, hunter: Entity) {
    let [first, second, third] = [(); 3].map(|()| game.spawn(ChildOf(hunter)));
    game.ask::<M>(hunter, |fsm| {
        fsm.start().run(move |ai, observers| {
            *ai.value_mut() = task(first);
            ai.set(id(ai, "prey"), id_of(second));
            ai.set(id(ai, "quest"), 42);
            let hunt = ai.outline().states().find(|it| it.name() == "Hunt").unwrap().handle();
            ai.push(hunt, Task::default(), observers)?;
            let noise = ai.outline().messages().last().unwrap().build(&[Value::Id(id_of(third))]);
            ai.send(noise.unwrap(), observers);
            Ok(())
        });
    });
    game.events();
}

#[track_caller]
fn assert_is_on_its_own_children<M: FsmMachine<Value = Task>>(game: &mut Game, hunter: Entity) {
    assert!(game.world().entity(hunter).contains::<Hunting>());
    assert_eq!(game.events(), [""; 0]);
    let children = game.world().get::<Children>(hunter).unwrap().to_vec();
    let ai = game.fsm::<M>(hunter);
    assert_eq!(*ai.stack().next().unwrap().value(), task(children[0]));
    let (prey, quest) = (id::<M>(&ai, "prey"), id::<M>(&ai, "quest"));
    assert_eq!((ai.entity(prey), ai.get(quest)), (Some(children[1]), 42));
    game.ask::<M>(hunter, |fsm| _ = fsm.pop());
    assert_eq!(game.fsm::<M>(hunter).entity(prey), Some(children[2]));
}

fn extract(game: &Game, root: Entity) -> DynamicWorld {
    let children = game.world().get::<Children>(root).map_or(vec![], |it| it.to_vec());
    let registry = game.world().resource::<AppTypeRegistry>().read();
    let builder = DynamicWorldBuilder::from_world(game.world(), &registry);
    builder.extract_entity(root).extract_entities(children.into_iter()).build()
}

fn save(game: &Game, root: Entity) -> String {
    extract(game, root).serialize(&game.world().resource::<AppTypeRegistry>().read()).unwrap()
}

fn read(game: &Game, text: &str) -> Result<DynamicWorld, ron::Error> {
    let type_registry = &game.world().resource::<AppTypeRegistry>().read();
    let load_from_path = &mut game.world().resource::<AssetServer>().clone();
    WorldDeserializer { type_registry, load_from_path }
        .deserialize(&mut ron::Deserializer::from_str(text).unwrap())
}

fn spawn(game: &mut Game, scene: &DynamicWorld, root: Entity) -> Entity {
    // So that no entity keeps its number by chance.
    game.world_mut().spawn_batch(vec![(); 100]).for_each(drop);
    let mut map = EntityHashMap::default();
    scene.write_to_world(game.world_mut(), &mut map).unwrap();
    map[&root]
}

fn studio<M: FsmMachine>() -> Studio {
    let mut studio = Studio::new(plugin::<M>());
    studio.game.register_type::<ChildOf>().register_type::<Children>();
    studio.write("hunter.fsm", HUNTER);
    studio
}

#[test]
fn a_linked_clone_has_its_own_children_in_its_machine() {
    let mut game = Game::new(plugin::<Hunter>());
    let hunter = game.spawn(Fsm::<Hunter>::default());
    set_on_children::<Hunter>(&mut game, hunter);
    let clone = game.world_mut().entity_mut(hunter).clone_and_spawn_with_opt_out(|cloner| {
        cloner.linked_cloning(true);
    });
    game.world_mut().flush();
    assert_is_on_its_own_children::<Hunter>(&mut game, clone);
}

#[test]
fn a_scene_from_a_live_machine_opens_in_a_game_that_has_shipped() {
    let mut studio = studio::<Live<Hunter>>();
    let hunter = studio.game.spawn(Fsm::<Live<Hunter>>::default());
    set_on_children::<Live<Hunter>>(&mut studio.game, hunter);
    let (scene, text) = (extract(&studio.game, hunter), save(&studio.game, hunter));
    let copy = spawn(&mut studio.game, &scene, hunter);
    assert_is_on_its_own_children::<Live<Hunter>>(&mut studio.game, copy);

    let game = &mut self::studio::<Hunter>().game;
    let scene = read(game, &text).unwrap();
    let copy = spawn(game, &scene, hunter);
    assert!(game.world().entity(copy).contains::<InState<states::Stalk>>());
    assert_is_on_its_own_children::<Hunter>(game, copy);

    let error = read(game, &text.replace("\"Stalk\"", "\"Sneak\"")).err().unwrap().to_string();
    assert!(error.contains("`Sneak`"), "{error}");
}

#[test]
fn a_loaded_machine_from_a_scene_waits_for_its_file_and_can_be_saved_meanwhile() {
    type Ai = LoadedMachine<Task>;
    let mut first = studio::<Ai>();
    let hunter = first.game.spawn(FsmSource::<Ai>::new(first.load("hunter.fsm")));
    first.until(|game| game.world().entity(hunter).contains::<Fsm<Ai>>());
    set_on_children::<Ai>(&mut first.game, hunter);
    let text = save(&first.game, hunter);
    let scene = read(&first.game, &text).unwrap();
    let copy = spawn(&mut first.game, &scene, hunter);
    assert_is_on_its_own_children::<Ai>(&mut first.game, copy);

    let mut second = studio::<Ai>();
    let scene = read(&second.game, &text).unwrap();
    let waiting = spawn(&mut second.game, &scene, hunter);
    assert!(!second.game.world().entity(waiting).contains::<Fsm<Ai>>());
    let scene = read(&second.game, &save(&second.game, waiting)).unwrap();
    let copy = spawn(&mut second.game, &scene, waiting);
    second.until(|game| game.world().entity(copy).contains::<Fsm<Ai>>());
    assert_is_on_its_own_children::<Ai>(&mut second.game, copy);
}

#[test]
fn a_loaded_machine_that_was_saved_without_a_source_says_what_it_lacks() {
    let mut studio = studio::<LoadedMachine>();
    let definition = fsm_core::Definition::from_bytes("hunter.fsm", HUNTER).unwrap();
    let hunter = studio.game.spawn(Fsm::new(definition.spawn()));
    let scene = read(&studio.game, &save(&studio.game, hunter)).unwrap();
    spawn(&mut studio.game, &scene, hunter);
    studio.game.update();
    assert!(logs::have("has no rules, and waits for an `FsmSource`"));
}

#[test]
fn a_scene_keeps_a_stop_and_its_children_s_states_and_its_copies_draw_apart() {
    let mut studio = studio::<Hunter>();
    let source = FsmSource::<Hunter>::new(studio.load("hunter.fsm"));
    let game = &mut studio.game;
    let hunter = game.spawn((source, children![DespawnOnStateExit::<Hunter>::new(State::Rest)]));
    game.ask::<Hunter>(hunter, |fsm| _ = fsm.stop());
    let scene = read(game, &save(game, hunter)).unwrap();
    let [one, other] = [(); 2].map(|()| spawn(game, &scene, hunter));
    assert_eq!(game.step(), [""; 0]);
    let seeds = [one, other].map(|copy| game.fsm::<Hunter>(copy).seed().unwrap());
    assert_ne!(seeds[0], seeds[1]);
    game.ask::<Hunter>(one, |fsm| _ = fsm.start().send(Message::Noise { from: 1 }));
    assert_eq!(
        [one, other].map(|it| game.world().entity(it).contains::<Children>()),
        [false, true]
    );
}

#[test]
fn bsn_takes_a_path_a_variant_and_a_seed() {
    type Ai = Live<hunter::Machine>;
    let mut studio = studio::<Ai>();
    let scene = bsn! { FsmSource<Ai> { asset: "hunter.fsm", variant: "Patient", seed: {Some(7)} } };
    let entity = studio.game.world_mut().spawn_scene(scene).unwrap().id();
    studio.until(|game| game.fsm::<Ai>(entity).is_started());
    let ai = studio.game.fsm::<Ai>(entity);
    assert_eq!((ai.variant(), ai.seed()), (Some(Variant::Patient), Some(7)));

    let pathless = studio.game.world_mut().spawn_scene(bsn! { FsmSource<Ai> }).err().unwrap();
    assert!(pathless.to_string().contains("needs an `asset`"), "{pathless}");
}

#[test]
fn entities_round_trip_through_ids() {
    let mut ai = Fsm::<Hunter>::default();
    for (index, generation) in [(0, 0), (5, (1 << 31) - 1), (1_000_000, 60_000_000), (1 << 27, 9)] {
        let index = EntityIndex::from_raw_u32(index).unwrap();
        let entity =
            Entity::from_index_and_generation(index, EntityGeneration::from_bits(generation));
        ai.set_entity(PREY, entity);
        assert_eq!(ai.entity(PREY), Some(entity));
    }
    ai.set_entity(PREY, None);
    assert_eq!((ai.get(PREY), ai.entity(PREY)), (0, None));
}

#[test]
fn hashes_and_negative_numbers_are_unchanged_by_a_scene() {
    let game = &mut studio::<Hunter>().game;
    let hunter = game.spawn(Fsm::<Hunter>::default());
    let mut rng = fastrand::Rng::with_seed(0);
    let random_ids = (0..100).flat_map(|_| [rng.u32(..).into(), rng.u64(..)]);
    let edge_ids = [1 << 31, 0xDEAD_BEEF, 0xFFFF_FFFF, hunter.to_bits(), u64::MAX - 1, u64::MAX];
    for id in edge_ids.into_iter().chain(random_ids) {
        game.fsm::<Hunter>(hunter).set(QUEST, id);
        for scene in [extract(game, hunter), read(game, &save(game, hunter)).unwrap()] {
            let copy = spawn(game, &scene, hunter);
            let ai = game.fsm::<Hunter>(copy);
            assert_eq!((ai.get(QUEST), ai.entity(QUEST)), (id, None));
        }
    }
}

#[test]
fn a_scene_from_release_0_1_keeps_its_entities() {
    let game = &mut studio::<Hunter>().game;
    let scene = read(game, include_str!("hunter-0.1.scn.ron")).unwrap();
    let root = scene.entities.iter().max_by_key(|it| it.components.len()).unwrap().entity;
    let copy = spawn(game, &scene, root);
    assert_is_on_its_own_children::<Hunter>(game, copy);
}

fn assert_markers_are_immediate<M: FsmMachine<Value = Task>>() {
    let mut studio = studio::<M>();
    let hunter = studio.game.spawn(FsmSource::<M>::new(studio.load("hunter.fsm")));
    studio.until(|game| game.events() == ["enter Rest"]);
    let game = &mut studio.game;
    let resting = save(game, hunter);
    set_on_children::<M>(game, hunter);
    let hunting = save(game, hunter);
    for is_machine_first in [false, true] {
        let copy = spawn(game, &read_in_order(game, &hunting, is_machine_first), hunter);
        assert_is_on_its_own_children::<M>(game, copy);
        game.events();
        for (text, is_hunting) in [(&resting, false), (&hunting, true)] {
            write_over(game, text, hunter, is_machine_first);
            assert_eq!(game.world().entity(hunter).contains::<Hunting>(), is_hunting);
        }
    }
}

#[test]
fn a_scene_updates_markers_at_once_in_either_component_order() {
    assert_markers_are_immediate::<Hunter>();
    assert_markers_are_immediate::<Live<Hunter>>();
    assert_markers_are_immediate::<LoadedMachine<Task>>();
}

/// Reads a scene, and orders each entity's `Fsm` before or after its `FsmSource`.
fn read_in_order(game: &Game, text: &str, is_machine_first: bool) -> DynamicWorld {
    let mut scene = read(game, text).unwrap();
    for entity in &mut scene.entities {
        let is_source = |path: &str| path.contains("FsmSource");
        entity.components.sort_by_key(|it| is_source(it.reflect_type_path()) == is_machine_first);
    }
    scene
}

/// Writes a scene over the entity that it was taken from.
fn write_over(game: &mut Game, text: &str, root: Entity, is_machine_first: bool) {
    let scene = read_in_order(game, text, is_machine_first);
    let mut map = scene.entities.iter().map(|it| (it.entity, it.entity)).collect();
    scene.write_to_world(game.world_mut(), &mut map).unwrap();
    assert_eq!(map[&root], root);
}

fn loads_over_a_running_machine_with_no_events<M: FsmMachine>() {
    for is_machine_first in [false, true] {
        let mut studio = studio::<M>();
        let hunter = studio.game.spawn(FsmSource::<M>::new(studio.load("hunter.fsm")));
        studio.until(|game| game.events() == ["enter Rest"]);
        let game = &mut studio.game;
        let child = game.spawn((ChildOf(hunter), DespawnOnStateExit::<M>::new("Hunt")));
        game.ask::<M>(hunter, |fsm| {
            fsm.run(|ai, observers| {
                let hunt = ai.outline().states().find(|it| it.name() == "Hunt").unwrap().handle();
                ai.go_to(hunt, observers);
                Ok(())
            });
        });
        let text = save(game, hunter);
        assert_eq!(game.step(), ["exit Rest", "enter Hunt", "enter Stalk"]);
        write_over(game, &text, hunter, is_machine_first);
        assert_eq!(game.step(), [""; 0]);
        assert_eq!(game.fsm::<M>(hunter).time_in_state(), 0.25);
        assert!(game.world().entity(hunter).contains::<Hunting>());
        assert!(game.world().get_entity(child).is_ok());
    }
}

#[test]
fn a_save_loads_over_a_running_machine_with_no_events() {
    loads_over_a_running_machine_with_no_events::<Hunter>();
    loads_over_a_running_machine_with_no_events::<Live<Hunter>>();
    loads_over_a_running_machine_with_no_events::<LoadedMachine>();
}

#[test]
fn a_save_loads_over_an_entity_that_has_since_moved_to_another_file() {
    type Ai = LoadedMachine<Task>;
    for is_machine_first in [false, true] {
        let mut studio = studio::<Ai>();
        studio.write("ghost.fsm", "return { states = { Haunt = {} } }");
        let [first, second] = ["hunter.fsm", "ghost.fsm"].map(|name| studio.load(name));
        let hunter = studio.game.spawn(FsmSource::<Ai>::new(first.clone()));
        studio.until(|game| game.world().entity(hunter).contains::<Fsm<Ai>>());
        set_on_children::<Ai>(&mut studio.game, hunter);
        let text = save(&studio.game, hunter);
        studio.game.world_mut().entity_mut(hunter).insert(FsmSource::<Ai>::new(second));
        studio.until(|game| game.fsm::<Ai>(hunter).outline().name() == "ghost");
        studio.game.events();
        write_over(&mut studio.game, &text, hunter, is_machine_first);
        assert_is_on_its_own_children::<Ai>(&mut studio.game, hunter);
    }
}

#[test]
fn a_save_from_an_older_file_loads_over_a_running_machine_and_keeps_later_commands() {
    type Ai = LoadedMachine;
    let mut studio = studio::<Ai>();
    let hunter = studio.game.spawn(FsmSource::<Ai>::new(studio.load("hunter.fsm")));
    studio.until(|game| game.events() == ["enter Rest"]);
    let game = &mut studio.game;
    let quest = id::<Ai>(&game.fsm::<Ai>(hunter), "quest");
    let mut scene = read(game, &save(game, hunter).replace("\"mood\"", "\"temper\"")).unwrap();
    scene.entities[0].components.retain(|it| !it.reflect_type_path().contains("FsmSource"));
    game.update();
    scene.write_to_world(game.world_mut(), &mut [(hunter, hunter)].into()).unwrap();
    game.ask::<Ai>(hunter, |fsm| _ = fsm.set(quest, 5));
    assert_eq!(game.step(), [""; 0]);
    let ai = game.fsm::<Ai>(hunter);
    assert_eq!((ai.get(quest), ai.time_in_state()), (5, 0.5));
}
