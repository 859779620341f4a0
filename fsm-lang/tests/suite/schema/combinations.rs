//! Which keys need or exclude each other. The key table knows only each key alone.

use fsm_lang::keys::Place;
use serde_json::{Value, json};

/// The rules that a table at `place` must all meet.
pub(super) fn of(place: Place) -> Vec<Value> {
    let with = |key: &str, value: Value| {
        assert!(place.keys().iter().any(|known| known.name == key), "{place:?} has no `{key}`");
        json!({"required": [key], "properties": {key: value}})
    };
    let has = |key| with(key, json!({"not": {"type": "null"}}));
    let is = |key, value: Value| with(key, json!({"const": value}));
    let raised = |key| is(key, json!(true));
    let implies = |cause: Value, effect: Value| json!({"if": cause, "then": effect});
    let acts = || json!({"anyOf": [has("set"), has("send"), has("action")]});
    match place {
        Place::Machine => vec![with("states", json!({"type": "object", "minProperties": 1}))],
        Place::State => vec![
            implies(has("with"), has("include")),
            implies(
                has("include"),
                json!({"not": {"anyOf": (["states", "anyState", "reactions"].map(has))}}),
            ),
            implies(has("initialState"), has("states")),
            implies(raised("parallel"), has("states")),
            implies(raised("parallel"), json!({"not": has("initialState")})),
        ],
        Place::Transition | Place::Option => {
            let [to, push, pop] = [has("to"), has("push"), raised("pop")];
            let mut stays = json!({"not": {"anyOf": [to, push, pop]}});
            let mut rules = vec![
                implies(has("history"), json!({"anyOf": [to, push]})),
                implies(raised("clear"), to.clone()),
            ];
            if place == Place::Transition {
                stays["anyOf"] = json!([has("choose"), {"allOf": [has("on"), acts()]}]);
                rules.push(implies(
                    has("choose"),
                    json!({"not": {"anyOf": [to, push, pop, acts()]}}),
                ));
                rules.push(implies(has("heldFor"), json!({"not": has("on")})));
            }
            rules.push(json!({"oneOf": [to, push, pop, stays]}));
            rules
        }
        Place::Reaction => vec![acts()],
        Place::Promise => vec![
            json!({"oneOf": (["never", "reaches", "returnsTo"].map(has))}),
            implies(has("unless"), has("returnsTo")),
        ],
        Place::Parameter => {
            let default = |name: &str, value: Value| {
                implies(is("type", json!(name)), json!({"properties": {"default": value}}))
            };
            let int =
                json!({"type": ["integer", "null"], "minimum": i32::MIN, "maximum": i32::MAX});
            vec![
                has("type"),
                default("float", json!({"type": ["number", "null"]})),
                default("timer", json!({"type": ["number", "null"]})),
                default("id", json!({"type": ["integer", "null"], "minimum": 0})),
                default("enum", json!({"type": ["string", "null"]})),
                implies(is("type", json!("enum")), has("values")),
                implies(has("values"), is("type", json!("enum"))),
                implies(has("buffer"), is("type", json!("trigger"))),
                implies(has("range"), with("type", json!({"enum": ["float", "int", "timer"]}))),
                default("int", int),
                default("bool", json!({"type": ["boolean", "null"]})),
                default("trigger", json!({"type": "null"})),
            ]
        }
    }
}
