//! The watcher, against what editors and version control do to files.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use fsm_core::{Definition, LoadError, Watcher};
use tempfile::TempDir;

use super::eventually;

fn version(name: &str) -> String {
    format!("return {{ name = '{name}', states = {{ Idle = {{}} }} }}")
}

fn write(path: &Path, text: &str) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, text).unwrap();
}

struct Game {
    root: TempDir,
    watcher: Watcher,
}

const FILE: &str = "assets/ai/guard.fsm";

impl Game {
    fn new(text: Option<&str>) -> Self {
        let root = TempDir::new().unwrap();
        let file = root.path().join(FILE);
        text.inspect(|text| write(&file, text));
        Self { root, watcher: Watcher::new(file) }
    }

    fn running() -> Self {
        let mut game = Self::new(Some(&version("first")));
        assert_eq!(game.watcher.poll().unwrap().unwrap().name(), "first");
        game
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    #[track_caller]
    fn expect(&mut self, name: &str) {
        eventually(|| self.watcher.poll()?.ok().filter(|found| found.name() == name));
    }

    #[track_caller]
    fn expect_error(&mut self, part: &str) {
        eventually(|| self.watcher.poll()?.err().filter(|error| error.to_string().contains(part)));
        assert_eq!(self.watcher.definition().map(Definition::name), Some("first"));
    }

    #[track_caller]
    fn save(&mut self, name: &str) {
        write(&self.path(FILE), &version(name));
        self.expect(name);
    }
}

#[test]
fn saves_in_place_and_by_rename_are_seen_again_and_again() {
    let mut game = Game::running();
    for name in ["a", "b", "c"] {
        write(&game.path("assets/ai/.guard.tmp"), &version(name));
        fs::rename(game.path("assets/ai/.guard.tmp"), game.path(FILE)).unwrap();
        game.expect(name);
        game.save(&name.to_uppercase());
    }
}

#[test]
fn a_half_written_file_leaves_the_last_good_version() {
    let mut game = Game::running();
    let (mut file, text) = (fs::File::create(game.path(FILE)).unwrap(), version("second"));
    game.expect_error("empty-file");
    file.write_all(&text.as_bytes()[..25]).unwrap();
    game.expect_error("unclosed");
    file.write_all(&text.as_bytes()[25..]).unwrap();
    game.expect("second");
}

#[test]
fn the_file_may_start_out_broken_or_without_even_its_folder() {
    for text in [Some("return {"), None] {
        let mut game = Game::new(text);
        let error = game.watcher.poll().unwrap().unwrap_err();
        assert_eq!(matches!(error, LoadError::Io { .. }), text.is_none());
        assert!(game.watcher.definition().is_none());
        game.save("mended");
    }
}

#[test]
fn the_file_or_its_folders_may_vanish_and_come_back_unchanged() {
    let mut game = Game::running();
    fs::remove_file(game.path(FILE)).unwrap();
    game.expect_error("cannot read");
    game.save("first");
    fs::remove_dir_all(game.path("assets")).unwrap();
    game.expect_error("cannot read");
    game.save("first");
    game.save("second");
}

#[test]
#[cfg_attr(windows, ignore = "Windows does not rename a folder with an open one inside")]
fn any_folder_above_the_file_may_be_replaced() {
    for (folder, inside) in [("assets/ai", "new/guard.fsm"), ("assets", "new/ai/guard.fsm")] {
        let mut game = Game::running();
        write(&game.path(inside), &version("second"));
        fs::rename(game.path(folder), game.path("old")).unwrap();
        fs::rename(game.path("new"), game.path(folder)).unwrap();
        game.expect("second");
        game.save("third");
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_followed() {
    let mut game = Game::running();
    write(&game.path("source/guard.fsm"), &version("linked"));
    fs::remove_file(game.path(FILE)).unwrap();
    std::os::unix::fs::symlink(game.path("source/guard.fsm"), game.path(FILE)).unwrap();
    game.expect("linked");
    write(&game.path("source/guard.fsm"), &version("edited"));
    game.expect("edited");
}

#[test]
fn every_version_takes_the_handles_of_the_one_followed() {
    let mut game = Game::running();
    let first = Definition::load(game.path(FILE)).unwrap();
    game.watcher = Watcher::following(&first, game.path(FILE));
    write(&game.path(FILE), "return { name = 'second', states = { New = {}, Idle = {} } }");
    game.expect("second");
    assert_eq!(game.watcher.definition().unwrap().state("Idle"), first.state("Idle"));
}

#[test]
fn following_starts_with_news_only_if_the_file_has_changed_since_it_was_loaded() {
    let mut game = Game::running();
    let first = Definition::load(game.path(FILE)).unwrap();
    game.watcher = Watcher::following(&first, game.path(FILE));
    assert!(game.watcher.poll().is_none());
    assert_eq!(game.watcher.definition(), Some(&first));
    game.save("second");
    let mut late = Watcher::following(&first, game.path(FILE));
    assert_eq!(late.poll().unwrap().unwrap().name(), "second");
}
