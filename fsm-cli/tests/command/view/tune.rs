//! Changing one value in the file, and putting it back.

use std::fs;

use serde_json::{Value as Json, json};

use super::{Answer, Viewer};
use crate::{DOOR, Folder};

const HOST: &str = r#"-- 20 is no threshold here, and nor is é.
local near = 1.5
local ranges = { far = 40 }
local pause = (0.0625)
return {
    settings = { sight = 8, bold = false, lives = { type = "int", default = 3 } },
    variants = { Scout = { sight = 21 }, Spy = { like = "Scout" } },
    parameters = { health = "float", distance = "float", ammo = "int" },
    states = {
        Idle = { duration = 1.25, next = "Jab", transitions = {
            { to = "Jab", conditions = "health < 20 and distance-6 > -4", heldFor = 0.75 },
            { to = "Kick", conditions = { { "ammo", ">=", 2 }, { "distance", "<", ranges.far } }, cooldown = "random(7, 9)" },
            { conditions = "distance < near", minimumTimeInState = pause * 10, choose = {
                { to = "Jab", weight = 30 }, { to = "Kick", conditions = "health > " .. 55 },
            } },
        } },
        Jab = { include = "parts/swing.fsm", with = { windup = 0.125 }, next = "Idle" },
        Kick = { include = "parts/swing.fsm", next = "Idle" },
    },
}"#;

const SWING: &str = r#"return { settings = { windup = 0.5 }, states = {
    Windup = { duration = "windup", next = "Recover" },
    Recover = { duration = 0.25, final = true },
} }"#;

impl Viewer {
    fn tunable() -> Self {
        Self::start(Folder::new().with("door.fsm", HOST).with("parts/swing.fsm", SWING), "")
    }

    /// The first that shows `text`.
    #[track_caller]
    fn knob(&self, text: &str) -> Json {
        let knobs = self.get("machine")["tuning"]["knobs"].take();
        let found = knobs.as_array().unwrap().iter().find(|knob| knob["text"] == text);
        found.unwrap_or_else(|| panic!("no {text} in {knobs:#}")).clone()
    }

    fn turn(&self, knob: &Json, value: &str) -> Answer {
        self.order(&json!({ "tune": { "id": knob["id"], "value": value } }))
    }

    fn undo(&self) -> Answer {
        self.order(&json!("undo"))
    }

    fn text(&self, file: &str) -> String {
        String::from_utf8(self.folder.read(file)).unwrap()
    }
}

impl Answer {
    #[track_caller]
    fn is_refusal(&self, part: &str) -> bool {
        assert_eq!(self.status, 422, "{}", self.body);
        self.body.contains(part)
    }
}

#[test]
fn each_kind_of_value_is_rewritten_alone_and_undone() {
    let viewer = Viewer::tunable();
    for (old, typed, label, before, after) in [
        ("20", "25.5", "health <", "health < 20", "health < 25.5"),
        ("-4", "4", "condition", "> -4", "> 4"),
        ("6", "-1", "condition (part)", "distance-6", "distance- -1"),
        ("2", "-3", "ammo >=", "\">=\", 2", "\">=\", -3"),
        ("40", "1e2", "distance <", "far = 40", "far = 1e2"),
        ("1.5", " .5 ", "distance <", "near = 1.5", "near = 0.5"),
        ("55", "56", "condition (part)", ".. 55", ".. 56"),
        ("0.75", "1", "heldFor", "0.75", "1"),
        ("9", "11", "cooldown (part)", "7, 9", "7, 11"),
        ("0.0625", "2", "minimumTimeInState (part)", "0.0625", "2"),
        ("1.25", "+3", "duration", "1.25", "3"),
        ("30", "5", "weight", "weight = 30", "weight = 5"),
        ("8", "9", "sight", "sight = 8", "sight = 9"),
        ("21", "22", "sight", "sight = 21", "sight = 22"),
        ("false", "true", "bold", "false", "true"),
        ("3", "4", "lives", "default = 3", "default = 4"),
        ("0.125", "0.2", "windup", "0.125", "0.2"),
    ] {
        let knob = viewer.knob(old);
        assert_eq!(knob["label"], label, "{old}");
        viewer.turn(&knob, typed).json();
        assert_eq!(viewer.text("door.fsm"), HOST.replacen(before, after, 1));
        viewer.undo().json();
        assert_eq!(viewer.text("door.fsm"), HOST);
    }
    assert_eq!(viewer.text("parts/swing.fsm"), SWING);
    assert!(viewer.undo().is_refusal("nothing to undo"));
}

