//! Playing, scrubbing and downloading.

use std::fs;

use serde_json::json;

use super::{Viewer, leaf};
use crate::Folder;

#[test]
fn a_moment_has_the_stack_the_values_and_the_reasons() {
    let viewer = Viewer::start(Folder::new(), "");
    let waiting = viewer.run("trigger pushed");
    assert_eq!(waiting["agent"]["values"], json!(["true"]));
    assert_eq!(waiting["agent"]["why"][0]["status"], "ready");
    let agent = &viewer.run("update 0.25 2")["agent"];
    assert_eq!(agent["stack"], json!([[{ "state": 1, "depth": 0, "seconds": 0.25 }]]));
    assert_eq!(agent["why"][0]["verdict"], "needs 0.75 s more in the state");
    assert_eq!(agent["last"], json!([0]));
    assert_eq!(viewer.order(&json!("reset")).json()["timeline"]["steps"], 0);
    assert_eq!(viewer.replay().0, "expect Closed\n");
}

#[test]
fn scrubbing_keeps_the_future_until_a_new_input() {
    let viewer = Viewer::playing("trigger pushed\nupdate 0.5 6");
    assert_eq!(leaf(&viewer.seek(3)), "Open");
    assert_eq!(viewer.replay().0, "trigger pushed\nupdate 0.5 2\nexpect Open\n");
    assert_eq!(leaf(&viewer.seek(usize::MAX)), "Closed");
    viewer.seek(2);
    let timeline = &viewer.run("update 0.25")["timeline"];
    assert_eq!((&timeline["steps"], timeline["log"].as_array().unwrap().len()), (&json!(3), 1));
    assert_eq!(viewer.replay().0, "trigger pushed\nupdate 0.5\nupdate 0.25\nexpect Open\n");
}

#[test]
fn play_follows_the_recording_and_then_goes_on() {
    let viewer = Viewer::playing("trigger pushed\nupdate 0.5 2\ngoto Closed");
    let play = |until: f64| {
        let moment = viewer.order(&json!({ "play": { "until": until, "dt": 0.25 } })).json();
        ["step", "steps", "seconds"].map(|key| moment["timeline"][key].as_f64().unwrap())
    };
    viewer.seek(0);
    assert_eq!(play(0.0), [2.0, 4.0, 0.5]);
    assert_eq!(play(9.0), [4.0, 4.0, 1.0]);
    assert_eq!(play(2.0), [8.0, 8.0, 2.0]);
    assert!(viewer.replay().0.ends_with("goto Closed\nupdate 0.25 4\nexpect Closed\n"));
}

#[test]
fn a_long_run_is_trimmed_and_still_scrubs_and_replays() {
    // With the hooks, each update changes the state.
    let viewer = Viewer::playing(
        "on enter Closed: trigger pushed\non update Closed: goto Open\nupdate 1 30000",
    );
    let end = viewer.get("moment");
    assert_eq!(end["timeline"]["is_trimmed"], true);
    assert!(end.to_string().len() < 50_000);
    let whole = viewer.replay().1;
    for step in [29_000, 1023, 1024, 1025, 3] {
        let moment = viewer.seek(step);
        assert_eq!(moment["timeline"]["seconds"].as_f64(), Some(f64::from(step as u32 - 2)));
        assert!(whole.starts_with(&viewer.replay().1));
    }
    assert_eq!(viewer.seek(30_002), end);
    viewer.seek(2000);
    assert_eq!(viewer.run("goto Closed\nupdate 0.5 100")["timeline"]["steps"], 2101);
    viewer.seek(2050);
    viewer.replay();
}

#[test]
fn a_trimmed_track_says_that_its_start_is_unknown() {
    let viewer = Viewer::playing("on enter Closed: trigger pushed\nupdate 1 30000");
    let end = viewer.get("moment");
    assert_eq!(end["timeline"]["track"][0][0], json!({ "step": 0, "state": null }));
    assert!(end.to_string().len() < 50_000);
    viewer.seek(100);
    let track = viewer.run("goto Open")["timeline"]["track"].take();
    assert_eq!(track[0].as_array().unwrap().last().unwrap()["state"], "Open");
    assert_eq!(track[0][0]["state"], json!(null));
}

#[test]
fn every_step_of_a_recording_is_what_fsm_run_makes_of_it() {
    let lines: Vec<_> =
        (0..3000)
            .map(|at| {
                if at % 11 == 0 { "trigger pushed".into() } else { format!("update 0.{}", at % 7) }
            })
            .collect();
    let viewer = Viewer::playing(&lines.join("\n"));
    for step in [2999, 2048, 2047, 1, 1024, 1030, 1500, 12] {
        let expected = format!("{}\nexpect {}", lines[..step].join("\n"), leaf(&viewer.seek(step)));
        let outcome = viewer.folder.fsm("run door.fsm -", &expected);
        outcome.assert(0, &[]);
        assert_eq!(viewer.replay().1, outcome.out);
    }
}

#[test]
fn a_failing_line_of_a_script_is_shown_and_skipped() {
    let viewer = Viewer::playing("expect Open\non enter Closed: goto Open\nupdate 0.1");
    let moment = viewer.get("moment");
    let skipped = &moment["timeline"]["skipped"][0];
    assert_eq!(skipped["diagnostics"][0]["message"], "expected Open, but the machine is in Closed");
    assert_eq!((leaf(&moment), &skipped["step"]), ("Open", &json!(1)));
    assert!(viewer.replay().0.starts_with("# expect Open\n"));
}

#[test]
fn scrubbing_does_not_touch_the_files_of_a_script_again() {
    let viewer = Viewer::playing("goto Open\nsave kept.json\ngoto Closed\nrestore kept.json");
    let file = viewer.folder.0.path().join("kept.json");
    fs::remove_file(&file).unwrap();
    assert_eq!([leaf(&viewer.seek(3)), leaf(&viewer.seek(4))], ["Closed", "Open"]);
    assert!(!file.exists());
    assert_eq!(viewer.get("moment")["timeline"]["log"][2]["reason"], "restore kept.json");
}

#[test]
fn a_saved_counterexample_plays_up_to_its_failing_check() {
    let machine = "return {
        parameters = { pushed = 'trigger' },
        states = { Closed = { transitions = { { to = 'Open', conditions = 'pushed' } } }, Open = {} },
        promises = { shut = { never = 'isIn(Open)' }, closes = { returnsTo = 'isIn(Closed)' } },
    }";
    for promise in ["shut", "closes"] {
        let directory = Folder::new().with("door.fsm", machine);
        directory.fsm("prove door.fsm --scripts out", "").assert(1, &[]);
        let viewer = Viewer::start(directory, &format!("--script out/door.{promise}.script"));
        let moment = viewer.get("moment");
        assert_eq!(leaf(&moment), "Open");
        assert_eq!(moment["timeline"]["skipped"].as_array().unwrap().len(), 1);
        assert!(moment["timeline"]["seconds"].as_f64().unwrap() < 1.0);
    }
}
