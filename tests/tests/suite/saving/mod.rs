//! Snapshots: exact in the machine that saved them, and fitted to one that has been edited.

mod cooldowns;
mod damage;
mod every_case;
mod exits;
mod formats;
mod losses;
mod migration;
mod patched;
mod random_edits;
mod seeds;
mod values;

use fsm_cli::runner::{Runner, Style};
use fsm_core::{LoadedMachine, Migration, Snapshot, StateMachine};
use fsm_tests::{load, script};
use serde::Serialize;
use serde::de::DeserializeOwned;

fn through_json<T: Serialize + DeserializeOwned>(snapshot: &Snapshot<T>) -> Snapshot<T> {
    serde_json::from_str(&serde_json::to_string(snapshot).unwrap()).unwrap()
}

fn through_postcard<T: Serialize + DeserializeOwned>(snapshot: &Snapshot<T>) -> Snapshot<T> {
    postcard::from_bytes(&postcard::to_vec(snapshot).unwrap()).unwrap()
}

/// An agent of the machine in `text` that has run `commands`, which are parted by `; `.
#[track_caller]
fn play(text: &str, commands: &str) -> LoadedMachine {
    fsm_tests::mute();
    let mut runner = Runner::new(load(text).spawn(), Style::Changes);
    runner.run(&script(&commands.replace("; ", "\n")), &mut Vec::new()).unwrap();
    runner.machine
}

/// Reloads `machine` with `text`, and checks that migrating its saves gives the same agent.
#[track_caller]
fn apply_patch(machine: &mut LoadedMachine, text: &str) -> Migration {
    let definition = machine.definition().reload_from_bytes("test.fsm", text).unwrap();
    let (snapshot, migration) = (machine.snapshot(), machine.reload(&definition));
    for through in [through_json, through_postcard] {
        let mut migrated = definition.spawn();
        migrated.migrate(&through(&snapshot)).unwrap();
        assert_eq!(migrated, *machine);
        migrated.restore(&through(&machine.snapshot())).unwrap();
        assert_eq!(migrated, *machine);
    }
    migration
}