#[test]
fn a_part_is_tuned_in_its_own_file_and_sharing_is_told() {
    let viewer = Viewer::tunable();
    let sharing = |text| ["local", "uses", "place"].map(|key| viewer.knob(text)[key].clone());
    assert_eq!(sharing("0.25"), [Json::Null, json!(2), json!("parts/swing.fsm:3")]);
    assert_eq!(sharing("0.5"), [Json::Null, json!(1), json!("parts/swing.fsm:1")]);
    assert_eq!(sharing("40"), [json!("ranges.far"), json!(1), json!("door.fsm:3")]);
    assert_eq!(sharing("21"), [Json::Null, json!(2), json!("door.fsm:7")]);
    // An id outlasts the page's own changes, also those that move its value.
    let (first, second) = (viewer.knob("0.5"), viewer.knob("0.25"));
    viewer.turn(&first, "0.5555").json();
    viewer.turn(&second, "2").json();
    assert_eq!(viewer.text("parts/swing.fsm"), SWING.replace("0.5", "0.5555").replace("0.25", "2"));
    assert_eq!(viewer.get("machine")["outline"]["states"][3]["duration"], "2");
    assert_eq!(viewer.text("door.fsm"), HOST);
}

#[test]
fn the_encoding_the_mark_and_the_line_ends_are_kept() {
    type Encode = fn(&str) -> Vec<u8>;
    let encodings: [Encode; 4] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.chars().map(|latin| latin as u8).collect(),
    ];
    let text = HOST.replace('\n', "\r\n").replacen("\r\n", "\r", 1);
    for encode in encodings {
        let folder = Folder::new().with("parts/swing.fsm", SWING);
        fs::write(folder.0.path().join("door.fsm"), encode(&text)).unwrap();
        let viewer = Viewer::start(folder, "");
        viewer.turn(&viewer.knob("6"), "-12.5").json();
        assert_eq!(viewer.folder.read("door.fsm"), encode(&text.replace("e-6", "e- -12.5")));
        viewer.undo().json();
        assert_eq!(viewer.folder.read("door.fsm"), encode(&text));
    }
}

#[test]
fn json_is_tuned_and_binary_is_not() {
    let json = r#"{ "constants": { "low": 5 }, "parameters": { "x": "float" }, "states": {
        "A": { "transitions": [{ "to": "A", "conditions": "x \u003c 7 and x > low" }] } } }"#;
    let viewer = Viewer::start(Folder::new().with("door.fsm", json), "");
    viewer.turn(&viewer.knob("7"), "8").json();
    viewer.turn(&viewer.knob("5"), "6.").json();
    assert_eq!(viewer.text("door.fsm"), json.replace('7', "8").replace('5', "6"));

    let folder = Folder::new();
    folder.fsm("build door.fsm -o door.fsmb", "").assert(0, &[]);
    let viewer = Viewer::of(folder.command("view door.fsmb --no-open", ""), folder);
    let expected =
        json!({ "knobs": [], "obstacle": "A binary file cannot be tuned.", "undo": null });
    assert_eq!(viewer.get("machine")["tuning"], expected);
}

