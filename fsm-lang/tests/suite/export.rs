//! An export has one spelling for everything.

use fsm_lang::{Convertible, Form};

/// The export without its white space.
fn exported(path: &str, text: &str) -> String {
    let json = Convertible::compile(path, text.as_bytes(), &mut |_| {
        Err(std::io::ErrorKind::NotFound.into())
    })
    .unwrap()
    .to_form(Form::Json)
    .unwrap();
    String::from_utf8(json).unwrap().split_whitespace().collect()
}

#[test]
fn spellings_order_and_defaults_are_canonical() {
    let text = "local near = 2 local unused = 3 return {
        States = {
            A = { final = false, interruptible = false, formerly = { 'Old' }, transitions = {
                { conditions = { 'gap < near' }, HELD_FOR = 0.1, pop = false, to = 'B' },
                { History = 'DEEP', to = 'C', on = { 'hit', 'calm' }, allow = 'Never_True',
                  conditions = { { 'gap', '!=', 1 }, { 'seen' } } },
            } },
            B = { parallel = true, any_state = {}, states = { C = { states = { D = {}, E = {} } } } },
        },
        messages = { 'calm', hit = { damage = 'Float' } },
        parameters = { gap = { default = 1.5, Type = 'FLOAT' }, seen = { type = 'bool', allow = {} } },
        version = 1,
    }";
    let expected = r#"{
        "version": 3, "name": "a_b", "constants": { "near": 2 }, "initialState": "A",
        "parameters": { "gap": { "type": "float", "default": 1.5 }, "seen": "bool" },
        "messages": { "calm": {}, "hit": { "damage": "float" } },
        "states": {
            "A": { "transitions": [
                { "to": "B", "conditions": "gap < near", "heldFor": 0.1 },
                { "to": "C", "history": "deep", "on": ["hit", "calm"],
                  "conditions": [["gap", "~=", 1], ["seen"]], "allow": ["never-true"] }
            ], "interruptible": false, "formerly": "Old" },
            "B": { "parallel": true, "states": {
                "C": { "initialState": "D", "states": { "D": {}, "E": {} } }
            } }
        }
    }"#;
    assert_eq!(exported("a.b.fsm", text), expected.split_whitespace().collect::<String>());
}

#[test]
fn a_name_an_initial_state_and_plain_messages_are_kept() {
    let text =
        "{ initialState = 'B', states = { A = {}, B = {} }, messages = { m = {} }, name = 'N' }";
    let expected =
        r#"{"version":3,"name":"N","initialState":"B","messages":["m"],"states":{"A":{},"B":{}}}"#;
    assert_eq!(exported("a.fsm", text), expected);
}
