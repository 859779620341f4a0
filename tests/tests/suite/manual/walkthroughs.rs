//! Follows the README and the tutorial in a new crate, and compares what it prints with the page.

use std::fs;
use std::io::{self, Read};

use fsm_cli::runner::Style;
use fsm_core::Definition;

use super::page::Page;
use crate::game::Game;

/// Whether `command` succeeds, and both of its streams as a terminal would show them.
fn execute(game: &Game, command: &str) -> (bool, String) {
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["cargo", ref arguments @ ..] => {
            let (mut reader, writer) = io::pipe().unwrap();
            let both = writer.try_clone().unwrap();
            let mut child =
                game.cargo().args(arguments).stdout(both).stderr(writer).spawn().unwrap();
            let mut printed = String::new();
            reader.read_to_string(&mut printed).unwrap();
            (child.wait().unwrap().success(), printed)
        }
        ["fsm", "run", machine, script] => {
            let machine = Definition::load(game.folder.join(machine)).unwrap().spawn();
            let script = fs::read_to_string(game.folder.join(script)).unwrap();
            (true, fsm_tests::run(machine, &script, Style::Changes))
        }
        _ => panic!("cannot run `{command}`"),
    }
}

/// A last line of `...` in `shown` stands for the rest of the output.
#[track_caller]
fn assert_prints(game: &Game, command: &str, shown: &str) {
    let (succeeded, printed) = execute(game, command);
    let printed = printed.replace('\\', "/");
    let is_same =
        shown.strip_suffix("...\n").map_or(printed == shown, |it| printed.starts_with(it));
    assert!(is_same, "`{command}` printed\n{printed}\nbut the page has\n{shown}");
    assert_eq!(succeeded, !shown.starts_with("error"), "{printed}");
}

fn apply(game: &Game, file: &str, diff: &str) {
    let without = |mark: char| -> String {
        let lines = diff.split_inclusive('\n').skip(1).filter(|line| !line.starts_with(mark));
        lines.map(|line| &line[1..]).collect()
    };
    let text = fs::read_to_string(game.folder.join(file)).unwrap();
    game.write(file, &fsm_tests::edit(&text, &without('+'), &without('-')));
}

#[test]
fn the_tutorial_works_step_by_step() {
    let game = Game::new("forest");
    for block in Page::read("docs/tutorial.md").blocks {
        match (&*block.language, block.file()) {
            // These fetch the project, which `.ci/install` tries.
            ("sh", None) => {}
            ("console", None) => {
                let (command, shown) = block.text.split_once('\n').unwrap();
                assert_prints(&game, command.strip_prefix("$ ").unwrap(), shown);
            }
            ("diff", Some(file)) => apply(&game, file, &block.text),
            (_, Some(file)) => game.write(file, &block.text),
            _ => panic!("this block names no file:\n{}", block.text),
        }
    }
}

#[test]
fn the_readme_runs_and_its_error_is_the_compilers() {
    let (game, readme) = (Game::new("readme"), Page::read("README.md"));
    let first = |language| &readme.blocks_in(language).next().unwrap().text;
    game.write("guard.fsm", first("lua"));
    game.write("src/main.rs", &format!("fn main() {{\n{}}}", first("rust")));
    assert_prints(
        &game,
        "cargo run --quiet",
        "guard: Patrol -> Chase (transition: canSeePlayer)\n",
    );

    game.write("guard.fsm", &fsm_tests::edit(first("lua"), "\"Attack\"", "\"Atack\""));
    assert_prints(&game, "cargo build --quiet", &format!("{}...\n", first("text")));
}
