//! What a viewer sees of a running game, and can do to it.

mod crowds;
mod past;
mod refusals;
mod steering;

use std::time::{Duration, Instant};

use fsm_cli::attach::Link;
use fsm_cli::runner::{Runner, Style};
use fsm_core::__private::protocol::Steering;
use fsm_core::{Definition, Inspector, StateMachine};
use fsm_lang::script::Script;
use tempfile::TempDir;

fsm_core::include_fsm!("../../../../examples/machines/guard.fsm");

/// An inspector, and a viewer that is attached to it.
struct Scene {
    inspector: Inspector,
    viewer: Link,
    folder: TempDir,
}

impl Scene {
    fn new() -> Self {
        fsm_tests::mute();
        let folder = TempDir::new().unwrap();
        let inspector = Inspector::start_in(folder.path().join("games")).unwrap();
        Self {
            inspector,
            viewer: Link::find_in(folder.path().join("games"), None).unwrap(),
            folder,
        }
    }

    fn other_viewer(&self) -> Link {
        Link::find_in(self.folder.path().join("games"), None).unwrap()
    }

    fn ids(&mut self) -> Vec<u64> {
        self.viewer.agents().unwrap().iter().map(|agent| agent.id).collect()
    }

    fn script(&mut self, id: u64) -> String {
        self.viewer.follow(id, None).unwrap().unwrap().script
    }

    /// Steers the first agent.
    fn steer(&mut self, steering: Steering) {
        self.viewer.steer(1, steering).unwrap();
    }

    /// The past, on the rules that the game sends, must lead to just where `machine` is.
    #[track_caller]
    fn assert_replays(&mut self, id: u64, machine: &impl StateMachine<Value = ()>) -> String {
        let news = self.viewer.follow(id, None).unwrap().unwrap();
        let definition = fsm_cli::attach::definition_of(&news.origin.unwrap()).unwrap();
        assert_replays(&definition, &news.script, machine);
        news.script
    }
}

#[track_caller]
fn assert_replays(definition: &Definition, script: &str, machine: &impl StateMachine<Value = ()>) {
    let (mut runner, mut original) =
        (Runner::new(definition.spawn(), Style::Changes), definition.spawn());
    runner.run(&Script::parse("past", script.as_bytes()).unwrap(), &mut std::io::sink()).unwrap();
    original.restore(&machine.snapshot()).unwrap();
    // A script cannot say who chose a seed.
    original.seed().into_iter().for_each(|seed| original.set_seed(seed));
    runner.machine.seed().into_iter().for_each(|seed| runner.machine.set_seed(seed));
    assert_eq!(runner.machine, original, "{script}");
}

/// For what the server's threads do in their own time.
#[track_caller]
fn wait_until(mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() {
        assert!(start.elapsed() < Duration::from_mins(1), "it never happened");
        std::thread::sleep(Duration::from_millis(5));
    }
}
