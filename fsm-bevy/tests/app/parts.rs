//! Machines that include other files, through Bevy's asset server and its watcher.

use bevy_asset::{AssetPlugin, AssetServer, Assets, Handle, UnapprovedPathMode};
use fsm_bevy::prelude::*;

use crate::game::Game;
use crate::logs;
use crate::studio::Studio;

fn studio() -> Studio {
    Studio::new(FsmPlugin::<LoadedMachine>::new())
}

/// A machine whose one state is `In`.
fn including(part: &str) -> String {
    format!("return {{ states = {{ In = {{ include = '{part}' }} }} }}")
}

fn only(state: &str) -> String {
    format!("return {{ states = {{ {state} = {{}} }} }}")
}

/// Its error names `typo`.
fn broken(typo: &str) -> String {
    format!("return {{ states = {{ Wait = {{ duration = 1, next = '{typo}' }} }} }}")
}

fn has_state(game: &Game, asset: &Handle<FsmAsset>, state: &str) -> bool {
    let asset = game.world().resource::<Assets<FsmAsset>>().get(asset);
    asset.is_some_and(|asset| asset.definition().state(state).is_ok())
}

impl Studio {
    #[track_caller]
    fn until_has(&mut self, asset: &Handle<FsmAsset>, state: &str) {
        self.until(|game| has_state(game, asset, state));
    }

    /// A write that only the watcher can notice.
    fn edit(&mut self, name: &str, text: &str) {
        self.settle();
        self.write(name, text);
    }

    /// Renames a file or directory after its creation event has been delivered, since the watcher
    /// would merge the two into one creation.
    fn rename(&mut self, from: &str, to: &str) {
        self.settle();
        let directory = self.folder.path().join("assets");
        std::fs::rename(directory.join(from), directory.join(to)).unwrap();
    }
}

#[test]
fn renaming_a_file_onto_a_missing_or_loaded_machine_reloads_it() {
    let mut studio = studio();
    studio.write("first.fsm", &only("First"));
    studio.write("second.fsm", &only("Second"));
    let boss = studio.load("renamed-boss.fsm");
    studio.until_failed(&boss);
    for (file, state) in [("first.fsm", "First"), ("second.fsm", "Second")] {
        studio.rename(file, "renamed-boss.fsm");
        studio.until_has(&boss, state);
    }
}

#[test]
fn renaming_or_deleting_a_part_or_its_directory_reloads_the_host() {
    let mut studio = studio();
    studio.write("parts/moved.fsm", &only("Old"));
    studio.write("parts/replacement.fsm", &only("New"));
    studio.write("mover.fsm", &including("parts/moved.fsm"));
    let host = studio.load("mover.fsm");
    studio.until_has(&host, "In.Old");
    studio.rename("parts/replacement.fsm", "parts/moved.fsm");
    studio.until_has(&host, "In.New");

    for (from, to) in [("parts/moved.fsm", "parts/other.fsm"), ("parts", "other")] {
        studio.rename(from, to);
        assert!(studio.until_failed(&host).contains("cannot read parts/moved.fsm"));
        studio.rename(to, from);
        studio.until(|game| game.world().resource::<AssetServer>().is_loaded(&host));
    }

    std::fs::remove_file(studio.folder.path().join("assets/parts/moved.fsm")).unwrap();
    assert!(studio.until_failed(&host).contains("cannot read parts/moved.fsm"));
    assert!(has_state(&studio.game, &host, "In.New"));
}

#[test]
fn an_edit_to_a_nested_part_reloads_exactly_the_machines_that_include_it() {
    let mut studio = studio();
    studio.write("parts/inner.fsm", &only("Old"));
    studio.write("parts/outer.fsm", &including("inner.fsm"));
    studio.write("parts/other.fsm", &only("Other"));
    studio.write("deep.fsm", &including("parts/outer.fsm"));
    studio.write("shallow.fsm", &including("parts/inner.fsm"));
    studio.write("apart.fsm", &including("parts/other.fsm"));
    studio.settle();
    let [deep, shallow, apart] = ["deep.fsm", "shallow.fsm", "apart.fsm"].map(|it| studio.load(it));
    studio.game.spawn(FsmSource::<LoadedMachine>::new(deep.clone()));
    studio.until_has(&deep, "In.In.Old");
    studio.until_has(&apart, "In.Other");
    let untouched = studio.assets().get(&apart).unwrap().definition().clone();

    studio.edit("parts/inner.fsm", &only("New"));
    studio.until_has(&deep, "In.In.New");
    studio.until_has(&shallow, "In.New");
    studio.settle();
    assert_eq!(studio.game.events().last().unwrap(), "enter In.In.New");
    assert_eq!(*studio.assets().get(&apart).unwrap().definition(), untouched);
}

#[test]
fn the_watch_follows_the_list_of_parts() {
    let mut studio = studio();
    studio.write("parts/first.fsm", &only("First"));
    studio.write("parts/second.fsm", &only("Second"));
    studio.write("host.fsm", &including("parts/first.fsm"));
    let host = studio.load("host.fsm");
    studio.until_has(&host, "In.First");
    studio.edit("host.fsm", &including("parts/second.fsm"));
    studio.until_has(&host, "In.Second");
    studio.edit("parts/second.fsm", &only("Edited"));
    studio.until_has(&host, "In.Edited");

    studio.settle();
    let before = studio.assets().get(&host).unwrap().definition().clone();
    studio.write("parts/first.fsm", &only("Unwanted"));
    studio.settle();
    assert_eq!(*studio.assets().get(&host).unwrap().definition(), before);
}

