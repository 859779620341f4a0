//! Variants, settings and scoped states, on each kind of machine.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;
use fsm_core::Definition;

use crate::game::Game;
use crate::logs;
use crate::ogre::states::{Jab, JabStrike, JabWindup};
use crate::ogre::{DISTANCE, HEALTH, Machine as Ogre, SIGHT, Variant};
use crate::studio::Studio;

const OGRE: &str = include_str!("ogre.fsm");
const SWING: &str = include_str!("parts/swing.fsm");

#[derive(Component, Default)]
struct WindingUp;

/// The file is not there yet, so entities have to wait.
fn awaited(studio: &Studio) -> Handle<FsmAsset> {
    studio.write("parts/swing.fsm", SWING);
    studio.load("ogre.fsm")
}

#[test]
fn a_component_and_a_command_set_the_variant() {
    let mut game = Game::new(FsmPlugin::<Ogre>::new());
    let entity = game.spawn(Fsm::new(Ogre::new()));
    game.fsm::<Ogre>(entity).set_variant(Variant::Brute);
    game.fsm::<Ogre>(entity).set(DISTANCE, 10.0);
    assert_eq!(game.step(), ["enter Lurk"]);

    game.ask::<Ogre>(entity, |fsm| _ = fsm.set_variant(Variant::Scout));
    assert_eq!(game.step(), ["exit Lurk", "enter Jab", "enter Jab.Windup"]);
    assert_eq!(game.fsm::<Ogre>(entity).get(HEALTH), 200.0);
    game.ask::<Ogre>(entity, |fsm| _ = fsm.set_variant(None));
    assert_eq!(game.fsm::<Ogre>(entity).get(SIGHT), 8.0);
}

#[test]
fn a_generated_machine_keeps_its_variant_and_marks_scoped_states() {
    let mut studio = Studio::new(FsmPlugin::<Ogre>::new().with_marker::<WindingUp>("Jab.Windup"));
    let asset = awaited(&studio);
    let scout = Fsm::new(Ogre::new().with_variant(Variant::Scout));
    let entity = studio.game.spawn((scout, FsmSource::<Ogre>::new(asset.clone())));
    studio.write("ogre.fsm", &OGRE.replace("sight = 20", "sight = 5"));
    studio.until(|game| game.world().resource::<bevy_asset::Assets<FsmAsset>>().contains(&asset));

    studio.game.fsm::<Ogre>(entity).set(DISTANCE, 10.0);
    studio.game.update();
    let ogre = studio.game.world().entity(entity);
    assert!(ogre.contains::<InState<Jab>>() && ogre.contains::<InState<JabWindup>>());
    assert!(ogre.contains::<WindingUp>());
    studio.until(|game| game.world().entity(entity).contains::<InState<JabStrike>>());
    let ogre = studio.game.world().entity(entity);
    assert!(!ogre.contains::<InState<JabWindup>>() && !ogre.contains::<WindingUp>());
}

#[test]
fn a_live_machine_keeps_its_variant_and_follows_its_settings() {
    type Ai = Live<Ogre>;
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let source = FsmSource::<Ai>::new(awaited(&studio));
    let game = &mut studio.game;
    let scout = game.spawn((Fsm::new(Ai::default().with_variant(Variant::Scout)), source.clone()));
    let made = game.spawn((Fsm::new(Ai::default().with_variant(Variant::Brute)), source.clone()));
    let [set, asked] = [(); 2].map(|()| game.spawn(source.clone()));
    game.fsm::<Ai>(set).set_variant(Variant::Brute);
    game.ask::<Ai>(asked, |fsm| _ = fsm.set_variant(Variant::Brute));
    game.fsm::<Ai>(scout).set(DISTANCE, 25.0);
    assert_eq!(game.step(), [""; 0]);

    studio.write("ogre.fsm", &OGRE.replace("health = 200", "health = 300"));
    studio.until(|game| game.fsm::<Ai>(scout).is_started());
    assert_eq!(studio.game.events(), ["enter Lurk"; 4]);

    studio.write("ogre.fsm", &OGRE.replace("sight = 20", "sight = 30"));
    studio.until(|game| game.world().entity(scout).contains::<InState<JabWindup>>());
    assert_eq!(studio.game.fsm::<Ai>(scout).variant(), Some(Variant::Scout));
    for brute in [made, set, asked] {
        let ai = studio.game.fsm::<Ai>(brute);
        assert_eq!((ai.variant(), ai.get(HEALTH)), (Some(Variant::Brute), 300.0));
    }

    studio.write("parts/swing.fsm", &SWING.replace("duration = 1, next", "duration = 1e6, next"));
    studio.until(|game| game.fsm::<Ai>(scout).time_in_state() > 5.0);
    assert!(studio.game.world().entity(scout).contains::<InState<JabWindup>>());
}

