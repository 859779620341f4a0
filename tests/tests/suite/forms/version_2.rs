//! Files of format version 2. If a test here fails, mend the reader: never the file.

use std::fs;
use std::time::Duration;

use captain::{State, Variant, enums};
use fsm_cli::runner::Style;
use fsm_core::{Definition, Snapshot, StateMachine};
use fsm_tests::cases::Case;

fsm_core::include_fsm!(mod captain = "fixtures/v2/captain.json");

const CAPTAIN: Case = Case("fixtures/v2/captain.fsm");

fn read(extension: &str) -> Vec<u8> {
    fs::read(CAPTAIN.path().with_extension(extension)).unwrap()
}

fn snapshots() -> [Snapshot; 2] {
    [
        serde_json::from_slice(&read("snapshot.json")).unwrap(),
        postcard::from_bytes(&read("snapshot.postcard")).unwrap(),
    ]
}

#[test]
fn the_binary_and_the_json_hold_the_machine_its_part_and_its_promises() {
    let source = fsm_lang::compile_with("captain.fsm", &read("fsm"), &mut |part| {
        fs::read(CAPTAIN.path().with_file_name(part))
    });
    let source = source.unwrap();
    for extension in ["fsmb", "json"] {
        let built = fsm_lang::compile("other", &read(extension)).unwrap();
        assert_eq!(built.model, source.model);
        let claims = built.promises.iter().flat_map(|it| it.pledge.claims()).map(|it| &it.text);
        let written =
            ["isIn(Dead) and hasTag(cutting)", "combo == 3 - 1", "isIn(Watch)", "isIn(Dead)"];
        assert_eq!(claims.collect::<Vec<_>>(), written);
    }
}

#[test]
fn the_script_passes_on_every_form() {
    for extension in ["fsm", "fsmb", "json"] {
        let definition = Definition::load(CAPTAIN.path().with_extension(extension)).unwrap();
        let changes = fsm_tests::run(definition.spawn(), &CAPTAIN.read("script"), Style::Changes);
        assert!(
            changes.ends_with("Watch -> Salute (transition: on order and order.urgent)\n"),
            "{changes}"
        );
    }
}

#[test]
fn the_snapshots_hold_what_was_saved() {
    let script = CAPTAIN.read("script");
    let (before, _) = script.split_once("\n\n").unwrap();
    let mut played = fsm_cli::runner::Runner::new(captain::Machine::new(), Style::Counts);
    played.run(&fsm_tests::script(before), &mut std::io::sink()).unwrap();
    for snapshot in snapshots() {
        let mut ai = captain::Machine::new();
        assert!(ai.restore(&snapshot).unwrap().is_empty());
        assert_eq!(ai, played.machine);
        assert_eq!(
            (ai.state(), ai.depth(), ai.variant()),
            (State::Stunned, 2, Some(Variant::Hero))
        );
        assert_eq!(ai.time_in(State::Stunned), Some(Duration::from_millis(500)));
        assert_eq!((ai.get(captain::HEALTH), ai.get(captain::SHIELD)), (124.5, 1.5));
        assert_eq!((ai.get(captain::FOE), ai.get(captain::MOOD)), (u64::MAX, enums::Mood::Calm));

        // The parry is still in its buffer, and the order still waits for the fight to end.
        ai.update(0.5, &mut ());
        assert!(ai.is_in(State::Shout));
        assert!((0..40).any(|_| {
            ai.update(0.25, &mut ());
            ai.is_in(State::Salute)
        }));
    }
}
