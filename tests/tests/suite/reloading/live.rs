//! Which edits `Live` follows, and which need a rebuild.

use std::fs;

use fsm_core::prelude::*;
use fsm_core::{Live, Reloader};
use fsm_tests::{assert_mentions, edit, load};
use tempfile::TempDir;

use super::eventually;
use crate::errand::{ARRIVED, Action, LOOT, Message, STARTLED, State};
use crate::{ERRAND, Errand};

/// `errand.fsm` with every list in another order, and new transitions, timers and history.
const REWRITTEN: &str = "return {
    stackDepth = 3,
    parameters = { startled = 'trigger', loot = { type = 'int', default = 5 }, arrived = 'bool' },
    messages = { hit = { source = 'id', damage = 'float' }, 'attack' },
    initialState = 'Idle',
    states = {
        GoTo = {},
        Fight = {
            transitions = {
                { to = 'Idle', conditions = 'arrived', heldFor = 2 },
                { on = 'hit', conditions = 'hit.damage > 1 and loot == 5', action = 'dropLoot' },
            },
            initialState = 'Swing',
            states = { Recover = {}, Swing = { transitions = { { to = 'Recover', conditions = 'startled' } } } },
        },
        Idle = { transitions = { { on = 'attack', to = 'Fight', history = 'deep' } } },
    },
}";

#[test]
fn typed_code_follows_a_file_that_was_rewritten() {
    let callbacks = Callbacks::<Errand, Vec<&str>>::new()
        .on_enter(State::Recover, |log, _| log.push("recover"))
        .on_action(Action::DropLoot, |log, cx| {
            log.extend((cx.get(LOOT) == 5).then_some("drop"));
        });
    let mut log = Vec::new();
    let game = &mut callbacks.with(&mut log);
    let mut rules = Reloader::<Live<Errand>>::new();
    let mut ai = rules.spawn();
    ai.go_to_with(State::Fight, 9, game);

    rules.apply(&load(REWRITTEN)).unwrap();
    assert!(rules.reload(&mut ai).is_empty());
    assert_eq!((ai.get(LOOT), rules.spawn().get(LOOT)), (Errand::default().get(LOOT), 5));
    ai.set(LOOT, 5);
    assert_eq!((ai.state(), *ai.value(), ai.get(LOOT)), (State::Swing, 9, 5));

    assert!(!ai.send(Message::Hit { damage: 0.5, source: 0x4100_0000 }, game));
    assert!(ai.send(Message::Hit { damage: 2.0, source: 0 }, game));
    ai.trigger(STARTLED);
    ai.set(ARRIVED, true);
    ai.update(1.5, game);
    assert_eq!(ai.state(), State::Recover);
    ai.update(0.5, game);
    assert_eq!(ai.state(), State::Idle);
    ai.send(Message::Attack, game);
    assert_eq!(log, ["drop", "recover", "recover"]);

    let compiled: Errand = serde_json::from_str(&serde_json::to_string(&ai).unwrap()).unwrap();
    assert_eq!((compiled.state(), compiled.get(LOOT)), (State::Recover, 5));
}

#[test]
fn typed_code_follows_a_rename_with_formerly() {
    let renamed = ERRAND.read("fsm").replace("Fight", "Brawl").replace("loot", "gold");
    let renamed = edit(&renamed, "Brawl = {", "Brawl = { formerly = 'Fight',");
    let mut rules = Reloader::<Live<Errand>>::new();
    let mut ai = rules.spawn();
    ai.go_to(State::Recover, &mut ());
    ai.set(LOOT, 7);

    assert_mentions(&rules.apply(&load(&renamed)).unwrap_err(), &["`gold` is new"]);
    rules.apply(&load(&edit(&renamed, "gold = {", "gold = { formerly = 'loot',"))).unwrap();
    let report = "the state `Fight` is now `Brawl`\nthe parameter `loot` is now `gold`";
    assert_eq!(rules.reload(&mut ai).to_string(), report);
    assert_eq!((ai.state(), ai.is_in(State::Fight), ai.get(LOOT)), (State::Recover, true, 7));
}

#[test]
fn an_action_may_fall_out_of_use() {
    let mut rules = Reloader::<Live<Errand>>::new();
    rules.apply(&load(&edit(&ERRAND.read("fsm"), ", action = \"dropLoot\"", ""))).unwrap();
    assert!(rules.spawn().outline().action(Action::DropLoot).is_none());
}

#[test]
fn an_edit_that_the_types_cannot_follow_is_refused() {
    let edits = [
        ("GoTo = {},", "GoTo = {}, Nap = {},", "the top-level state `Nap` is new"),
        ("GoTo = {},", "", "the top-level state `GoTo` is gone"),
        ("Recover = {},", "Recover = { states = { Pant = {} } },", "`Pant` in `Recover` is new"),
        ("initialState = 'Swing'", "parallel = true", "parallel state `Fight` is new"),
        ("type = 'int'", "type = 'float'", "the float parameter `loot` is new"),
        ("'attack' },", "'attack', 'flee' },", "the message `flee` is new"),
        ("source = 'id', ", "", "the id field `hit.source` is gone"),
        ("dropLoot", "keepLoot", "the action `keepLoot` is new"),
        ("stackDepth = 3", "stackDepth = 4", "from 3 to 4"),
    ];
    let mut rules = Reloader::<Live<Errand>>::new();
    for (old, new, cause) in edits {
        let error = rules.apply(&load(&edit(REWRITTEN, old, new))).unwrap_err();
        assert_mentions(&error, &["rebuild the game", cause]);
        assert_eq!(rules.spawn().get(LOOT), 2);
    }
}

#[test]
fn a_watched_file_applies_and_its_mistakes_leave_the_last_good_version() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("errand.fsm");
    let mut rules = Reloader::<Live<Errand>>::watch(&path);
    assert_mentions(&rules.poll().unwrap().unwrap_err(), &["cannot read", "errand.fsm"]);
    assert_eq!(rules.spawn().get(LOOT), 2);

    fs::write(&path, REWRITTEN).unwrap();
    assert_mentions(&eventually(|| rules.poll()?.ok()).warnings, &["unreachable", "GoTo"]);
    for (new, cause) in [("GoTo = {", "unclosed"), ("Walk = {},", "rebuild")] {
        fs::write(&path, edit(REWRITTEN, "GoTo = {},", new)).unwrap();
        eventually(|| rules.poll()?.err().filter(|error| error.to_string().contains(cause)));
        assert_eq!(rules.spawn().get(LOOT), 5);
    }
}

#[test]
fn the_first_poll_has_news_only_if_the_file_has_changed_since_it_was_compiled() {
    assert!(Reloader::<Live<Errand>>::watch(ERRAND.path()).poll().is_none());
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("errand.fsm");
    fs::write(&path, REWRITTEN).unwrap();
    let mut rules = Reloader::<Live<Errand>>::watch(&path);
    rules.poll().unwrap().unwrap();
    assert_eq!(rules.spawn().get(LOOT), 5);
}

#[test]
fn a_compiled_machine_never_looks_at_the_file() {
    let mut rules = Reloader::<Errand>::watch("nowhere.fsm");
    assert!(rules.poll().is_none());
    rules.apply(&load(REWRITTEN)).unwrap();
    let mut ai = rules.spawn();
    assert!(rules.reload(&mut ai).is_empty());
    assert_eq!(ai, Errand::default());
}