#[test]
fn a_loaded_machine_keeps_its_variant_until_the_file_drops_it() {
    type Ai = LoadedMachine;
    let mut studio = Studio::new(FsmPlugin::<Ai>::new().with_marker::<WindingUp>("Jab.Windup"));
    let source = FsmSource::<Ai>::new(awaited(&studio));
    let elsewhere = Definition::load("tests/app/ogre.fsm").unwrap();
    let scout = elsewhere.spawn().with_variant(elsewhere.variant("Scout").unwrap());
    let made = studio.game.spawn((Fsm::new(scout), source.clone()));
    let asked = studio.game.spawn(source);
    studio.game.ask::<Ai>(asked, |fsm| {
        fsm.run(|ai, _| {
            ai.set_variant(ai.definition().variant("Scout")?);
            Ok(())
        });
    });
    studio.write("ogre.fsm", OGRE);
    studio.until(|game| game.fsm::<Ai>(made).is_started());
    assert_eq!(studio.game.events(), ["enter Lurk"; 2]);

    studio.write("ogre.fsm", &OGRE.replace("sight = 20", "sight = 60"));
    studio
        .until(|game| [made, asked].iter().all(|&it| game.world().get::<WindingUp>(it).is_some()));

    studio.write("ogre.fsm", &OGRE.replace("Scout", "Ranger"));
    studio.until(|game| [made, asked].iter().all(|&it| game.fsm::<Ai>(it).variant().is_none()));
    assert_eq!(logs::count("`ogre`: the variant `Scout` is gone"), 1);
}

#[test]
fn a_source_gives_its_variant_to_a_machine_that_is_yet_to_come() {
    type Ai = LoadedMachine;
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let source = FsmSource::<Ai>::new(awaited(&studio));
    let brute = studio.game.spawn(source.clone().with_variant("Brute"));
    studio.game.spawn(source.with_variant("Brut"));
    studio.write("ogre.fsm", OGRE);
    studio.until(|game| game.world().entity(brute).contains::<Fsm<Ai>>());
    let ai = studio.game.fsm::<Ai>(brute);
    assert_eq!(ai.get(ai.definition().parameter::<f32>("health").unwrap()), 200.0);
    assert_eq!(logs::count("`ogre` has no variant `Brut` for"), 1);
}

#[test]
fn a_loaded_machine_that_moves_to_another_file_takes_its_variant_and_no_old_handles() {
    type Ai = LoadedMachine;
    const PUP: &str = "return { parameters = { distance = 'float' }, messages = { 'pat' }, \
                       states = { Nap = {} } }";
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let pup = studio.assets().reserve_handle();
    studio.supply(&pup, "pup.fsm", PUP);
    let brute = FsmSource::<Ai>::new(awaited(&studio)).with_variant("Brute");
    let [early, late] = [(); 2].map(|()| studio.game.spawn(FsmSource::<Ai>::new(pup.clone())));

    studio.game.world_mut().entity_mut(early).insert(brute.clone());
    let old = studio.game.fsm::<Ai>(early).definition().clone();
    studio.game.ask::<Ai>(early, |fsm| {
        fsm.set(old.parameter("distance").unwrap(), 30.0_f32).start();
        fsm.send(old.message("pat").unwrap());
    });
    studio.write("ogre.fsm", OGRE);
    studio.until(|game| game.fsm::<Ai>(early).is_started());
    studio.game.ask::<Ai>(late, |fsm| _ = fsm.reset());
    studio.game.world_mut().entity_mut(late).insert(brute);

    let mut read = |entity, name| {
        let ai = studio.game.fsm::<Ai>(entity);
        ai.get(ai.definition().parameter::<f32>(name).unwrap())
    };
    let found = [read(early, "health"), read(late, "health"), read(early, "distance")];
    assert_eq!(found, [200.0, 200.0, 30.0]);
    assert!(logs::have(&format!("`send` was dropped, since {early} has moved to another file")));
    assert!(!logs::have("`pup` has no variant"));
}
