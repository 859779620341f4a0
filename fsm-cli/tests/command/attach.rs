//! `fsm attach --list` and `--script`, on a game that is this process.

use fsm_core::{Definition, Inspector, StateMachine};

use crate::{DOOR, Folder, Outcome};

impl Folder {
    fn start_game(&self) -> Inspector {
        Inspector::start_in(self.0.path().join("games")).unwrap()
    }

    fn attach(&self, arguments: &[&str]) -> Outcome {
        Outcome::of(self.command("attach", "").args(arguments).env("FSM_GAMES", "games"))
    }
}

fn door() -> Definition {
    Definition::from_bytes("door.fsm", DOOR).unwrap()
}

#[test]
fn with_no_game_it_says_so() {
    let folder = Folder::new();
    let assert_none = || {
        for arguments in [&["--list"][..], &["--script", "door"], &["--no-open"]] {
            let outcome = folder.attach(arguments);
            outcome.assert(1, &["no game is running", "`inspect`"]);
            assert_eq!(outcome.out, "");
        }
    };
    assert_none();
    drop(folder.start_game());
    assert_none();
}

#[test]
fn the_file_of_a_game_that_was_killed_is_cleared_away() {
    let folder = Folder::new();
    let (game, games) = (folder.start_game(), folder.0.path().join("games"));
    let file = games.read_dir().unwrap().next().unwrap().unwrap().path();
    std::fs::copy(file, games.join("1-1.fsm-game")).unwrap();
    drop(game);
    folder.attach(&["--list"]).assert(1, &["no game is running"]);
    assert_eq!(games.read_dir().unwrap().count(), 0);
}

#[test]
fn a_game_of_another_release_is_refused_with_both_versions() {
    // The format of 0.1.0, and one that this release cannot read.
    for (release, fields) in
        [("0.1.0", r#""secret": "s", "folders": []"#), ("9.0.0", r#""secret": [1, 2]"#)]
    {
        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        let port = listener.local_addr().unwrap().port();
        let json = format!(
            r#"{{"release": "{release}", "name": "duel", "process": 1, "port": {port}, {fields}}}"#
        );
        let directory = Folder::new().with("games/1-1.fsm-game", &json);
        let file = std::fs::File::open(directory.0.path().join("games/1-1.fsm-game")).unwrap();
        file.lock_shared().unwrap();
        let own_release = env!("CARGO_PKG_VERSION");
        let expected = format!("duel uses fsm-core {release}, and this is fsm {own_release}");
        for arguments in [&["--list"][..], &["--script", "door"], &["--no-open"]] {
            directory.attach(arguments).assert(1, &[&expected]);
        }
    }
}

#[test]
fn each_agent_has_a_line_and_a_name_of_its_own() {
    let (folder, door) = (Folder::new(), door());
    let game = folder.start_game();
    folder.attach(&["--list"]).assert(0, &["watches no agent yet"]);

    let mut doors =
        ["Front\ndoor", "Back", "Back"].map(|name| game.watch(door.spawn()).named(name));
    doors[0].update(0.1, &mut ());
    doors[2].go_to(door.state("Open").unwrap(), &mut ());
    assert_eq!(
        folder.attach(&["--list"]).out,
        "Front door\tClosed\nBack#2\t(not started)\nBack#3\tOpen\n"
    );

    folder.attach(&["--script", "Back"]).assert(1, &["2 agents are called `Back`", "`Back#2`"]);
    folder.attach(&["--script", "Front dor"]).assert(1, &["no agent `Front dor`", "`Front door`"]);
    for (name, end) in [("Front door", "Closed"), ("Back#2", "Closed"), ("Back#3", "Open")] {
        let script = folder.attach(&["--script", name]).out;
        assert!(
            script.starts_with("snapshot {") && script.ends_with(&format!("\nexpect {end}\n")),
            "{script}"
        );
        folder.fsm("run door.fsm -", &script).assert(0, &[]);
    }
}

#[test]
fn one_of_several_games_can_be_chosen() {
    let folder = Folder::new();
    let games = [folder.start_game(), folder.start_game()];
    let _agents = [("One", &games[0]), ("Two", &games[1])]
        .map(|(name, game)| game.watch(door().spawn().named(name)));
    let refusal = folder.attach(&["--list"]);
    refusal.assert(1, &["several games are running"]);
    let ids = refusal.errors.split("`--game ").skip(1).map(|rest| rest.split('`').next().unwrap());
    let mut lists: Vec<_> = ids.map(|id| folder.attach(&["--list", "--game", id]).out).collect();
    lists.sort();
    assert_eq!(lists, ["One\t(not started)\n", "Two\t(not started)\n"]);
    folder.attach(&["--list", "--game", "chess"]).assert(1, &["no game `chess` is running"]);
}

#[test]
fn a_damaged_snapshot_in_a_script_is_an_error_at_its_line() {
    let folder = Folder::new();
    folder
        .fsm("run door.fsm -", "start\nsnapshot {\"version\": ")
        .assert(1, &["cannot restore the snapshot", ":2:10"]);
    folder.fsm("run door.fsm -", "snapshot").assert(1, &["expected a snapshot"]);
}
