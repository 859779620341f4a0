//! `promises`, `internal` and `range`.

use fsm_model::{Bounds, Value};

use crate::{accept, reject};

fn machine(keys: &str) -> String {
    format!("local most = 3 return {{ states = {{ A = {{}}, ['B c'] = {{}} }}, {keys} }}")
}

#[test]
fn promises_change_nothing_in_the_model() {
    let promised = accept(machine(
        "promises = { ['It ends.'] = { returnsTo = 'isIn(A)', unless = 'most > 2' } }",
    ));
    assert_eq!(promised.promises[0].name, "It ends.");
    assert_eq!(promised.model, accept(machine("")).model);
}

#[test]
fn a_script_gets_the_wording_with_no_constant_in_it() {
    for (written, said) in [
        ("n>1 -- why\\n or !isIn(A)", "n>1 or !isIn(A)"),
        ("n > most and isIn('B c') or e == 'x y'", "n > 3 and isIn(\"B c\") or e == \"x y\""),
    ] {
        let parameters = "parameters = { n = 'int', e = { type = 'enum', values = { 'x y' } } }";
        let accepted = accept(machine(&format!(
            "{parameters}, promises = {{ p = {{ never = \"{written}\" }} }}"
        )));
        assert_eq!(accepted.promises[0].pledge.claims().next().unwrap().text, said);
    }
}

#[test]
fn a_range_has_the_type_of_its_parameter() {
    let model =
        accept(machine("parameters = { n = { type = 'int', range = { -1, most } } }")).model;
    assert_eq!(
        model.parameters[0].range,
        Some(Bounds { low: Value::Int(-1), high: Value::Int(3) })
    );
}

#[test]
fn each_mistake_is_named_at_its_place() {
    for (keys, place, message) in [
        ("promises = { p = { never = 'true' }, p = { never = 'true' } }", "p", "given twice"),
        ("promises = { p = {} }", "{}", "this promises nothing"),
        ("promises = { { never = 'true' } }", "{ never = 'true' }", "expected `name = { ... }`"),
        (
            "promises = { p = { never = 'true', reaches = 'true' } }",
            "reaches",
            "cannot go with `never`",
        ),
        (
            "promises = { p = { never = 'true', unless = 'true' } }",
            "unless",
            "only for `returnsTo`",
        ),
        ("promises = { p = { never = { 'true' } } }", "{ 'true' }", "expected an expression"),
        ("promises = { p = { reaches = 'isIn(D)' } }", "D", "unknown state `D`"),
        ("promises = { p = { reaches = 'entered(A) > 1' } }", "entered(A)", "only for scripts"),
        ("parameters = { b = { type = 'bool', range = { 0, 1 } } }", "range", "only for a float"),
        (
            "parameters = { x = { type = 'float', range = { 2, 1 } } }",
            "{ 2, 1 }",
            "ends before it starts",
        ),
        ("parameters = { x = { type = 'float', range = { 1 } } }", "{ 1 }", "two numbers"),
        ("parameters = { n = { type = 'int', range = { 0, 1.5 } } }", "1.5", "not a whole number"),
        ("settings = { s = { type = 'int', internal = true } }", "internal", "not for a setting"),
        ("settings = { s = { type = 'int', range = { 0, 1 } } }", "range", "not for a setting"),
    ] {
        let report = reject(machine(keys));
        let [only] = &report.diagnostics[..] else { panic!("{report}") };
        assert_eq!(report.source.slice(only.span()), place, "{report}");
        assert!(only.message.contains(message), "{report}");
    }
}

#[test]
fn an_internal_parameter_that_nothing_sets_gets_a_warning() {
    let warnings = |keys: &str| {
        let parameters = "parameters = { n = { type = 'int', internal = true } }";
        accept(format!("{{ {parameters}, {keys} states = {{ A = {{}} }}, promises = {{ p = {{ never = 'n > 1' }} }} }}")).warnings
    };
    assert!(warnings("").to_string().contains("`n` is internal, but nothing in the file sets it"));
    assert!(warnings("variants = { Big = { n = 2 } },").is_empty());
    assert!(warnings("reactions = { { set = { n = 1 } } },").is_empty());
}
