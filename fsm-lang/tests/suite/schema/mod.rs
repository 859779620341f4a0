//! Generates `docs/fsm.schema.json` from the key table.

mod combinations;

use std::{env, fs};

use fsm_lang::keys::{self, FIELD_TYPES, Key, Place, SETTING_TYPES, Shape};
use fsm_lang::{Code, limits};
use fsm_model::Type;
use serde_json::{Map, Value, json};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/fsm.schema.json");

#[test]
fn the_published_schema_is_the_generated_one() {
    if env::var_os("FSM_SCHEMA").is_some_and(|mode| mode == "overwrite") {
        let mut sorted = schema();
        // Any crate in the build can turn on `preserve_order`.
        sorted.sort_all_objects();
        fs::write(PATH, format!("{sorted:#}\n")).unwrap();
    }
    let published: Value = serde_json::from_slice(&fs::read(PATH).unwrap()).unwrap();
    assert!(published == schema(), "run `FSM_SCHEMA=overwrite cargo test -p fsm-lang schema`");
}

fn schema() -> Value {
    let mut schema = table(Place::Machine);
    schema["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    schema["title"] = json!("State machine");
    schema["description"] = json!(
        "A .fsm machine as JSON. Order matters in every object and list. \
         `fsm check` also checks names and conditions."
    );
    // These three belong to JSON, and not to the language.
    schema["properties"]["$schema"] = json!({"type": ["string", "null"]});
    schema["properties"]["constants"] = json!({
        "description": "Values that expression strings can name.",
        "type": ["object", "null"],
        "additionalProperties": {"type": ["number", "boolean", "null"]},
    });
    schema["properties"]["parts"] = json!({
        "description": "The machines that `include` names, in a file that `fsm build` has written.",
        "type": ["object", "null"],
        "additionalProperties": {"$ref": "#"},
    });
    schema["definitions"] = json!({
        "name": {
            "type": "string",
            "maxLength": limits::NAME.most,
            "pattern": r"^[^.\u0000-\u001f\u007f-\u009f]+$",
        },
        "fullName": {
            "type": "string",
            "maxLength": limits::NAME.most,
            "pattern": r"^[^.\u0000-\u001f\u007f-\u009f]+(\.[^.\u0000-\u001f\u007f-\u009f]+)*$",
        },
        "warning": {"enum": keys::warnings().map(Code::name).collect::<Value>()},
        "condition": condition(),
    });
    for &place in Place::ALL.iter().filter(|&&place| place != Place::Machine) {
        let short = place.keys().iter().find(|key| Some(key.name) == place.shorthand());
        schema["definitions"][title(place)] = match short {
            Some(key) => json!({"anyOf": [value(key.shape), table(place)]}),
            None => table(place),
        };
    }
    schema
}

fn table(place: Place) -> Value {
    let keys: Map<_, _> = place.keys().iter().map(|key| (key.name.into(), property(key))).collect();
    json!({
        "type": "object",
        "properties": keys,
        "additionalProperties": false,
        "allOf": combinations::of(place),
    })
}

/// A `null` is a key left out.
fn property(key: &Key) -> Value {
    let description = match key.since {
        1 => key.help.into(),
        since => format!("{} Since version {since}.", key.help),
    };
    json!({"description": description, "anyOf": [value(key.shape), {"type": "null"}]})
}

fn value(shape: Shape) -> Value {
    let name = defined("name");
    // These may name a state in a scope.
    let full = defined("fullName");
    match shape {
        Shape::Flag(default) => json!({"type": "boolean", "default": default}),
        Shape::Count(most) => json!({"type": "integer", "minimum": 1, "maximum": most}),
        Shape::Literal => json!({"type": ["number", "boolean", "string"]}),
        Shape::Seconds => json!({"type": "number", "minimum": 0}),
        Shape::Amount => json!({"type": ["number", "string"], "minimum": 0}),
        Shape::FlagOrName => json!({"anyOf": [{"type": "boolean"}, full]}),
        Shape::Assignments => named(&value(Shape::Literal), fsm_model::MOST_ASSIGNMENTS),
        Shape::Name => name,
        Shape::State => full,
        Shape::EarlierStates => json!({"anyOf": [full, {"type": "array", "items": full}]}),
        Shape::Names(least) => {
            json!({"anyOf": [name, {"type": "array", "items": name, "minItems": least}]})
        }
        Shape::Word(words) => json!({"enum": words()}),
        Shape::Warnings => json!({"anyOf": [defined("warning"), list("warning")]}),
        Shape::Conditions => json!({"anyOf": [{"type": "string"}, list("condition")]}),
        Shape::Messages => {
            let most = limits::MESSAGES.most;
            let fields = named(&json!({"enum": FIELD_TYPES.map(Type::name)}), limits::FIELDS.most);
            let names =
                json!({"type": "array", "items": name, "uniqueItems": true, "maxItems": most});
            json!({"anyOf": [names, named(&fields, most)]})
        }
        Shape::Settings => {
            let types = json!({"enum": SETTING_TYPES.map(Type::name)});
            let table = json!({"type": "object", "properties": {
                "type": types, "internal": {"type": "null"}, "range": {"type": "null"},
            }});
            let long = json!({"allOf": [defined(&title(Place::Parameter)), table]});
            let each = json!({"anyOf": [{"type": ["number", "boolean"]}, types, long]});
            named(&each, limits::PARAMETERS.most)
        }
        Shape::Variants => named(&value(Shape::Arguments), limits::VARIANTS.most),
        Shape::Arguments => named(&value(Shape::Literal), limits::PARAMETERS.most),
        Shape::Range => {
            json!({"type": "array", "items": {"type": "number"}, "minItems": 2, "maxItems": 2})
        }
        Shape::Path | Shape::Claim => json!({"type": "string"}),
        Shape::List(place) => list(&title(place)),
        Shape::Named(Place::Promise, most) => {
            let mut promises = named(&defined(&title(Place::Promise)), most);
            promises["propertyNames"] = json!({"minLength": 1, "maxLength": limits::NAME.most});
            promises
        }
        Shape::Named(place, most) => named(&defined(&title(place)), most),
    }
}

fn condition() -> Value {
    let operator = json!({"enum": ["==", "~=", "!=", "<", "<=", ">", ">="]});
    json!({"anyOf": [
        {"description": "An expression.", "type": "string"},
        {
            "description": "A bool or a trigger.",
            "type": "array", "items": {"type": "string"}, "minItems": 1, "maxItems": 1,
        },
        {
            "description": "A parameter, an operator and a value.",
            "type": "array", "minItems": 3, "maxItems": 3,
            "items": [{"type": "string"}, operator, value(Shape::Literal)],
        },
    ]})
}

fn named(each: &Value, most: usize) -> Value {
    json!({
        "type": "object",
        "propertyNames": defined("name"),
        "additionalProperties": each,
        "maxProperties": most,
    })
}

fn list(definition: &str) -> Value {
    json!({"type": "array", "items": defined(definition)})
}

fn defined(definition: &str) -> Value {
    json!({"$ref": format!("#/definitions/{definition}")})
}

fn title(place: Place) -> String {
    format!("{place:?}").to_lowercase()
}
