//! Typed values, and what only looks.

use serde_json::{Value as Json, json};

use super::Viewer;
use crate::Folder;

const TARGET: &str = r#"return {
    parameters = { health = { type = "float", default = 10 }, ["a b"] = "int" },
    messages = { hit = { damage = "float" }, heal = { a = "int", b = "int" } },
    reactions = { { on = "hit", set = { health = "health - hit.damage" } } },
    states = {
        Up = { transitions = {
            { on = "heal", to = "Up", conditions = "heal.b > 1" },
            { on = "hit", to = "Down", conditions = "health <= 0" },
            { on = "hit", to = "Up" },
        } },
        Down = {},
    },
}"#;

fn viewer() -> Viewer {
    Viewer::start(Folder::new().with("door.fsm", TARGET), "")
}

#[test]
fn typed_text_never_becomes_script() {
    let viewer = viewer();
    let set = |name, value| json!({ "set": { "parameter": name, "value": value } });
    let heal = |fields: Json| json!({ "send": { "message": "heal", "fields": fields } });
    for (control, part) in [
        (set("health", "1\ngoto Down"), "`health`"),
        (set("health", "25 # big"), "`health`"),
        (set("health 1\ngoto Down #", "1"), "unknown parameter"),
        (heal(json!(["1 b=2", "3"])), "`a`"),
        (heal(json!(["1", " "])), "`b` is empty"),
        (heal(json!(["1"])), "`heal` has 2 fields, not 1"),
        (json!({ "go_to": "Down\npop" }), "unknown state"),
        (json!({ "seed": "1 # x" }), "`seed`"),
    ] {
        let answer = viewer.order(&json!({ "control": control }));
        assert_eq!((answer.status, answer.body.contains(part)), (422, true), "{}", answer.body);
    }
    for control in [set("a b", " 0x10 "), set("health", "-inf"), heal(json!(["-1", "1e1"]))] {
        viewer.order(&json!({ "control": control })).json();
    }
    assert_eq!(
        viewer.replay().0,
        "set \"a b\" 16\nset health -inf\nsend heal a=-1 b=10\nexpect Up\n"
    );
}

#[test]
fn a_draft_is_judged_after_its_reactions_and_changes_nothing() {
    let viewer = viewer();
    let before = viewer.get("moment");
    let verdicts = |damage: &str| {
        let look = json!({ "drafts": [{ "message": "hit", "fields": [damage] }] });
        let why = viewer.ask("POST /api/look", &look.to_string()).json()["agent"]["why"].take();
        [1, 2].map(|row| why[row]["verdict"].as_str().unwrap().to_owned())
    };
    assert_eq!(verdicts("4"), ["needs health <= 0, but health is 6", "would fire on its message"]);
    let [fatal, other] = verdicts("10");
    assert_eq!(fatal, "would fire on its message");
    assert!(other.starts_with("outranked by Up -> Down"), "{other}");
    assert_eq!(verdicts("")[0], "`damage` is empty; give it a value");
    assert_eq!(viewer.get("moment"), before);
}

#[test]
fn a_count_shrinks_with_the_run() {
    let viewer = Viewer::playing("on update Closed: goto Closed\nupdate 0.1 50");
    assert_eq!(viewer.get("moment")["timeline"]["log"][0]["count"], 50);
    viewer.seek(11);
    let log = viewer.run("update 0.1 2")["timeline"]["log"].take();
    assert_eq!((log.as_array().unwrap().len(), &log[0]["count"]), (1, &json!(12)));
}
