//! The `fsm` binary, as a shell or a CI job sees it.

mod attach;
mod check;
mod completions;
mod destinations;
mod files;
mod fmt;
mod graph;
mod lsp;
mod prove;
mod run;
mod test;
mod usage;
mod view;
mod warnings;

use std::fs::{self, File};
use std::process::Command;

use tempfile::TempDir;

const DOOR: &str = r#"return {
    parameters = { pushed = "trigger" },
    states = {
        Closed = { transitions = { { to = "Open", conditions = "pushed" } } },
        Open = { transitions = { { to = "Closed", minimumTimeInState = 1 } } },
    },
}"#;

const TYPO: &str = "return { initialState = 'Idel', states = { Idle = {} } }";

/// A scratch folder to run `fsm` in, which starts with `door.fsm` and `typo.fsm`.
struct Folder(TempDir);

#[derive(Debug)]
struct Outcome {
    status: Option<i32>,
    out: String,
    errors: String,
}

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap()).with("door.fsm", DOOR).with("typo.fsm", TYPO)
    }

    fn with(self, name: &str, text: &str) -> Self {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    fn command(&self, arguments: &str, input: &str) -> Command {
        let stdin = self.0.path().join("stdin");
        fs::write(&stdin, input).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_fsm"));
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command.stdin(File::open(stdin).unwrap());
        command
    }

    fn fsm(&self, arguments: &str, input: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments, input))
    }
}

impl Outcome {
    fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [out, errors] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
        Self { status: output.status.code(), out, errors }
    }

    /// Checks the status, and that standard error has each of `parts`.
    #[track_caller]
    fn assert(&self, status: i32, parts: &[&str]) {
        assert_eq!(self.status, Some(status), "{}", self.errors);
        for part in parts {
            assert!(self.errors.contains(part), "no {part} in {}", self.errors);
        }
    }
}
