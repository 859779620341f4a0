//! Rules from real files, through Bevy's asset server and its watcher.

use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;

use crate::knight::{DANGER, Message, STARTLED, State};
use crate::studio::Studio;
use crate::{Knight, logs};

const KNIGHT: &str = include_str!("knight.fsm");

type Ai = Live<Knight>;

#[derive(Component, Default)]
struct Resting;

fn edited(old: &str, new: &str) -> String {
    assert!(KNIGHT.contains(old));
    KNIGHT.replace(old, new)
}

#[test]
fn a_live_entity_waits_and_loses_nothing() {
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    let game = &mut studio.game;
    let entity = game.spawn(FsmSource::<Ai>::new(asset.clone()));
    game.fsm::<Ai>(entity).set(DANGER, 3.0);
    game.fsm::<Ai>(entity).trigger(STARTLED);
    game.ask::<Ai>(entity, |fsm| _ = fsm.send(Message::Hit { damage: 0.5 }).pop());
    assert!((0..5).all(|_| game.step().is_empty()));

    // Only the asset's rules take so light a hit.
    studio.supply(&asset, "knight.fsm", &edited("hit.damage > 1", "hit.damage > 0"));
    let kept = [
        "enter Idle",
        "message Idle",
        "pause Idle",
        "enter Stagger",
        "exit Stagger",
        "resume Idle",
    ];
    assert_eq!(
        studio.game.step(),
        [&kept[..], &["exit Idle", "enter Fight", "enter Swing"]].concat()
    );
    assert_eq!(studio.game.fsm::<Ai>(entity).get(DANGER), 3.0);
}

#[test]
fn a_latecomer_does_not_leave_those_who_waited_behind() {
    let mut studio = Studio::new(FsmPlugin::<LoadedMachine>::new());
    let asset = studio.assets().reserve_handle();
    studio.game.spawn(FsmSource::<LoadedMachine>::new(asset.clone()));
    studio.supply(&asset, "knight.fsm", KNIGHT);
    let late = studio.game.spawn(FsmSource::<LoadedMachine>::new(asset));
    assert!(!studio.game.fsm::<LoadedMachine>(late).is_started());
    assert_eq!(studio.game.step(), ["enter Idle"; 2]);
}

#[test]
fn a_loaded_entity_outwaits_a_broken_file_and_follows_edits() {
    let mut studio = Studio::new(FsmPlugin::<LoadedMachine>::new().with_marker::<Resting>("Idle"));
    studio.write("knight.fsm", &edited("to = \"Recover\"", "to = \"Recovr\""));
    let asset = studio.load("knight.fsm");
    let entity = studio.game.spawn(FsmSource::<LoadedMachine>::new(asset.clone()));
    studio.game.ask::<LoadedMachine>(entity, |fsm| {
        fsm.run(|ai, _| {
            ai.set(ai.definition().parameter("danger")?, 3.0);
            Ok(())
        });
    });
    let error = studio.until_failed(&asset);
    assert!(
        error.contains("knight.fsm:13:") && error.contains("did you mean `Recover`?"),
        "{error}"
    );

    studio.write("knight.fsm", KNIGHT);
    studio.until(|game| game.world().get::<Resting>(entity).is_some());
    assert_eq!(studio.game.events(), ["enter Idle"]);
    let danger = studio.game.fsm::<LoadedMachine>(entity).definition().parameter::<f32>("danger");

    // The state is gone, and its marker with it, though there is no exit.
    studio.write("knight.fsm", &edited("Idle", "Rest"));
    studio.until(|game| game.world().get::<Resting>(entity).is_none());
    assert_eq!(studio.game.events(), ["enter Rest"]);
    assert_eq!(studio.game.fsm::<LoadedMachine>(entity).get(danger.unwrap()), 3.0);
}

#[test]
fn a_live_entity_keeps_the_last_good_rules() {
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    studio.write("squire.fsm", KNIGHT);
    let asset = studio.load("squire.fsm");
    let entity = studio.game.spawn(FsmSource::<Ai>::new(asset.clone()));
    studio.game.fsm::<Ai>(entity).set(DANGER, 3.0);
    studio.until(|game| game.markers(entity) == ["Idle"]);

    studio.write("squire.fsm", "return {");
    studio.until_failed(&asset);
    studio.write(
        "squire.fsm",
        &edited("danger = \"float\",", "danger = \"float\", spare = \"int\","),
    );
    studio.until(|_| logs::have("`squire`: rebuild the game to apply this edit"));
    assert!(logs::have("`spare`") && logs::have("--> squire.fsm:3:"), "the file's own warning");
    assert_eq!(studio.game.events(), ["enter Idle"]);

    studio.write("squire.fsm", &edited("danger > 5", "danger > 2"));
    studio.until(|game| game.fsm::<Ai>(entity).is_in(State::Fight));
}