#[test]
fn a_bad_value_is_refused_with_its_cause() {
    let viewer = Viewer::tunable();
    for (old, typed, cause) in [
        ("0.75", "-1", "`heldFor` cannot be negative"),
        ("2", "2.5", "not a whole number"),
        ("20", "1e60", "does not fit"),
        ("20", "", "is empty"),
        ("20", "nan", "write a number"),
        ("20", "1 or true", "write a number"),
        ("8", "1, more = 2", "write a number"),
        ("8", "true", "write a number"),
        ("false", "1", "write `true` or `false`"),
    ] {
        assert!(viewer.turn(&viewer.knob(old), typed).is_refusal(cause), "{typed}");
        assert_eq!(viewer.text("door.fsm"), HOST);
    }
}

#[test]
fn only_an_id_that_was_given_out_names_a_value() {
    let viewer = Viewer::start(Folder::new(), "");
    let unknown = json!({ "id": { "edition": 0, "index": 1 } });
    assert!(viewer.turn(&unknown, "2").is_refusal("no such value"));
    for id in [json!("typo.fsm"), json!({ "edition": 0, "index": 0, "path": "typo.fsm" })] {
        assert_eq!(viewer.turn(&json!({ "id": id }), "2").status, 400);
    }
    assert_eq!(viewer.text("door.fsm"), DOOR);
}

#[test]
fn a_file_that_has_changed_is_never_overwritten() {
    let viewer = Viewer::start(Folder::new(), "");
    let path = viewer.folder.0.path().join("door.fsm");
    // Before the server has noticed the change, and after.
    for (mark, waits) in [("-- one\n", false), ("-- two\n", true)] {
        let edited = format!("{mark}{DOOR}");
        viewer.save(&format!("{DOOR}\n{mark}"));
        viewer.turn(&viewer.knob("1"), "2").json();
        let knob = viewer.knob("2");
        let write = || fs::write(&path, &edited).unwrap();
        if waits {
            viewer.after(write);
        } else {
            write();
        }
        assert!(viewer.turn(&knob, "3").is_refusal("changed on disk"));
        assert!(viewer.undo().is_refusal("changed on disk"));
        assert_eq!(viewer.text("door.fsm"), edited);
        viewer.save(&format!("{DOOR}\n\n{mark}"));
    }
}

#[test]
fn a_broken_or_read_only_file_is_not_tuned() {
    let viewer = Viewer::start(Folder::new(), "");
    let (path, knob) = (viewer.folder.0.path().join("door.fsm"), viewer.knob("1"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(&path, permissions).unwrap();
    assert!(viewer.turn(&knob, "2").is_refusal("it is read-only"));
    assert_eq!(viewer.text("door.fsm"), DOOR);

    let viewer = Viewer::start(Folder::new(), "");
    let tuning = viewer.save(crate::TYPO)["tuning"].take();
    assert_eq!(tuning["knobs"], json!([]));
    assert_eq!(tuning["obstacle"], "Tuning is off until the file can be loaded.");
}

#[test]
fn a_machine_that_a_script_has_reloaded_is_not_tuned() {
    let folder = Folder::new().with("other.fsm", SWING).with("run.script", "reload other.fsm");
    let tuning = Viewer::start(folder, "--script run.script").get("machine")["tuning"].take();
    assert_eq!(tuning["knobs"], json!([]));
    assert_eq!(tuning["obstacle"], "Tuning is off, since these rules are not the file's.");
}

#[test]
fn a_game_follows_by_hot_reload() {
    let viewer = Viewer::start(Folder::new(), "");
    let mut game = fsm_core::Watcher::new(viewer.folder.0.path().join("door.fsm"));
    game.poll().unwrap().unwrap();
    viewer.turn(&viewer.knob("1"), "2.5").json();
    let mut polls = (0..3000).inspect(|_| std::thread::sleep(std::time::Duration::from_millis(10)));
    let edited = polls.find_map(|_| game.poll()).unwrap().unwrap();
    assert_eq!(edited.transitions().last().unwrap().reason().to_string(), "2.5 s in state");
}
