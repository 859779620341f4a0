//! Where loaders get parts from, and that they follow them.

use std::time::{Duration, Instant};
use std::{fs, io, thread};

use fsm_core::{Definition, LoadError, StateMachine, Watcher};
use fsm_tests::assert_mentions;

fn including(path: &str) -> String {
    format!("{{ states = {{ In = {{ include = '{path}' }} }} }}")
}

fn leaf(name: &str) -> String {
    format!("{{ states = {{ {name} = {{}} }} }}")
}

#[test]
fn a_games_function_is_all_that_is_read() {
    let mut asked = Vec::new();
    let error = Definition::load_with("machines/orc.fsm", |path| {
        asked.push(path.to_owned());
        if asked.len() == 1 { fs::read(path) } else { Err(io::Error::other("not in the archive")) }
    });
    assert_mentions(&error.unwrap_err(), &["machines/parts/lunge.fsm: not in the archive"]);
    assert_eq!(asked, ["machines/orc.fsm", "machines/parts/lunge.fsm"]);
    assert!(Definition::load("machines/orc.fsm").unwrap().parts().eq(["machines/parts/lunge.fsm"]));
}

#[test]
fn from_bytes_names_the_ways_to_read_a_part() {
    let error =
        Definition::from_bytes("machines/any.fsm", including("parts/lunge.fsm")).unwrap_err();
    assert_mentions(&error, &["`Definition::load`", "`Definition::load_with`"]);
}

#[test]
fn no_output_replaces_a_part() {
    let folder = tempfile::tempdir().unwrap();
    let [host, part] = ["host.fsm", "part.json"].map(|name| folder.path().join(name));
    fs::write(&host, including("part.json")).unwrap();
    fs::write(&part, leaf("One")).unwrap();
    assert_mentions(&fsm_build::convert(&host, &part).unwrap_err(), &["overwrite the input"]);
    assert_eq!(fs::read_to_string(part).unwrap(), leaf("One"));
}

/// Waits for a version whose last state is `expected`, or for errors that mention it.
#[track_caller]
fn await_news(watcher: &mut Watcher, expected: &str) {
    let shown = |news: Result<Definition, LoadError>| match news {
        Ok(definition) => definition.states().last().unwrap().to_string(),
        Err(error) => error.to_string(),
    };
    let give_up = Instant::now() + Duration::from_secs(30);
    while !watcher.poll().map(shown).is_some_and(|news| news.contains(expected)) {
        assert!(Instant::now() < give_up, "never saw {expected}");
        thread::sleep(Duration::from_millis(10));
    }
}

#[test]
fn a_watcher_follows_parts_as_they_come_and_go() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: String| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    };
    write("host.fsm", including("a.fsm"));
    let watcher = &mut Watcher::new(folder.path().join("host.fsm"));
    await_news(watcher, "cannot read");
    write("a.fsm", leaf("One"));
    await_news(watcher, "In.One");
    write("a.fsm", including("new/folder/b.fsm"));
    await_news(watcher, "b.fsm");
    write("new/folder/b.fsm", leaf("Two"));
    await_news(watcher, "In.In.Two");
    write("new/folder/b.fsm", "{ states = { Two = { colour = 1 } } }".into());
    await_news(watcher, "colour");
    write("new/folder/b.fsm", leaf("Six"));
    await_news(watcher, "In.In.Six");
    assert!(watcher.poll().is_none());
}

#[test]
fn a_save_survives_the_move_of_its_states_into_a_part() {
    let inside = "states = { Group = { states = { Windup = { duration = 'random(1, 1)', next = 'Strike' }, Strike = {} } } }";
    let old = fsm_tests::load(&format!("{{ states = {{ Jab = {{ {inside} }} }} }}"));
    let new = Definition::load_with("host.fsm", |path| {
        let host = "{ states = { Jab = { include = 'part.fsm' } } }".to_owned();
        Ok(if path == "host.fsm" { host } else { format!("{{ {inside} }}") }.into())
    });
    let (mut before, new) = (old.spawn(), new.unwrap());
    before.update(0.75, &mut ());
    let mut after = new.spawn();
    assert_mentions(&after.restore(&before.snapshot()).unwrap(), &["`Windup` is now `Jab.Windup`"]);
    after.update(0.25, &mut ());
    assert_eq!(after.state(), new.state("Jab.Strike").unwrap());
}
