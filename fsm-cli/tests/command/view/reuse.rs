//! Parts, folds and variants.

use std::fs;

use serde_json::{Value as Json, json};

use super::{Viewer, leaf};
use crate::Folder;

const HOST: &str = r#"return {
    settings = { sight = 8 },
    parameters = { distance = { type = "float", default = 50 }, health = { type = "int", default = 5 } },
    variants = { Scout = { sight = 60 }, ["Big one"] = { health = 200 } },
    states = {
        Lurk = { transitions = { { to = "Jab", conditions = "distance < sight and health > 0" } } },
        Jab = { include = "parts/swing.fsm", next = "Smash" },
        Smash = { include = "parts/swing.fsm", next = "Lurk" },
    },
}"#;

const SWING: &str = r#"return { settings = { windup = 1 }, states = {
    Windup = { duration = "windup", next = "Recover" },
    Recover = { duration = 1, final = true },
} }"#;

impl Viewer {
    fn with_parts() -> Self {
        Self::start(Folder::new().with("door.fsm", HOST).with("parts/swing.fsm", SWING), "")
    }

    fn fold(&self, state: &str, is_folded: bool) -> Json {
        self.order(&json!({ "fold": { "state": state, "is_folded": is_folded } })).json()
    }

    fn draws(&self, full_name: &str) -> bool {
        let title = format!("<title>{full_name}</title>");
        self.get("machine")["diagram"].as_str().unwrap().contains(&title)
    }

    fn reset(&self) -> Json {
        self.order(&json!("reset")).json()
    }
}

#[test]
fn a_fold_changes_one_box_and_nothing_of_the_run() {
    let viewer = Viewer::with_parts();
    viewer.run("goto Jab\nupdate 0.25 3");
    let (before, script) = (viewer.seek(2), viewer.replay().0);
    let after = viewer.fold("Jab", true);
    assert_ne!(after["version"], before["version"]);
    assert_eq!([&after["agent"], &after["timeline"]], [&before["agent"], &before["timeline"]]);
    assert_eq!(viewer.replay().0, script);
    assert!(!viewer.draws("Jab.Windup") && viewer.draws("Smash.Windup"));
    viewer.fold("Jab", false);
    assert!(viewer.draws("Jab.Windup"));
    for state in ["Lurk", "Jab.Windup", "Nowhere"] {
        let answer = viewer.order(&json!({ "fold": { "state": state, "is_folded": true } }));
        assert_eq!((answer.status, answer.body.contains(state)), (422, true));
    }
}

#[test]
fn a_fold_outlasts_edits_and_a_reset() {
    let viewer = Viewer::with_parts();
    viewer.fold("Jab", true);
    let inline = "scoped = true, states = { Windup = { final = true } }";
    viewer.save(&HOST.replacen("include = \"parts/swing.fsm\"", inline, 1));
    assert!(!viewer.draws("Jab.Windup"));
    let leaf = viewer.save(&HOST.replacen("include = \"parts/swing.fsm\"", "duration = 1", 1));
    assert_eq!(leaf["outline"]["states"][1]["fold"], Json::Null);
    viewer.save(&HOST.replace("Jab = {", "Nap = {}, Jab = {"));
    viewer.reset();
    assert!(!viewer.draws("Jab.Windup") && viewer.draws("Smash.Windup"));
}

#[test]
fn the_outline_has_each_variants_settings_and_defaults() {
    let outline = &Viewer::with_parts().get("machine")["outline"];
    assert_eq!(outline["settings"], json!(["sight"]));
    assert_eq!(outline["declared"], json!({ "settings": ["8"], "defaults": ["50", "5"] }));
    let variants = json!([
        { "name": "Scout", "settings": ["60"], "defaults": ["50", "5"] },
        { "name": "Big one", "settings": ["8"], "defaults": ["50", "200"] },
    ]);
    assert_eq!(outline["variants"], variants);
}

#[test]
fn a_variant_is_a_step_of_the_run_and_reset_keeps_it() {
    let viewer = Viewer::with_parts();
    let scout = viewer.run("update 1\nvariant Scout\nupdate 0.5");
    assert_eq!((leaf(&scout), &scout["agent"]["variant"]), ("Jab.Windup", &json!(0)));
    assert_eq!(viewer.replay().0, "update 1\nvariant Scout\nupdate 0.5\nexpect Jab.Windup\n");
    assert_eq!(viewer.seek(1)["agent"]["variant"], Json::Null);

    assert_eq!(viewer.run("variant \"Big one\"")["agent"]["values"], json!(["50", "5"]));
    assert_eq!(viewer.reset()["agent"]["values"], json!(["50", "200"]));
    assert_eq!(viewer.replay().0, "variant \"Big one\"\nexpect Lurk\n");
    viewer.run("variant");
    assert_eq!(viewer.reset()["timeline"]["steps"], 0);
}

#[test]
fn reset_drops_a_variant_that_only_a_reloaded_file_has() {
    let folder = Folder::new().with("host.fsm", HOST).with("parts/swing.fsm", SWING);
    let folder = folder.with("run.script", "reload host.fsm\nvariant Scout");
    let viewer = Viewer::start(folder, "--script run.script");
    assert_eq!(viewer.get("moment")["agent"]["variant"], 0);
    assert_eq!(viewer.reset()["timeline"]["steps"], 0);
}

#[test]
fn a_part_reloads_when_it_is_edited_broken_or_comes_to_exist() {
    let viewer = Viewer::with_parts();
    viewer.run("goto Jab\nupdate 0.5");
    viewer.save_as("parts/swing.fsm", &SWING.replace("windup = 1", "windup = 0.25"));
    assert_eq!(leaf(&viewer.get("moment")), "Jab.Recover");
    let broken = viewer.save_as("parts/swing.fsm", &SWING.replace("\"Recover\"", "\"Recovr\""));
    let error = &broken["diagnostics"][0];
    assert_eq!((&error["file"], &error["line"]), (&json!("parts/swing.fsm"), &json!(2)));

    let missing = viewer.save(&HOST.replace("parts/swing", "more/moves/kick"));
    let message = missing["diagnostics"][0]["message"].as_str().unwrap();
    assert!(message.contains("cannot read more/moves/kick.fsm"), "{message}");
    fs::create_dir_all(viewer.folder.0.path().join("more/moves")).unwrap();
    for name in ["Lift", "Raise"] {
        let machine = viewer.save_as("more/moves/kick.fsm", &SWING.replace("Windup", name));
        assert_eq!(machine["diagnostics"], json!([]));
        assert_eq!(leaf(&viewer.get("moment")), format!("Jab.{name}"));
    }
}
