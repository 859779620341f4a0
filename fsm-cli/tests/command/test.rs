//! `fsm test`

use crate::{Folder, Outcome};

const COIN: &str = r#"return {
    parameters = { flips = { type = "int", internal = true } },
    reactions = { { conditions = "flips > 100", set = { flips = 0 } }, { set = { flips = "flips + 1" } } },
    states = {
        Spin = { transitions = { { minimumTimeInState = 3, choose = {
            { to = "Heads", weight = 3 },
            { to = "Tails" },
            { to = "Edge", conditions = "flips < 0" },
        } } } },
        Heads = {}, Tails = {}, Edge = {},
    },
}"#;

impl Outcome {
    /// Checks the status, and that standard output has each of `parts`.
    #[track_caller]
    pub(crate) fn shows(&self, status: i32, parts: &[&str]) {
        self.assert(status, &[]);
        for part in parts {
            assert!(self.out.contains(part), "no {part} in {}", self.out);
        }
    }
}

#[test]
fn a_script_finds_its_machine_by_its_name_or_its_first_line() {
    let folder = Folder::new()
        .with("door.opens.script", "trigger pushed\nupdate 0.1\nexpect Open")
        .with("more/shut.script", "# Left alone.\nmachine ../door.fsm\nupdate 1\nexpect Closed");
    let outcome = folder.fsm("test", "");
    outcome.assert(0, &[]);
    let lines = "ok      door.opens.script\nok      more/shut.script\n\n2 passed, 0 failed\n";
    assert_eq!(outcome.out.replace('\\', "/"), lines);
    folder.fsm("run door.fsm more/shut.script", "").assert(0, &[]);
}

#[test]
fn a_failure_shows_the_line_the_values_and_the_last_changes() {
    let script = "trigger pushed\nupdate 0.5 4\nassert timeIn(Open) > 1";
    let folder = Folder::new().with("door.a.script", script).with("door.b.script", "update 1");
    folder.fsm("test", "").shows(
        1,
        &[
            "FAILED  door.a.script\n",
            "door.a.script:3:8",
            "timeIn(Open) is 0",
            "0.500 s  Closed -> Open (transition: pushed)\n     1.500 s  Open -> Closed",
            "ok      door.b.script (it checks nothing)\n\n1 passed, 1 failed",
        ],
    );
}

#[test]
fn nothing_that_cannot_run_passes() {
    let folder = Folder::new()
        .with("lost.script", "update 1")
        .with("typo.script", "update 1")
        .with("door.late.script", "update 1\nmachine door.fsm")
        .with("door.bare.script", "machine door.fsm")
        .with("empty/notes.txt", "");
    folder.fsm("test . empty gone.script", "").shows(
        1,
        &[
            "cannot read this script's machine, lost.fsm",
            "unknown state `Idel`",
            "`machine` can only be the first command",
            "the script holds no command",
            "there is no .script file in empty",
            "cannot read gone.script",
            "0 passed, 6 failed",
        ],
    );
}

#[test]
fn the_first_seed_that_fails_is_named_and_repeats_the_failure() {
    let script = "update 3\nexpect Heads\n";
    let folder = Folder::new().with("coin.fsm", COIN).with("coin.script", script);
    let fails =
        |seed| folder.fsm("run coin.fsm -", &format!("seed {seed}\n{script}")).status == Some(1);
    let first = (0..50).find(|&seed| fails(seed)).unwrap();
    folder
        .fsm("test --seeds 50", "")
        .shows(1, &[&format!("FAILED  coin.script with seed {first}\n")]);

    let lucky = (0..50).find(|&seed| !fails(seed)).unwrap();
    let folder = folder.with("coin.script", &format!("seed {lucky}\n{script}"));
    folder.fsm("test --seeds 50", "").shows(0, &["ok      coin.script\n"]);
    folder.fsm("test --seeds 0", "").assert(2, &["--seeds"]);
}

#[test]
fn coverage_lists_what_no_run_has_done() {
    let folder = Folder::new().with("coin.fsm", COIN).with("coin.script", "update 1 4");
    let outcome = folder.fsm("test --coverage --seeds 20", "");
    let report = "coverage of coin.fsm: 3 of 4 states, 3 of 5 transitions, options and reactions
  coin.fsm:10:33: never entered: Edge
  coin.fsm:8:13: never fired: the option Spin -> Edge (3 s in state and flips < 0)
  coin.fsm:3:19: never fired: a reaction in any state (flips > 100)
";
    outcome.shows(0, &["ok      coin.script (20 seeds)", report]);
}

