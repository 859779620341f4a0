//! Saving the file while it is shown.

use std::fs;

use serde_json::json;

use super::{Viewer, leaf};
use crate::{DOOR, TYPO};

const OPENING: &str = "trigger pushed\nupdate 0.25 3";

#[test]
fn a_broken_or_missing_file_keeps_the_run() {
    let viewer = Viewer::playing(OPENING);
    let before = viewer.get("moment");
    assert_eq!(viewer.save(TYPO)["diagnostics"][0]["name"], "unknown-name");
    let missing =
        viewer.after(|| fs::remove_file(viewer.folder.0.path().join("door.fsm")).unwrap());
    assert_eq!(missing["diagnostics"][0]["name"], "unreadable");
    assert_eq!(viewer.get("moment")["agent"], before["agent"]);

    assert_eq!(viewer.save(DOOR)["diagnostics"], json!([]));
    let after = viewer.get("moment");
    assert_eq!([&after["agent"], &after["timeline"]], [&before["agent"], &before["timeline"]]);
}

#[test]
fn an_edit_gets_the_same_inputs_and_keeps_the_playhead() {
    let viewer = Viewer::playing(OPENING);
    viewer.seek(3);
    let machine = viewer.save(&DOOR.replace("= 1", "= 0.25"));
    assert_eq!(machine["notice"], "Reloaded. The same inputs now lead to Closed instead of Open.");
    assert_eq!(viewer.replay().0, "trigger pushed\nupdate 0.25 2\nexpect Closed\n");
    assert_eq!(viewer.get("moment")["timeline"]["steps"], 4);
}

#[test]
fn an_input_whose_name_is_gone_waits_for_it_to_come_back() {
    let viewer = Viewer::playing(OPENING);
    viewer.save(&DOOR.replace("pushed", "pulled"));
    assert_eq!(viewer.replay().0, "# trigger pushed\nupdate 0.25 3\nexpect Closed\n");
    viewer.save(DOOR);
    assert_eq!(leaf(&viewer.get("moment")), "Open");
}

#[test]
fn warnings_are_shown_and_the_edit_applies() {
    let viewer = Viewer::playing(OPENING);
    let machine = viewer.save(&DOOR.replace("states = {", "states = { Shut = {},"));
    assert_eq!(machine["diagnostics"][0]["severity"], "warning");
    assert_eq!(machine["outline"]["states"][0]["name"], "Shut");
}
