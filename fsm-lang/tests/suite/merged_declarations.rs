//! Declarations of one parameter in a host and its parts are merged key by key.

use fsm_lang::{Accepted, Code};
use fsm_model::{Bounds, Value};

use crate::only;

/// Each argument is the keys of `x` in one file.
fn merge(host: Option<&str>, first: &str, second: &str) -> Accepted {
    let declare = |keys: &str| format!("parameters = {{ x = {{ {keys} }} }}, ");
    let host = format!(
        "{{ allow = {{ 'unused', 'unreachable' }}, {} states = {{ A = {{ include = 'a.fsm' }}, B = {{ include = 'b.fsm' }} }} }}",
        host.map_or_default(declare)
    );
    let outcome = fsm_lang::compile_with("host.fsm", host.as_bytes(), &mut |path| {
        let keys = if path == "a.fsm" { first } else { second };
        Ok(format!("{{ allow = 'unused', {} states = {{ S = {{}} }} }}", declare(keys)).into())
    });
    outcome.unwrap_or_else(|rejected| panic!("{}", rejected.errors))
}

#[test]
fn the_host_s_key_stands_or_else_the_first_part_s() {
    let Accepted { model, warnings, .. } = merge(
        Some("type = 'int', default = 1"),
        "type = 'int', default = 2, internal = true",
        "type = 'int', default = 3, range = { 0, 9 }",
    );
    let merged = &model.parameters[0];
    assert_eq!((merged.default, merged.is_internal), (Value::Int(1), false));
    assert_eq!(merged.range, Some(Bounds { low: Value::Int(0), high: Value::Int(9) }));
    assert!(warnings.is_empty(), "{warnings}");

    let model = merge(None, "type = 'int'", "type = 'int', default = 3, internal = true").model;
    assert_eq!(
        (model.parameters[0].default, model.parameters[0].is_internal),
        (Value::Int(3), true)
    );
}

#[test]
fn an_enum_s_default_goes_by_name() {
    let part = "type = 'enum', values = { 'Low', 'High' }, default = 'High'";
    let model = merge(Some("type = 'enum', values = { 'Low', 'Mid', 'High' }"), part, part).model;
    assert_eq!(model.parameters[0].default, Value::Enum(2));
}

#[test]
fn parts_that_disagree_on_a_key_that_the_host_leaves_out_get_a_warning() {
    for (value_type, key, first, second) in [
        ("int", "default", "1", "2"),
        ("trigger", "buffer", "0.1", "0.2"),
        ("int", "range", "{ 0, 1 }", "{ 0, 2 }"),
    ] {
        let bare = format!("type = '{value_type}'");
        let [first, second] = [first, second].map(|value| format!("{bare}, {key} = {value}"));
        for host in [None, Some(bare.as_str())] {
            let warnings = merge(host, &first, &second).warnings;
            let warning = only(&warnings);
            assert_eq!(warning.code, Code::ConflictingDeclarations);
            assert!(warning.message.contains(&format!("`{key}` of `x`")), "{warnings}");
        }
        let allowing = format!("{bare}, allow = {{ 'unused', 'conflicting-declarations' }}");
        assert!(merge(Some(&allowing), &first, &second).warnings.is_empty());
        assert!(merge(Some(&second), &first, &second).warnings.is_empty());
    }
}

#[test]
fn a_trigger_that_a_reaction_names_takes_no_buffer_from_a_part() {
    let host = "{ parameters = { jump = 'trigger', dash = 'trigger' },
        reactions = { { conditions = 'jump', action = 'sound' } },
        states = { S = { include = 'part.fsm' } } }";
    let part = "{ parameters = { jump = { type = 'trigger', buffer = 1 }, dash = { type = 'trigger', buffer = 2 } },
        states = { A = { transitions = { { to = 'B', conditions = 'jump or dash' } } }, B = { final = true } } }";
    let outcome = fsm_lang::compile_with("host.fsm", host.as_bytes(), &mut |_| Ok(part.into()));
    let Accepted { model, warnings, .. } = outcome.unwrap_or_else(|it| panic!("{}", it.errors));
    let lengths: Vec<_> = model.layout.buffers.iter().map(|buffer| buffer.length).collect();
    assert_eq!(lengths, [2_000_000_000]);
    assert_eq!(only(&warnings).code, Code::ConflictingDeclarations);
    assert!(warnings.to_string().contains("part.fsm:1"), "{warnings}");
}