#[test]
fn statistics_share_out_the_time_and_the_draws() {
    let folder = Folder::new().with("coin.fsm", COIN).with("coin.script", "update 1 4");
    let outcome = folder.fsm("test --statistics --seeds 1000", "");
    outcome
        .shows(0, &["1000 runs, 4000.0 s in all", "Spin    75.0% of the time", "drawn 1000 times"]);
    let heads =
        outcome.out.lines().find(|it| it.contains("Heads") && it.contains("draws")).unwrap();
    let share: f32 =
        heads.split_whitespace().nth(1).unwrap().trim_end_matches('%').parse().unwrap();
    assert!((70.0..80.0).contains(&share), "{heads}");
}

#[test]
fn counting_stops_at_a_reload_and_says_so() {
    let folder = Folder::new()
        .with("coin.fsm", COIN)
        .with("door.script", "update 1\nreload coin.fsm\nupdate 5");
    folder
        .fsm("test --statistics", "")
        .shows(0, &["1 run, 1.0 s in all", "`reload` is not counted"]);
}

#[test]
fn a_script_cannot_set_what_is_internal() {
    let outcome = Folder::new().with("coin.fsm", COIN).fsm("run coin.fsm -", "set flips 3");
    outcome.assert(1, &["`flips` is internal", "<stdin>:1:5"]);
}

#[test]
fn a_script_that_the_machine_has_outgrown_is_told_what_to_write() {
    let machine = "{ states = { Hunt = { states = { Sweep = { formerly = 'Walk' } } } } }";
    let folder = Folder::new().with("hunter.fsm", machine);
    folder.fsm("run hunter.fsm -", "expect Walk").assert(1, &["it is now called `Sweep`"]);
    folder.fsm("run hunter.fsm -", "expect Hunt").assert(1, &["write `assert isIn(Hunt)`"]);
}

#[test]
fn seeds_differ_after_a_restore_too() {
    let folder = Folder::new().with("coin.fsm", COIN);
    folder.fsm("run coin.fsm -", "update 1\nsave spinning.json").assert(0, &[]);
    let folder = folder.with("coin.script", "restore spinning.json\nupdate 3");
    folder.fsm("test --seeds 30 --coverage", "").shows(0, &["2 of 4 states"]);
}

#[cfg(unix)]
#[test]
fn two_links_to_one_file_are_two_machines_with_their_own_parts() {
    let folder = Folder::new()
        .with("host.fsm", "{ states = { Arm = { include = 'weapon.fsm' } } }")
        .with("a/weapon.fsm", "{ states = { Sword = {} } }")
        .with("b/weapon.fsm", "{ states = { Bow = {} } }");
    let folder = ["a", "b"].into_iter().fold(folder, |folder, side| {
        let root = folder.0.path();
        std::os::unix::fs::symlink(root.join("host.fsm"), root.join(side).join("host.fsm"))
            .unwrap();
        folder.with(&format!("{side}/host.script"), "expect Arm.Sword")
    });
    folder.fsm("test a b", "").shows(1, &["FAILED  b/host.script", "1 passed, 1 failed"]);
}

#[test]
fn the_tutorial_script_passes_where_the_page_puts_it() {
    let page = include_str!("../../../docs/tutorial.md");
    let (mut machine, mut directory) = (String::new(), Folder::new());
    for block in page.split("\n```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        let (header, body) = text.split_once('\n').unwrap_or((text, ""));
        let get_diff_side = |excluded: char| -> String {
            let lines = body.lines().filter(|line| !line.starts_with(excluded));
            lines.flat_map(|line| [&line[1..], "\n"]).collect()
        };
        match (language, header.split_once(' ')) {
            ("lua", _) => machine = body.into(),
            ("diff", Some((_, "machines/wolf.fsm"))) => {
                machine = machine.replace(&get_diff_side('+'), &get_diff_side('-'));
            }
            ("text", Some(("#", path))) => directory = directory.with(path, body),
            _ => {}
        }
    }
    let outcome = directory.with("machines/wolf.fsm", &machine).fsm("test", "");
    assert!(outcome.out.ends_with("1 passed, 0 failed\n"), "{outcome:?}");
}
