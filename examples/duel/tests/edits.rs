//! Files that are saved in mid-fight.

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use fsm_core::StateMachine;
use fsm_examples::{Demo, Script};
use macroquad::input::KeyCode::{Key3, Up};
use tempfile::TempDir;

use super::{leave_boss_with, play_until, suffer_sweep};
use crate::boss::{Variant, warden};
use crate::game::{Game, MACHINES};
use crate::player::{Intent, duelist};

const BOSS: &str = "warden.fsm";
const PART: &str = "parts/attack.fsm";
const PLAYER: &str = "duelist.fsm";

/// A fight that watches a copy of the files, and whose boss has taken a blow of 10.
fn fight_under_way(kind: Variant) -> (Game, TempDir) {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("parts")).unwrap();
    for name in [BOSS, PART, PLAYER] {
        fs::copy(Path::new(MACHINES).join(name), folder.path().join(name)).unwrap();
    }
    let mut game = Game::new(folder.path(), kind, 0, fsm_core::Inspector::default());
    game.reload();
    game.boss.hit(10.0);
    (game, folder)
}

/// Saves the file `name` in `folder` as the original with one change.
fn edit(folder: &TempDir, name: &str, old: &str, new: &str) {
    let text = fs::read_to_string(Path::new(MACHINES).join(name)).unwrap();
    assert_eq!(text.matches(old).count(), 1);
    fs::write(folder.path().join(name), text.replace(old, new)).unwrap();
}

#[track_caller]
fn reload_until(game: &mut Game, is_noticed: impl Fn(&Game) -> bool) {
    let start = Instant::now();
    while !is_noticed(game) {
        assert!(start.elapsed() < Duration::from_secs(20), "the edit was not noticed");
        thread::sleep(Duration::from_millis(10));
        game.reload();
    }
}

fn shows_mistake(game: &Game, words: &str) -> bool {
    game.boss_rules.mistake().is_some_and(|errors| errors.contains(words))
}

#[test]
fn an_edit_changes_the_fight_under_way_and_a_mistake_does_not() {
    let (mut game, folder) = fight_under_way(Variant::Warden);
    edit(&folder, BOSS, "to = \"Dead\"", "to = \"Ded\"");
    reload_until(&mut game, |game| shows_mistake(game, "unknown state `Ded`"));
    assert_eq!(suffer_sweep(&mut game).1, 20.0);

    edit(&folder, BOSS, "damage = 20", "damage = 55");
    reload_until(&mut game, |game| game.boss_rules.mistake().is_none());
    assert_eq!((suffer_sweep(&mut game).1, game.boss.health()), (55.0, 790.0));
}

#[test]
fn an_edit_to_the_part_alone_changes_the_fight_and_a_mistake_does_not() {
    let (mut game, folder) = fight_under_way(Variant::Wraith);
    edit(&folder, PART, "damage * might", "damage * mihgt");
    reload_until(&mut game, |game| shows_mistake(game, "attack.fsm"));
    assert_eq!(suffer_sweep(&mut game).1, 14.0);

    edit(&folder, PART, "damage * might", "damage * might + 30");
    reload_until(&mut game, |game| game.boss_rules.mistake().is_none());
    assert_eq!((suffer_sweep(&mut game).1, game.boss.health()), (44.0, 410.0));
}

#[test]
fn an_edit_to_a_variant_reaches_that_kind_and_no_other() {
    let (mut game, folder) = fight_under_way(Variant::Wraith);
    edit(&folder, BOSS, "might = 0.7", "might = 3");
    reload_until(&mut game, |game| game.boss.ai.get(warden::MIGHT) == 3.0);
    assert_eq!((suffer_sweep(&mut game).1, game.boss.health()), (60.0, 410.0));

    Script::new().tap(Key3).play(&mut game);
    assert_eq!(suffer_sweep(&mut game).1, 40.0);
}

#[test]
fn an_edit_to_fury_reaches_a_boss_that_is_already_enraged() {
    let (mut game, folder) = fight_under_way(Variant::Warden);
    leave_boss_with(&mut game, 1.0);
    play_until(&mut game, |game| game.boss.ai.state() == warden::State::NovaRecover);
    let (quick, _) = suffer_sweep(&mut game);
    edit(&folder, BOSS, "fury = 1.3", "fury = 0.5");
    reload_until(&mut game, |game| game.boss.ai.get(warden::FURY) == 0.5);
    game.advance(Intent::default());
    let (slow, _) = suffer_sweep(&mut game);
    assert!(quick < 0.6 && slow > 1.3, "{quick} s, then {slow} s");
}

#[test]
fn a_new_limit_of_health_keeps_the_wounds() {
    let (mut game, folder) = fight_under_way(Variant::Golem);
    edit(&folder, BOSS, "maxHealth = 1200", "maxHealth = 500");
    reload_until(&mut game, |game| game.boss.health() != 1190.0);
    assert_eq!(game.boss.health(), 490.0);
}

#[test]
fn an_edit_retunes_the_player_in_mid_stride() {
    let (mut game, folder) = fight_under_way(Variant::Warden);
    let stride = |game: &mut Game| {
        let start = game.player.position;
        Script::new().hold(Up, 0.25).play(game);
        game.player.position.distance(start)
    };
    let before = stride(&mut game);
    edit(&folder, PLAYER, "runSpeed = 4.8", "runSpeed = 9.6");
    reload_until(&mut game, |game| game.player.ai.get(duelist::RUN_SPEED) > 5.0);
    assert!((stride(&mut game) / before - 2.0).abs() < 0.01);
}