#[test]
fn a_first_load_outwaits_a_missing_part_and_then_a_broken_one() {
    let mut studio = studio();
    studio.write("patient.fsm", &including("parts/late.fsm"));
    studio.settle();
    let host = studio.load("patient.fsm");
    studio.game.spawn(FsmSource::<LoadedMachine>::new(host.clone()));
    let error = studio.until_failed(&host);
    assert!(error.contains("cannot read parts/late.fsm") && error.contains("patient.fsm:1:"));

    studio.write("parts/flawed.fsm", &broken("Nowhere1"));
    studio.edit("parts/late.fsm", &including("flawed.fsm"));
    studio.until(|_| logs::have("--> parts/flawed.fsm:1:"));
    studio.edit("parts/flawed.fsm", &only("Mended"));
    studio.until_has(&host, "In.In.Mended");
    studio.settle();
    assert_eq!(studio.game.events(), ["enter In", "enter In.In", "enter In.In.Mended"]);
    assert_eq!(logs::count("--> patient.fsm:1:"), 1, "the missing part");
    assert_eq!(logs::count("--> parts/flawed.fsm:1:"), 1, "the broken part");
}

#[test]
fn the_last_good_version_runs_while_a_part_is_broken_or_missing() {
    let mut studio = studio();
    studio.write("parts/brittle.fsm", &only("Good"));
    studio.write("sturdy.fsm", &including("parts/brittle.fsm"));
    let host = studio.load("sturdy.fsm");
    let entity = studio.game.spawn(FsmSource::<LoadedMachine>::new(host.clone()));
    studio.until_has(&host, "In.Good");

    studio.edit("parts/brittle.fsm", &broken("Nowhere2"));
    assert!(studio.until_failed(&host).contains("Nowhere2"));
    studio.edit("parts/brittle.fsm", &including("absent.fsm"));
    studio.until(|_| logs::have("cannot read parts/absent.fsm"));
    let time = studio.game.fsm::<LoadedMachine>(entity).time_in_state();
    studio.settle();
    assert!(studio.game.fsm::<LoadedMachine>(entity).time_in_state() > time);
    assert_eq!(studio.game.events(), ["enter In", "enter In.Good"]);
    assert_eq!(logs::count("--> parts/brittle.fsm:1:"), 2, "once for each of the two faults");
    let failures = logs::count("Failed to load asset 'sturdy.fsm'");
    studio.settle();
    assert!(failures > 0 && logs::count("Failed to load asset 'sturdy.fsm'") == failures);

    studio.write("parts/absent.fsm", &only("Found"));
    studio.until_has(&host, "In.In.Found");
}

/// With parts as loader dependencies of their machines, Bevy overflows its stack at the last edit.
#[test]
fn two_machines_may_include_each_other_in_turn() {
    let mut studio = studio();
    studio.write("left.fsm", &including("right.fsm"));
    studio.write("right.fsm", &only("Right"));
    let [left, right] = ["left.fsm", "right.fsm"].map(|name| studio.load(name));
    studio.until_has(&left, "In.Right");
    studio.edit("right.fsm", &including("left.fsm"));
    studio.until(|_| logs::have("itself: left.fsm -> right.fsm -> left.fsm"));
    studio.edit("left.fsm", &only("Left"));
    studio.until_has(&right, "In.Left");
    studio.edit("left.fsm", &only("Edited"));
    studio.until_has(&right, "In.Edited");
}

#[test]
fn a_part_comes_from_the_source_of_its_machine_and_may_have_a_hash_in_its_name() {
    let mut studio = studio();
    studio.write("no#1.fsm", &only("Shipped"));
    studio.write("../mods/no#1.fsm", &only("Modded"));
    studio.write("../mods/parts/boss.fsm", &including("../no#1.fsm"));
    let boss = studio.load("mods://parts/boss.fsm");
    studio.until_has(&boss, "In.Modded");
    studio.edit("../mods/no#1.fsm", &only("Edited"));
    studio.until_has(&boss, "In.Edited");
}

#[test]
fn a_part_cannot_climb_out_of_its_source() {
    let mut studio = studio();
    studio.write("../outside.fsm", &only("Outside"));
    studio.write("climber.fsm", &including("parts/../../outside.fsm"));
    studio.write("../mods/climber.fsm", &including("../outside.fsm"));
    for (machine, part) in
        [("climber.fsm", "../outside.fsm"), ("mods://climber.fsm", "mods://../outside.fsm")]
    {
        let error = studio.until_failed(&studio.load(machine));
        let expected = format!("cannot read {part}: it lies outside its machine's asset source");
        assert!(error.contains(&expected), "{error}");
    }
}

#[test]
fn a_machine_that_the_game_loads_from_outside_has_its_parts_without_a_watcher_too() {
    let assets = AssetPlugin {
        unapproved_path_mode: UnapprovedPathMode::Allow,
        watch_for_changes_override: Some(false),
        ..AssetPlugin::default()
    };
    let mut studio = Studio::with_assets(FsmPlugin::<LoadedMachine>::new(), assets);
    studio.write("../outside.fsm", &only("Outside"));
    studio.write("../guest.fsm", &including("outside.fsm"));
    let path = studio.folder.path().join("guest.fsm");
    let guest = studio.game.world().resource::<AssetServer>().load(path);
    studio.until_has(&guest, "In.Outside");
}

#[test]
fn a_built_file_carries_its_parts() {
    let mut studio = studio();
    fsm_build::convert("tests/app/ogre.fsm", studio.folder.path().join("assets/ogre.fsmb"))
        .unwrap();
    studio.until_has(&studio.load("ogre.fsmb"), "Jab.Windup");
}
