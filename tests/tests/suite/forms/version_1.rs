//! Files that release 0.1 wrote. If a test here fails, mend the reader: never the file.

use std::fs;
use std::time::Duration;

use fsm_cli::runner::Style;
use fsm_core::{Definition, Snapshot, StateMachine};
use fsm_tests::Recorder;
use keeper::State;

use crate::KEEPER;

fsm_core::include_fsm!(mod keeper = "fixtures/v1/keeper.json");

fn read(extension: &str) -> Vec<u8> {
    fs::read(KEEPER.path().with_extension(extension)).unwrap()
}

fn snapshots() -> [Snapshot<u32>; 2] {
    [
        serde_json::from_slice(&read("snapshot.json")).unwrap(),
        postcard::from_bytes(&read("snapshot.postcard")).unwrap(),
    ]
}

#[test]
fn the_binary_and_the_json_hold_the_machine_they_were_built_from() {
    let model = |extension| fsm_lang::compile("other", &read(extension)).unwrap().model;
    for extension in ["fsmb", "json"] {
        assert_eq!(model(extension), model("fsm"));
        let definition = Definition::load(KEEPER.path().with_extension(extension)).unwrap();
        let counts = (definition.states().len(), definition.transitions().len());
        assert_eq!((definition.name(), counts), ("Keeper", (12, 11)));
        let reason = definition.transitions().next().unwrap().reason().to_string();
        assert_eq!(reason, "any state, health < lowHealth and not isBrave and held 3 s");
        for snapshot in snapshots() {
            assert!(definition.spawn_carrying().restore(&snapshot).unwrap().is_empty());
        }
    }
}

#[test]
fn the_snapshots_hold_what_was_saved() {
    for snapshot in snapshots() {
        let mut ai = keeper::Machine::<u32>::default();
        assert!(ai.restore(&snapshot).unwrap().is_empty());
        let frames: Vec<_> =
            ai.stack().map(|frame| (frame.states().collect(), *frame.value())).collect();
        let combat = vec![State::Combat, State::Legs, State::Run, State::Arms, State::Swing];
        assert_eq!(frames, [(combat, 7), (vec![State::LookOut], 4_000_000_000)]);
        assert_eq!(ai.time_in(State::LookOut), Some(Duration::from_millis(1500)));
        assert_eq!((ai.get(keeper::HEALTH), ai.get(keeper::PATIENCE)), (12.25, 0.1));
        assert_eq!((ai.get(keeper::KEYS), ai.get(keeper::ALERT)), (7, false));
        assert!(ai.get(keeper::NOISE).is_nan() && ai.is_triggered(keeper::STARTLED));

        // Both `heldFor` timers stand at 1.5 s: one of 2 s, and one of 3 s.
        ai.update(0.25, &mut ());
        assert_eq!(ai.state(), State::LookOut);
        ai.update(0.25, &mut ());
        assert_eq!(ai.time_in(State::Run), Some(Duration::from_millis(250)));
        let mut game = Recorder::default();
        ai.send(keeper::Message::Calm, &mut game);
        assert_eq!(game.take().last().unwrap(), "enter Rest", "history");
        ai.update(0.75, &mut ());
        assert_eq!(ai.state(), State::Rest);
        ai.update(0.25, &mut ());
        assert_eq!(ai.state(), State::Flee);
    }
}

#[test]
fn the_script_passes() {
    let changes = fsm_tests::run(KEEPER.load().spawn(), &KEEPER.read("script"), Style::Changes);
    assert!(
        changes.contains("Keeper: Walk -> Rest (transition: patience s in state)\n"),
        "{changes}"
    );
}
