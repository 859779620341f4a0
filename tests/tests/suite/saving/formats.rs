//! What is written, and that each serde format reads it back.

use std::fmt::Debug;

use fsm_core::{Snapshot, StateMachine};
use fsm_tests::{assert_mentions, edit, load};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::KEEPER;
use crate::errand::{self, State};

#[track_caller]
fn assert_round_trips<T: Serialize + DeserializeOwned + PartialEq + Debug>(saved: &T) {
    let named = ron::ser::PrettyConfig::new().struct_names(true);
    let read: [T; 7] = [
        toml::from_str(&toml::to_string(saved).unwrap()).unwrap(),
        toml::Table::try_from(saved).unwrap().try_into().unwrap(),
        ron::from_str(&ron::to_string(saved).unwrap()).unwrap(),
        ron::from_str(&ron::ser::to_string_pretty(saved, named).unwrap()).unwrap(),
        serde_json::from_str(&serde_json::to_string(saved).unwrap()).unwrap(),
        serde_json::from_value(serde_json::to_value(saved).unwrap()).unwrap(),
        postcard::from_bytes(&postcard::to_vec(saved).unwrap()).unwrap(),
    ];
    for (format, read) in read.iter().enumerate() {
        assert_eq!(read, saved, "format {format}");
    }
}

fn assert_carries<T>(value: T)
where
    T: Clone + Default + PartialEq + Serialize + DeserializeOwned,
{
    let mut ai = errand::Machine::<T>::default();
    assert_round_trips(&ai);
    ai.push(State::Fight, value, &mut ()).unwrap();
    assert_round_trips(&ai);
}

#[test]
fn a_machine_saves_in_every_format_whatever_it_carries() {
    #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
    struct Marker;
    #[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
    enum Only {
        #[default]
        One,
    }
    assert_carries(());
    assert_carries(Marker);
    assert_carries(Only::One);
    assert_carries(Some(7));
    assert_carries(vec!["far".to_owned()]);
}

#[test]
fn so_do_timers_history_odd_floats_and_the_longest_time() {
    let longest = format!("\"nanoseconds\": {}", u64::MAX);
    let json = KEEPER.read("snapshot.json").replace("\"nanoseconds\": 1500000000", &longest);
    assert!(json.contains(&longest));
    // NaN is not equal to itself.
    assert_round_trips(
        &serde_json::from_str::<Snapshot<u32>>(&edit(&json, "\"nan\"", "\"-inf\"")).unwrap(),
    );
}

#[test]
fn version_3_is_written_also_after_reading_version_1() {
    let old: Snapshot<u32> = serde_json::from_str(&KEEPER.read("snapshot.json")).unwrap();
    assert_eq!(serde_json::to_value(&old).unwrap()["version"], 3);
    let mut bytes = postcard::to_vec(&old).unwrap();
    assert_eq!(bytes[0], 3);
    bytes[0] = 4;
    assert!(postcard::from_bytes::<Snapshot<u32>>(&bytes).is_err());
}

#[test]
fn a_later_version_is_refused_by_number_though_its_keys_are_sorted() {
    let read = |version| {
        serde_json::from_str::<Snapshot>(&format!(r#"{{"buffers": [1], "version": {version}}}"#))
    };
    assert_mentions(&read(4).unwrap_err(), &["format version 4"]);
    assert_mentions(&read(3).unwrap_err(), &["unknown field `buffers`"]);
}

#[test]
fn a_key_given_twice_is_an_error() {
    for (place, extra, cause) in [
        ("\"parameters\": {", r#""health": {"float": 1},"#, "`health` is given twice"),
        ("\"history\": {", r#""Duty": "Walk","#, "`Duty` is given twice"),
        ("\"started\": true,", r#""started": false,"#, "duplicate field `started`"),
        ("\"name\": \"Run\",", r#""name": "Stand","#, "duplicate field `name`"),
    ] {
        let json = edit(&KEEPER.read("snapshot.json"), place, &format!("{place}{extra}"));
        let error = serde_json::from_str::<Snapshot<u32>>(&json).unwrap_err();
        assert_mentions(&error, &[cause, "line"]);
    }
}

/// Players' saves hold these texts. If this fails, mend the printer.
#[test]
fn the_wording_that_keys_a_timer_is_frozen() {
    fsm_tests::mute();
    for (conditions, key) in [
        ("not b", "not b"),
        ("b == false", "not b"),
        ("f < 0.1 and i >= -3", "(f < 0.1 and i >= -3)"),
        ("2 > f and (b or not isIn(B))", "(f < 2 and (b or not isIn(B)))"),
        ("f <= 1e20 or f > 1e-7", "(f <= 1e20 or f > 1e-7)"),
        ("i != 1 and f == g", "(i ~= 1 and f == g)"),
    ] {
        let mut machine = load(&format!(
            "return {{ parameters = {{ b = 'bool', f = 'float', g = 'float', i = 'int' }},
            states = {{ A = {{ transitions = {{ {{ to = 'B', conditions = '{conditions}', heldFor = 9 }} }} }}, B = {{}} }} }}"
        ))
        .spawn();
        machine.update(1.0, &mut ());
        let expected = serde_json::json!({
            "owner": "A", "any_state": false, "effect": "transition", "target": "B",
            "conditions": key, "repeat": 0,
        });
        assert_eq!(serde_json::to_value(&machine).unwrap()["timers"][0]["transition"], expected);
    }
}
