//! The past that an agent keeps.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use fsm_cli::runner::{Runner, Style};
use fsm_core::prelude::*;
use fsm_core::{Definition, Live};
use fsm_lang::script::Script;
use fsm_tests::random::{self, Features};

use super::guard::{self, CAN_SEE_PLAYER, DISTANCE_TO_PLAYER, Machine, State};
use super::{Scene, assert_replays};

#[test]
fn random_runs_replay_whole_and_piece_by_piece() {
    let (mut scene, mut forgetful) = (Scene::new(), 0);
    scene.inspector = scene.inspector.keeping(Duration::ZERO);
    for (seed, id) in (0..150).zip(1..) {
        let definition =
            Definition::from_bytes("random.fsm", random::machine(seed, Features::ALL)).unwrap();
        let text =
            format!("update 0.01 {}\n{}", 280 + seed % 20, random::script(seed, &definition, 40));
        let script = Script::parse("script", text.as_bytes()).unwrap();
        let mut plain = Runner::new(definition.spawn(), Style::Trace);
        let mut watched = Runner::new(scene.inspector.watch(definition.spawn()), Style::Trace);
        let (mut traces, mut pieces, mut seen) = ([Vec::new(), Vec::new()], String::new(), None);
        for line in &script.lines {
            plain.step(&script, line, &mut traces[0]).unwrap();
            watched.step(&script, line, &mut traces[1]).unwrap();
            let news = scene.viewer.follow(id, seen).unwrap().unwrap();
            pieces = if news.is_whole { news.script } else { pieces + &news.script };
            seen = Some(news.bookmark);
        }
        assert_eq!(traces[0], traces[1], "watching changes nothing");
        watched.machine.update(0.0, &mut ());
        let whole = scene.assert_replays(id, &watched.machine);
        let last = scene.viewer.follow(id, seen).unwrap().unwrap();
        pieces = if last.is_whole { last.script } else { pieces + &last.script };
        assert_replays(&definition, &pieces, &watched.machine);
        assert_eq!(whole.matches("snapshot {").count(), 1, "only a jump needs another:\n{whole}");
        forgetful += usize::from(whole.len() < pieces.len());
    }
    assert!(forgetful > 50, "only {forgetful} runs began from a later snapshot");
}

#[test]
fn the_last_minute_is_kept_and_little_more() {
    for (rate, at_least) in [(60_u16, 3600), (240, 14_400), (10, 3600)] {
        let mut scene = Scene::new();
        let mut ai = scene.inspector.watch(Machine::new());
        for tick in 0..20_000_u16 {
            ai.set(DISTANCE_TO_PLAYER, f32::from(tick % 700) / 100.0);
            ai.set(CAN_SEE_PLAYER, tick % 1500 < 800);
            ai.update(1.0 / f32::from(rate), &mut ());
        }
        let updates = scene.assert_replays(1, &ai).matches("\nupdate ").count();
        assert!((at_least..at_least + 700).contains(&updates), "{updates} at {rate} a second");
    }
}

#[test]
fn a_past_that_takes_too_much_memory_is_cut_short_and_says_so() {
    let name = "m".repeat(100);
    let text = format!("{{ messages = {{ '{name}' }}, states = {{ Idle = {{}} }} }}");
    let (mut scene, definition) = (Scene::new(), Definition::from_bytes("m.fsm", text).unwrap());
    let (mut ai, message) =
        (scene.inspector.watch(definition.spawn()), definition.message(&name).unwrap());
    (0..250_000).for_each(|_| _ = ai.send(message, &mut ()));
    let news = scene.viewer.follow(1, None).unwrap().unwrap();
    assert!(
        news.is_cut_short && (10 << 20..21 << 20).contains(&news.script.len()),
        "{}",
        news.script.len()
    );
}

struct Buggy;

impl Behavior<Machine> for Buggy {
    fn enter(&mut self, _: State, _: &mut Context<'_, Machine>) {
        panic!("a bug in the game");
    }
}

