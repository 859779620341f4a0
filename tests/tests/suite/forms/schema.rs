//! The JSON Schema agrees with the loader.

use fsm_core::Definition;
use fsm_lang::{Code, Form, Severity};
use fsm_tests::cases;
use serde_json::{Value, json};

use super::convert_case;

fn schema() -> Value {
    serde_json::from_str(include_str!("../../../../docs/fsm.schema.json")).unwrap()
}

#[test]
fn it_accepts_every_case() {
    let validator = jsonschema::validator_for(&schema()).unwrap();
    for case in cases::all().into_iter().chain([crate::KEEPER, crate::ERRAND]) {
        let file = serde_json::from_slice(&convert_case(case, Form::Json)).unwrap();
        validator.validate(&file).unwrap_or_else(|error| panic!("{case:?}: {error}"));
    }
}

#[test]
fn it_lists_every_warning() {
    let warnings = Code::ALL.iter().filter(|code| code.severity() == Severity::Warning);
    let names: Value = warnings.map(|code| code.name()).collect();
    assert_eq!(schema()["definitions"]["warning"]["enum"], names);
}

#[test]
fn it_accepts_and_refuses_what_the_loader_does() {
    let top = |key: &str, value: Value| {
        let mut file =
            json!({"parameters": {"x": "float"}, "messages": ["m"], "states": {"A": {}}});
        file[key] = value;
        file
    };
    let state = |state: Value| top("states", json!({"A": state}));
    let transition = |transition: Value| state(json!({"transitions": [transition]}));
    let valid = [
        top("$schema", json!("fsm.schema.json")),
        top("parameters", json!({"x": "id"})),
        top("constants", json!({"near": 1, "on": true})),
        top("messages", json!({"m": {}, "hit": {"source": "id"}})),
        state(json!({"parallel": false, "anyState": [], "states": {}, "allow": "unreachable"})),
        transition(json!({"on": ["m"], "action": "wave", "pop": false})),
        transition(json!({"to": "A", "conditions": ["x > 1", ["x", "!=", 2]], "heldFor": "x"})),
    ];
    let invalid = [
        json!({"name": "no states"}),
        top("states", json!({})),
        top("states", json!({"a.b": {}})),
        top("stats", json!(1)),
        top("version", json!(4)),
        top("stackDepth", json!(257)),
        top("constants", json!({"a": "1"})),
        top("allow", json!(["syntax"])),
        top("parameters", json!({"x": "string"})),
        top("parameters", json!({"x": {"type": "enum"}})),
        top("parameters", json!({"x": {"type": "bool", "buffer": 1}})),
        top("reactions", json!([{"on": "m"}])),
        transition(json!({"to": "A", "choose": [{}]})),
        top("parameters", json!({"x": {"default": 1}})),
        top("parameters", json!({"x": {"type": "int", "default": 1.5}})),
        top("parameters", json!({"x": {"type": "trigger", "default": true}})),
        top("messages", json!({"m": {"f": "trigger"}})),
        state(json!({"transition": []})),
        state(json!({"parallel": true})),
        state(json!({"parallel": true, "initialState": "B", "states": {"B": {}}})),
        transition(json!({"conditions": "x > 1"})),
        transition(json!({"to": "A", "pop": true})),
        transition(json!({"to": null})),
        transition(json!({"on": "m", "action": null})),
        state(json!({"transitions": [null]})),
        state(json!({"parallel": true, "states": null})),
        top("states", json!(null)),
        transition(json!({"push": "A", "clear": true})),
        transition(json!({"pop": true, "history": "deep"})),
        transition(json!({"to": "A", "on": []})),
        transition(json!({"to": "A", "on": "m", "heldFor": 1})),
        transition(json!({"to": "A", "minimumTimeInState": -1})),
        transition(json!({"to": "A", "conditions": [["x", "<"]]})),
        transition(json!({"to": "A", "conditions": [["x", "=", 1]]})),
    ];
    let validator = jsonschema::validator_for(&schema()).unwrap();
    for (files, is_valid) in [(&valid[..], true), (&invalid[..], false)] {
        for file in files {
            let loads = Definition::from_bytes("test.json", file.to_string()).is_ok();
            assert_eq!((validator.is_valid(file), loads), (is_valid, is_valid), "{file}");
        }
    }
}

#[test]
fn every_optional_key_may_be_null() {
    let schema = schema();
    let padded = |keys: &Value, given: Value| {
        let nulls =
            keys["properties"].as_object().unwrap().keys().map(|it| (it.clone(), Value::Null));
        let mut object: serde_json::Map<_, _> = nulls.collect();
        object.extend(given.as_object().unwrap().clone());
        Value::Object(object)
    };
    let [state, transition, parameter] =
        ["state", "transition", "parameter"].map(|name| &schema["definitions"][name]);
    let transitions = [json!({"to": "A"}), json!({"pop": true}), json!({"on": "m", "action": "a"})];
    let transitions = transitions.map(|given| padded(transition, given));
    let parameters: serde_json::Map<_, _> = ["float", "int", "bool", "trigger"]
        .into_iter()
        .map(|name| (name.into(), padded(&parameter["anyOf"][1], json!({"type": name}))))
        .collect();
    let states = json!({"A": padded(state, json!({}))});
    let full = json!({
        "states": states, "anyState": transitions, "parameters": parameters, "messages": ["m"],
    });
    let validator = jsonschema::validator_for(&schema).unwrap();
    for file in [padded(&schema, json!({"states": states})), full] {
        validator.validate(&file).unwrap_or_else(|error| panic!("{error}"));
        Definition::from_bytes("test.json", file.to_string()).unwrap();
    }
}
