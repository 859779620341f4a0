//! Breaks, steps and overrides, and their end.

use fsm_core::__private::protocol::Steering;
use fsm_core::Definition;
use fsm_core::prelude::*;

use super::guard::{CAN_SEE_PLAYER, HEALTH, Machine, State};
use super::{Scene, wait_until};

fn overriding(parameter: &str, bits: Option<u32>) -> Steering {
    Steering::Override { parameter: parameter.into(), bits: bits.map(u64::from), edition: 0 }
}

#[test]
fn a_break_holds_one_agent_until_a_step_or_a_go() {
    let mut scene = Scene::new();
    let mut guards = [(); 2].map(|()| scene.inspector.watch(Machine::new()));
    let mut run = |updates| {
        for guard in &mut guards {
            guard.set(CAN_SEE_PLAYER, true);
            (0..updates).for_each(|_| guard.update(1.0, &mut ()));
        }
        guards.each_ref().map(StateMachine::time_in_state)
    };
    scene.steer(Steering::Break { state: "Chase".into(), is_set: true });
    assert_eq!((run(4), scene.inspector.is_holding()), ([0.0, 3.0], true));
    let news = scene.viewer.follow(1, None).unwrap().unwrap();
    assert_eq!((news.agent.is_held, news.controls.broke_at.as_deref()), (true, Some("Chase")));

    scene.steer(Steering::Step);
    assert!(!scene.inspector.is_holding(), "a game that stands still must get its frame");
    assert_eq!((run(3), scene.inspector.is_holding()), ([1.0, 6.0], true));
    scene.steer(Steering::Go);
    assert_eq!((run(2), scene.inspector.is_holding()), ([3.0, 8.0], false));
    scene.assert_replays(1, &guards[0]);

    scene.steer(Steering::Hold);
    drop(guards);
    assert!(!scene.inspector.is_holding());
}

/// Notes the health that the machine has in an update, and may then set it.
#[derive(Default)]
struct Medic {
    saw: f32,
    sets: Option<f32>,
}

impl Behavior<Machine> for Medic {
    fn update(&mut self, _: State, cx: &mut Context<'_, Machine>, _: f32) {
        self.saw = cx.get(HEALTH);
        self.sets.into_iter().for_each(|health| cx.set(HEALTH, health));
    }
}

#[test]
fn an_override_wins_over_the_game_and_loses_none_of_its_values() {
    for (before, in_a_callback, after) in
        [(80.0, None, 80.0), (5.0, None, 5.0), (80.0, Some(77.0), 77.0), (80.0, Some(5.0), 5.0)]
    {
        let (mut scene, mut medic) =
            (Scene::new(), Medic { sets: in_a_callback, ..Medic::default() });
        let mut ai = scene.inspector.watch(Machine::new());
        scene.steer(overriding("health", Some(5_f32.to_bits())));
        ai.update(1.0, &mut ());
        ai.set(HEALTH, before);
        ai.update(1.0, &mut medic);
        ai.update(1.0, &mut medic);
        assert_eq!((ai.state(), medic.saw), (State::Flee, 5.0));
        assert_eq!(ai.get(HEALTH), after, "a save never has the override");

        scene.steer(overriding("health", None));
        ai.update(1.0, &mut medic);
        assert_eq!(medic.saw, after);
        scene.assert_replays(1, &ai);
    }
}

#[test]
fn the_game_reads_an_override_of_what_the_file_assigns() {
    let text =
        "{ parameters = { speed = 'int' }, states = { Run = { setOnEnter = { speed = 1 } } } }";
    let (mut scene, definition) = (Scene::new(), Definition::from_bytes("m.fsm", text).unwrap());
    let mut ai = scene.inspector.watch(definition.spawn());
    ai.start(&mut ());
    scene.steer(overriding("speed", Some(9)));
    ai.update(1.0, &mut ());
    assert_eq!(ai.get(definition.parameter::<i32>("speed").unwrap()), 9);
}

#[test]
fn a_copy_that_the_game_keeps_does_not_hold_it_for_an_agent_that_has_gone() {
    let mut scene = Scene::new();
    let ai = scene.inspector.watch(Machine::new());
    let _saved = ai.clone();
    scene.steer(Steering::Hold);
    drop(ai);
    wait_until(|| scene.ids().is_empty());
    assert!(!scene.inspector.is_holding());
    assert!(scene.viewer.follow(1, None).unwrap().unwrap().has_left);
}

#[test]
fn an_overridden_trigger_fires_once() {
    let mut scene = Scene::new();
    let mut ai = scene.inspector.watch(Machine::new());
    scene.steer(overriding("wasHit", Some(1)));
    let states = [(); 3].map(|()| {
        ai.update(5.0, &mut ());
        ai.state()
    });
    assert_eq!(states, [State::Chase, State::Patrol, State::Patrol]);
}

#[test]
fn breaks_and_overrides_outlast_a_reload_that_moves_their_names() {
    let old = Definition::from_bytes(
        "m.fsm",
        "{ parameters = { a = 'int' }, states = { A = {}, B = {} } }",
    )
    .unwrap();
    let text = "{ parameters = { z = 'int', a = 'int' }, states = { Z = {}, A = {}, B = {} } }";
    let (new, a) =
        (old.reload_from_bytes("m.fsm", text).unwrap(), old.parameter::<i32>("a").unwrap());
    let mut scene = Scene::new();
    let mut ai = scene.inspector.watch(old.spawn());
    scene.steer(overriding("a", Some(7)));
    scene.steer(Steering::Break { state: "B".into(), is_set: true });
    ai.set(a, 3);
    ai.update(1.0, &mut ());
    ai.reload(&new);
    ai.set(a, 4);
    ai.update(1.0, &mut ());
    assert!(scene.script(1).ends_with("}\nset a 7\nupdate 1\n"));
    ai.go_to(new.state("B").unwrap(), &mut ());
    assert!(scene.inspector.is_holding());
    assert!(scene.viewer.steer(1, overriding("a", Some(1))).unwrap_err().contains("reloaded"));
    scene.steer(overriding("a", None));
    assert_eq!(ai.into_inner().get(a), 4);
}

#[test]
fn when_the_viewer_hangs_up_or_falls_silent_the_game_goes_on_as_it_was() {
    for hangs_up in [true, false] {
        let mut scene = Scene::new();
        let (mut ai, mut viewer) = (scene.inspector.watch(Machine::new()), scene.other_viewer());
        viewer.steer(1, overriding("health", Some(50_f32.to_bits()))).unwrap();
        let mut medic = Medic::default();
        ai.update(1.0, &mut medic);
        viewer.steer(1, Steering::Hold).unwrap();
        // Another viewer that leaves takes nothing with it.
        scene.other_viewer().agents().unwrap();
        ai.update(1.0, &mut ());
        assert_eq!((medic.saw, ai.time_in_state()), (50.0, 1.0));

        let silent = (!hangs_up).then_some(viewer);
        wait_until(|| !scene.inspector.is_holding());
        ai.update(1.0, &mut medic);
        assert_eq!((medic.saw, ai.time_in_state()), (100.0, 2.0));
        scene.assert_replays(1, &ai);
        if let Some(mut viewer) = silent {
            assert_eq!(viewer.agents().unwrap().len(), 1);
        }
    }
}