#[test]
fn a_restore_an_assignment_and_a_panic_are_each_a_snapshot_in_the_script() {
    let mut scene = Scene::new();
    let mut ai = scene.inspector.watch(Machine::new());
    ai.go_to(State::Attack, &mut ());
    let (saved, copy) = (ai.snapshot(), Machine::clone(&ai));
    ai.update(1.0, &mut ());
    ai.restore(&saved).unwrap();
    scene.assert_replays(1, &ai);

    ai.update(1.0, &mut ());
    *ai = copy;
    ai.update(0.5, &mut ());
    scene.assert_replays(1, &ai);

    assert!(catch_unwind(AssertUnwindSafe(|| ai.go_to(State::Flee, &mut Buggy))).is_err());
    assert_eq!(scene.assert_replays(1, &ai).matches("snapshot {").count(), 4);
}

#[test]
fn a_clone_is_the_same_agent_after_a_rollback_and_otherwise_a_new_one() {
    let mut scene = Scene::new();
    let mut ai = scene.inspector.watch(Machine::new());
    ai.update(1.0, &mut ());
    let saved = ai.clone();
    ai.go_to(State::Flee, &mut ());
    ai = saved.clone();
    assert_eq!(scene.ids(), [1], "it stays listed between the rollback and the next call");
    ai.update(1.0, &mut ());
    assert_eq!(scene.ids(), [1]);
    assert!(scene.assert_replays(1, &ai).contains("goto Flee"));

    let mut twin = saved.clone();
    twin.go_to(State::Attack, &mut ());
    assert_eq!(scene.ids(), [1, 2]);
    scene.assert_replays(2, &twin);
    drop((ai, saved));
    assert_eq!(scene.ids(), [2]);
}

#[test]
fn the_last_moments_of_a_followed_agent_outlast_it() {
    let mut scene = Scene::new();
    let mut agents = [(); 2].map(|()| scene.inspector.watch(Machine::new()));
    let seen = scene.viewer.follow(1, None).unwrap().map(|news| news.bookmark);
    for ai in &mut agents {
        ai.go_to(State::Flee, &mut ());
    }
    drop(agents);
    let news = scene.viewer.follow(1, seen).unwrap().unwrap();
    assert!(news.has_left && news.script.starts_with("goto Flee\n"), "{news:?}");
    assert!(scene.viewer.follow(2, None).unwrap().is_none());
}

#[test]
fn other_rules_start_a_new_past_and_bring_their_files() {
    let load = |part: &'static str| {
        Definition::load_with("ai/orc.fsm", |path| {
            Ok(if path == "ai/orc.fsm" {
                "{ states = { Jab = { include = '../jab.fsm' } } }"
            } else {
                part
            }
            .into())
        })
    };
    let mut scene = Scene::new();
    let mut ai = scene.inspector.watch(load("{ states = { Up = {} } }").unwrap().spawn());
    ai.update(7.0, &mut ());
    ai.reload(&load("{ states = { Up = {} } } -- the same rules").unwrap());
    ai.update(1.0, &mut ());
    assert!(scene.assert_replays(1, &ai).contains("update 7"));

    let seen = scene.viewer.follow(1, None).unwrap().map(|news| news.bookmark);
    ai.reload(&load("{ states = { Up = { duration = 3, next = 'Down' }, Down = {} } }").unwrap());
    ai.update(4.0, &mut ());
    assert!(!scene.assert_replays(1, &ai).contains("update 7"));
    let news = scene.viewer.follow(1, seen).unwrap().unwrap();
    assert!(news.is_whole && news.origin.is_some());
    assert_eq!(news.agent.leaves, ["Jab.Down"]);
}

#[test]
fn only_generated_machines_count_as_compiled() {
    let mut scene = Scene::new();
    let _agents = (
        scene.inspector.watch(Machine::new()),
        scene.inspector.watch(Live::<guard::Machine>::default()),
    );
    let origins = [1, 2].map(|id| scene.viewer.follow(id, None).unwrap().unwrap().origin.unwrap());
    assert_eq!(origins.each_ref().map(|origin| origin.is_compiled), [true, false]);
    assert_eq!(origins[0].files[0].bytes, origins[1].files[0].bytes);
}