#[test]
fn binary_files_load() {
    let mut studio = Studio::new(FsmPlugin::<LoadedMachine>::new());
    fsm_build::convert("tests/app/knight.fsm", studio.folder.path().join("assets/knight.fsmb"))
        .unwrap();
    let entity = studio.game.spawn(FsmSource::<LoadedMachine>::new(studio.load("knight.fsmb")));
    studio.until(|game| game.world().get::<Fsm<LoadedMachine>>(entity).is_some());
    assert_eq!(studio.game.events(), ["enter Idle"]);
}

#[test]
fn a_compiled_machine_does_not_wait() {
    let mut studio = Studio::new(FsmPlugin::<Knight>::new());
    studio.game.spawn(FsmSource::<Knight>::new(studio.load("missing.fsm")));
    assert_eq!(studio.game.step(), ["enter Idle"]);
}

#[test]
fn an_entity_may_change_or_lose_its_source() {
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let [first, second, third] = [(); 3].map(|()| studio.assets().reserve_handle());
    studio.supply(&first, "knight.fsm", KNIGHT);
    let entity = studio.game.spawn(FsmSource::<Ai>::new(first));
    studio.game.fsm::<Ai>(entity).set(DANGER, 3.0);
    assert_eq!(studio.game.step(), ["enter Idle"]);

    studio.game.world_mut().entity_mut(entity).insert(FsmSource::<Ai>::new(second.clone()));
    studio.game.update();
    assert_eq!(studio.game.fsm::<Ai>(entity).time_in_state(), 0.25);
    studio.supply(&second, "knight.fsm", &edited("danger > 5", "danger > 2"));
    assert_eq!(studio.game.step(), ["exit Idle", "action drawSword", "enter Fight", "enter Swing"]);

    studio.game.world_mut().entity_mut(entity).insert(FsmSource::<Ai>::new(third));
    studio.game.ask::<Ai>(entity, |fsm| _ = fsm.go_to(State::Recover));
    assert_eq!(studio.game.step(), [""; 0]);
    studio.game.world_mut().entity_mut(entity).remove::<FsmSource<Ai>>();
    assert_eq!(studio.game.events(), ["exit Swing", "enter Recover"]);
}

#[test]
fn a_saved_machine_joins_the_asset_and_keeps_its_values() {
    let mut saved = Ai::default();
    saved.start(&mut ());
    let text = edited("danger = \"float\"", "danger = { type = \"float\", default = 4 }");
    let text = text.replace("danger > 5", "danger > 2");
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    let source = FsmSource::<Ai>::new(asset.clone());

    let early = studio.game.spawn((Fsm::new(saved.clone()), source.clone()));
    assert!(studio.game.world().entity(early).contains::<FsmWaiting<Ai>>());
    let fresh = studio.game.spawn(source.clone());
    studio.supply(&asset, "knight.fsm", &text);
    let late = studio.game.spawn((Fsm::new(saved.clone()), source.clone()));
    let replaced = studio.game.spawn(source);
    studio.game.world_mut().entity_mut(replaced).insert(Fsm::new(saved));
    studio.game.update();
    assert_eq!(studio.game.fsm::<Ai>(fresh).get(DANGER), 4.0);
    for entity in [early, late, replaced] {
        assert_eq!(studio.game.fsm::<Ai>(entity).get(DANGER), 0.0);
        studio.game.fsm::<Ai>(entity).set(DANGER, 3.0);
        studio.game.update();
        assert_eq!(studio.game.markers(entity), ["Fight", "Swing"]);
    }
}

