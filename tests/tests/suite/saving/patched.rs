//! A player's save opens in a patched game, in every kind of machine.

use fsm_cli::runner::{Runner, Style};
use fsm_core::{Crowd, Live, LoadedMachine, Snapshot, StateMachine};
use fsm_tests::cases::Case;
use fsm_tests::{Recorder, assert_mentions, script};
use troll::{ARMOR, FURY, HEALTH, State};

fsm_core::include_fsm!(mod troll = "machines/troll.fsm");

const BEFORE: Case = Case("machines/troll_before.fsm");
const AFTER: Case = Case("machines/troll.fsm");

/// 1.5 s into a `heldFor` of 2 s, of which every name has since changed.
const WOUNDED: &str = "set hp 7; set fury 4; set luck 1; goto Bash; update 1.5";

fn old_agent(commands: &str) -> LoadedMachine {
    fsm_tests::mute();
    let mut runner = Runner::new(BEFORE.load().spawn(), Style::Changes);
    runner.run(&script(&commands.replace("; ", "\n")), &mut Vec::new()).unwrap();
    runner.machine
}

/// The agent in the new rules. Every way of getting there gives the same.
#[track_caller]
fn patched(commands: &str) -> troll::Machine {
    let (mut reloaded, definition) = (old_agent(commands), AFTER.load());
    let (json, saved) = (serde_json::to_string(&reloaded).unwrap(), reloaded.snapshot());
    let generated: troll::Machine = serde_json::from_str(&json).unwrap();
    let live: Live<troll::Machine> =
        postcard::from_bytes(&postcard::to_vec(&reloaded).unwrap()).unwrap();

    let (mut restored, mut migrated) = (definition.spawn(), definition.spawn());
    assert_eq!(restored.restore(&saved), migrated.migrate(&saved));
    let mut members: Crowd<troll::Machine> = [troll::Machine::new()].into_iter().collect();
    members.member(0).restore(&saved).unwrap();
    let mut crowd: Crowd<LoadedMachine> = [reloaded.clone()].into_iter().collect();
    assert_eq!(crowd.reload_like(&definition.spawn()), reloaded.reload(&definition));

    let loaded = [restored, migrated, reloaded, crowd.machine(0)].map(|it| it.snapshot());
    for snapshot in loaded.into_iter().chain([live.snapshot(), members.machine(0).snapshot()]) {
        assert_eq!(snapshot, generated.snapshot());
    }
    generated
}

#[test]
fn renamed_and_retyped_parameters_keep_their_values() {
    let ai = patched(WOUNDED);
    assert_eq!((ai.get(HEALTH), ai.get(FURY), ai.get(ARMOR)), (7.0, 4, 3));
}

#[test]
fn renamed_states_keep_their_times_and_timers() {
    let (mut ai, mut game) = (patched(WOUNDED), Recorder::default());
    ai.start(&mut game);
    assert_eq!((ai.state(), ai.time_in_state(), game.take()), (State::Smash, 1.5, vec![]));
    ai.update(0.25, &mut ());
    assert_eq!(ai.state(), State::Smash);
    ai.update(0.25, &mut ());
    assert_eq!(ai.state(), State::Rest);
}

#[test]
fn history_follows_renames() {
    let mut ai = patched("goto Bash; send sleep");
    assert_eq!(ai.state(), State::Rest);
    ai.send(troll::Message::Wake, &mut ());
    assert_eq!(ai.state(), State::Smash);
}

#[test]
fn the_dead_stay_dead_under_a_new_parent() {
    let (mut ai, mut game) = (patched("goto Dead; update 3"), Recorder::default());
    ai.start(&mut game);
    assert_eq!((ai.state(), ai.time_in_state()), (State::Dead, 3.0));
    assert_eq!(game.take(), ["enter Down"]);
}

#[test]
fn the_report_lists_each_change() {
    let saved: Snapshot = old_agent("goto Nap").snapshot();
    assert_eq!(
        troll::Machine::new().migrate(&saved).unwrap().to_string(),
        "the state `Nap` is now `Rest`\n\
         the state `Rest` has moved, and stays active\n\
         the state `Down` will be entered\n\
         the parameter `fury` keeps its value in a new type\n\
         the parameter `health` keeps its value in a new type\n\
         the parameter `armor` is new, and has its default\n\
         the parameter `hp` is now `health`\n\
         the parameter `luck` is gone"
    );
}

#[test]
fn deserializing_refuses_to_lose_a_value() {
    let json = serde_json::to_string(&old_agent(WOUNDED)).unwrap();
    for (json, cause) in [
        (json.replace("\"hp\"", "\"vigor\""), "`formerly = \"vigor\"`"),
        (json.replace("4.0", "4.5"), "`fury` cannot hold the saved float 4.5"),
    ] {
        assert_mentions(&serde_json::from_str::<troll::Machine>(&json).unwrap_err(), &[cause]);
        assert_mentions(
            &serde_json::from_str::<Live<troll::Machine>>(&json).unwrap_err(),
            &[cause],
        );
    }
}

#[test]
fn a_state_is_read_by_an_earlier_name_and_written_by_its_own() {
    let states: Vec<State> = serde_json::from_str(r#"["Bash", "Nap", "Fight"]"#).unwrap();
    assert_eq!(serde_json::to_string(&states).unwrap(), r#"["Smash","Rest","Fight"]"#);
    assert_eq!("Hunt".parse(), Ok(State::Fight));
    let error = serde_json::from_str::<State>("\"Roam\"").unwrap_err();
    assert_mentions(&error, &["cannot read `Roam`", "`formerly = \"Roam\"`"]);
}
