//! Cargo rebuilds a game when its machines change, and only then.

use std::fs;
use std::process::Output;

use crate::game::Game;

impl Game {
    fn with_guard(name: &'static str, includes: &str) -> Self {
        let game = Self::new(name);
        let main = "fn main() { print!(\"{}\", guard::State::ALL[0]); }";
        game.write("src/main.rs", &format!("{includes}\n{main}"));
        game.write_machine("machines/guard.fsm", "Patrol");
        game
    }

    fn write_machine(&self, file: &str, state: &str) {
        self.write(file, &format!("return {{ states = {{ {state} = {{}} }} }}"));
    }

    fn run(&self) -> Output {
        self.cargo().args(["run", "--config=term.quiet=false"]).output().unwrap()
    }

    /// Whether the game had to be compiled before it printed `state`.
    #[track_caller]
    fn rebuilds_and_prints(&self, state: &str) -> bool {
        let output = self.run();
        let log = String::from_utf8_lossy(&output.stderr);
        assert_eq!(String::from_utf8_lossy(&output.stdout), state, "{log}");
        log.contains(&format!("Compiling {} ", self.name))
    }

    #[track_caller]
    fn assert_fails_with(&self, part: &str) {
        let output = self.run();
        let log = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && log.contains(part), "no {part} in {log}");
    }

    fn assert_follows_its_machine_alone(&self) {
        assert!(self.rebuilds_and_prints("Patrol"));
        self.write("notes.txt", "not a machine");
        self.write_machine("drafts/boss.fsm", "Roar");
        assert!(!self.rebuilds_and_prints("Patrol"));

        self.write_machine("machines/guard.fsm", "Sleep");
        assert!(self.rebuilds_and_prints("Sleep"));
        assert!(!self.rebuilds_and_prints("Sleep"));

        self.write("machines/guard.fsm", "return { states = { Idle = { colour = 1 } } }");
        self.assert_fails_with("guard.fsm:1:30");
        self.write_machine("machines/guard.fsm", "Patrol");
        assert!(self.rebuilds_and_prints("Patrol"));
    }
}

#[test]
fn the_macro_follows_its_file() {
    let game = Game::with_guard("macro-game", "fsm_core::include_fsm!(\"machines/guard.fsm\");");
    game.assert_follows_its_machine_alone();
    game.write_machine("machines/boss.fsm", "Roar");
    assert!(!game.rebuilds_and_prints("Patrol"));

    game.write_machine("src/machines/guard.fsm", "Other");
    game.write_machine("machines/guard.fsm", "Sleep");
    game.assert_fails_with("names two files");
}

#[test]
fn the_build_script_follows_its_folder() {
    let game = Game::with_guard("script-game", "fsm_core::include_generated!(\"guard\");");
    let main = "fn main() -> Result<(), fsm_build::Error> { fsm_build::compile(\"machines\") }";
    game.write("build.rs", main);
    game.assert_follows_its_machine_alone();
    game.write_machine("machines/more/boss.fsm", "Roar");
    assert!(game.rebuilds_and_prints("Patrol"));

    // A module left from an earlier build would let the game compile here and nowhere else.
    fs::remove_file(game.folder.join("machines/guard.fsm")).unwrap();
    game.assert_fails_with("guard.rs");
}

#[test]
fn a_deleted_binary_is_written_again_except_in_a_package() {
    let game = Game::with_guard("binary-game", "fsm_core::include_generated!(\"guard\");");
    let build = "fsm_build::Builder::new().binary_output(\"assets\").compile(\"machines\")";
    game.write("build.rs", &format!("fn main() {{ {build}.unwrap() }}"));
    let binary = game.folder.join("assets/guard.fsmb");
    for _ in 0..2 {
        assert!(game.rebuilds_and_prints("Patrol"));
        assert!(!game.rebuilds_and_prints("Patrol"));
        assert_eq!(fsm_core::Definition::load(&binary).unwrap().name(), "guard");
        fs::remove_file(&binary).unwrap();
    }

    // A package takes its dependencies from the registry, so they are patched back in.
    let manifest = fs::read_to_string(game.folder.join("Cargo.toml")).unwrap();
    let paths = manifest.lines().filter(|line| line.contains(".path ="));
    let paths: Vec<_> = paths.map(str::trim).collect();
    let mut package = game.cargo();
    package.args(["package", "--allow-dirty"]);
    let mut manifest =
        manifest.replace("edition", "version = '0.1.0'\ninclude = ['*.rs', '*.fsm']\nedition");
    for line in paths {
        let name = line.split('.').next().unwrap();
        manifest = manifest.replace(line, &format!("{line}\n{name}.version = '*'"));
        package.arg(format!("--config=patch.crates-io.{line}"));
    }
    game.write("Cargo.toml", &manifest);
    let output = package.output().unwrap();
    let log = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && log.contains("guard.fsmb is not written"), "{log}");
}

#[test]
fn both_follow_parts_as_they_come_and_go() {
    for (name, includes) in [
        ("macro-parts", "fsm_core::include_fsm!(\"machines/guard.fsm\");"),
        ("script-parts", "fsm_core::include_generated!(\"guard\");"),
    ] {
        let game = Game::new(name);
        let main = "fn main() { print!(\"{}\", guard::State::ALL.last().unwrap()); }";
        game.write("src/main.rs", &format!("{includes}\n{main}"));
        if name == "script-parts" {
            game.write("build.rs", "fn main() { fsm_build::compile(\"machines\").unwrap() }");
        }
        let including = |path| format!("return {{ states = {{ In = {{ include = '{path}' }} }} }}");
        game.write("machines/guard.fsm", &including("../parts/a.fsm"));
        game.write_machine("parts/a.fsm", "One");
        assert!(game.rebuilds_and_prints("In.One"));
        game.write_machine("parts/a.fsm", "Two");
        assert!(game.rebuilds_and_prints("In.Two"));

        game.write("parts/a.fsm", &including("more/b.fsm"));
        game.assert_fails_with("a.fsm:1:38");
        game.write_machine("parts/more/b.fsm", "Three");
        assert!(game.rebuilds_and_prints("In.In.Three"));
        game.write_machine("parts/more/b.fsm", "Four");
        assert!(game.rebuilds_and_prints("In.In.Four"));
        game.write_machine("parts/c.fsm", "Unused");
        assert!(!game.rebuilds_and_prints("In.In.Four"));
    }
}