#[test]
fn an_edited_default_is_for_new_and_reset_machines_and_revives_nobody() {
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    studio.supply(&asset, "knight.fsm", KNIGHT);
    let [alive, dead] = [(); 2].map(|()| studio.game.spawn(FsmSource::<Ai>::new(asset.clone())));
    studio.game.update();
    studio.game.world_mut().entity_mut(dead).remove::<Fsm<Ai>>();
    let text = edited("danger = \"float\"", "danger = { type = \"float\", default = 4 }");
    studio.supply(&asset, "knight.fsm", &text);
    studio.game.update();
    assert_eq!(studio.game.fsm::<Ai>(alive).get(DANGER), 0.0);
    let new = studio.game.spawn(FsmSource::<Ai>::new(asset));
    assert_eq!(studio.game.fsm::<Ai>(new).get(DANGER), 4.0);
    studio.game.ask::<Ai>(alive, |fsm| _ = fsm.reset());
    assert_eq!(studio.game.fsm::<Ai>(alive).get(DANGER), 4.0);
    assert!(!studio.game.world().entity(dead).contains::<Fsm<Ai>>());
}

#[test]
fn what_a_reload_loses_is_logged_once_for_each_version() {
    let mut studio = Studio::new(FsmPlugin::<LoadedMachine>::new());
    let asset = studio.assets().reserve_handle();
    for _ in 0..3 {
        studio.game.spawn(FsmSource::<LoadedMachine>::new(asset.clone()));
    }
    let without_idle = edited("Idle", "Rest");
    for text in [KNIGHT, &without_idle, KNIGHT, &without_idle] {
        studio.supply(&asset, "page.fsm", text);
        studio.game.update();
    }
    assert_eq!(logs::count("`page`: the state `Idle` is gone"), 2);
    assert!(!logs::have("`page`: the state `Rest` will be entered"), "that is no warning");
}

#[test]
fn writes_and_commands_keep_their_order_through_the_wait() {
    type Step = fn(&mut crate::game::Game, Entity);
    let direct: Step = |game, entity| game.fsm::<Ai>(entity).set(DANGER, 2.0);
    let direct_default: Step = |game, entity| game.fsm::<Ai>(entity).set(DANGER, 0.0);
    let set: Step = |game, entity| game.ask::<Ai>(entity, |fsm| _ = fsm.set(DANGER, 3.0));
    let reset: Step = |game, entity| game.ask::<Ai>(entity, |fsm| _ = fsm.reset());
    let double: Step = |game, entity| {
        game.ask::<Ai>(entity, |fsm| {
            fsm.run(|ai, _| {
                ai.set(DANGER, 2.0 * ai.get(DANGER));
                Ok(())
            });
        });
    };
    for (steps, danger) in [
        (&[set, direct][..], 2.0),
        (&[set, direct_default], 0.0),
        (&[direct, set], 3.0),
        (&[direct, reset], 0.0),
        (&[reset, direct], 2.0),
        (&[direct, double], 4.0),
        (&[set, double, direct], 2.0),
        (&[set, double, direct, double], 4.0),
    ] {
        let mut studio = Studio::new(FsmPlugin::<Ai>::new());
        let asset = studio.assets().reserve_handle();
        let entity = studio.game.spawn(FsmSource::<Ai>::new(asset.clone()));
        for step in steps {
            step(&mut studio.game, entity);
        }
        studio.supply(&asset, "knight.fsm", KNIGHT);
        assert_eq!(studio.game.step(), ["enter Idle"]);
        assert_eq!(studio.game.fsm::<Ai>(entity).get(DANGER), danger);
    }
}

#[test]
fn a_machine_that_is_removed_while_it_waits_does_not_come_back() {
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    let entity = studio.game.spawn(FsmSource::<Ai>::new(asset.clone()));
    studio.game.world_mut().entity_mut(entity).remove::<Fsm<Ai>>();
    studio.supply(&asset, "knight.fsm", KNIGHT);
    assert_eq!(studio.game.step(), [""; 0]);
    assert!(!studio.game.world().entity(entity).contains::<FsmWaiting<Ai>>());
}

#[test]
fn an_observer_may_despawn_an_entity_that_starts_to_wait() {
    let mut studio = Studio::new(FsmPlugin::<Ai>::new());
    let asset = studio.assets().reserve_handle();
    studio.game.add_observer(|on: On<Add<FsmWaiting<Ai>>>, mut commands: Commands| {
        commands.entity(on.entity).despawn();
    });
    let entity = studio.game.world_mut().commands().spawn(FsmSource::<Ai>::new(asset)).id();
    studio.game.world_mut().flush();
    assert!(studio.game.world().get_entity(entity).is_err());
}
