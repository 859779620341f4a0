//! A crate that depends on this project, for tests that need the real compiler.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A game in a scratch folder. All of them share one target folder, which outlives the test run.
pub struct Game {
    pub name: &'static str,
    pub folder: PathBuf,
}

impl Game {
    pub fn new(name: &'static str) -> Self {
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let game = Self { name, folder: Path::new(env!("CARGO_TARGET_TMPDIR")).join(name) };
        if game.folder.exists() {
            fs::remove_dir_all(&game.folder).unwrap();
        }
        let root = workspace.display();
        let manifest = format!(
            "[workspace]
            [package]
            name = '{name}'
            edition = '2024'
            [dependencies]
            fsm-core.path = '{root}/fsm-core'
            [profile.dev]
            debug = false
"
        );
        game.write("Cargo.toml", &manifest);
        game.write("Cargo.lock", &fs::read_to_string(workspace.join("Cargo.lock")).unwrap());
        game
    }

    pub fn write(&self, file: &str, text: &str) {
        let path = self.folder.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        // Cargo warns of a build dependency in a crate that has no build script.
        if file == "build.rs" && !path.exists() {
            let manifest = fs::read_to_string(self.folder.join("Cargo.toml")).unwrap();
            let dependency = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("build-support");
            let dependency = dependency.display();
            self.write(
                "Cargo.toml",
                &format!("{manifest}[build-dependencies]\nfsm-build.path = '{dependency}'\n"),
            );
        }
        fs::write(path, text).unwrap();
    }

    pub fn cargo(&self) -> Command {
        let mut command = Command::new(env!("CARGO"));
        command
            .args(["--offline", "--color=never"])
            .env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("games"))
            .current_dir(&self.folder);
        command
    }
}
