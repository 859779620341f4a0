//! Constants, lists and `nil` mean what they do in Lua 5.4.

use crate::{GUARD, accept, assert_marked_error, edited, only, reject};

const LOCALS: &str = "local two = 2 local word = 'ab'
    local T = { 10, 20, wait = 2, ['odd key'] = 7, none = nil, inner = { [2] = 'b', [1] = 'a' } }";

fn with_value(expression: &str) -> String {
    format!("{LOCALS} return {{ states = {{ A = {{}} }}, name = '' .. ({expression}) }}")
}

/// The name shows the value as `..` writes it. It cannot hold a `.`, and the error quotes it.
#[track_caller]
fn assert_values(cases: &[(&str, &str)]) {
    for (expression, value) in cases {
        if value.contains('.') {
            let message = format!("the name `{value}` holds `.`");
            assert_eq!(only(&reject(with_value(expression))).message, message, "{expression}");
        } else {
            assert_eq!(accept(with_value(expression)).model.name(), *value, "{expression}");
        }
    }
}

#[test]
fn each_one_line_machine_is_its_plain_twin() {
    let twins = [
        ("", ""),
        ("", "minimumTimeInState = 3"),
        ("", "minimumTimeInState = 3"),
        ("x = 'int'", "conditions = 'x < 1 and x > -5'"),
        ("", "minimumTimeInState = 2"),
        ("", ""),
        ("x = 'int'", "conditions = 'x < 1'"),
    ];
    let lines: Vec<_> = include_str!("one_liners.txt").lines().collect();
    assert_eq!(lines.len(), twins.len());
    for (line, (parameters, keys)) in lines.into_iter().zip(twins) {
        let states = format!("A = {{ transitions = {{ {{ to = 'B', {keys} }} }} }}, B = {{}}");
        let twin = format!("{{ parameters = {{ {parameters} }}, states = {{ {states} }} }}");
        assert!(accept(line).model == accept(twin).model, "{line}");
    }
}

#[test]
#[rustfmt::skip]
fn arithmetic() {
    assert_values(&[
        ("7 // 2", "3"), ("-7 // 2", "-4"), ("7 // -two", "-4"), ("7.5 // (1 + 1)", "3.0"),
        ("7 % 3", "1"), ("-7 % 3", "2"), ("7 % -3", "-2"), ("-6 % 3", "0"), ("-5.5 % 2", "0.5"),
        ("2 ^ 3 % 5", "3.0"), ("2 ^ 3 ^ 2", "512.0"), ("-2 ^ 2", "-4.0"), ("2 ^ -1 * 4", "2.0"),
        ("1 + 2 * 3 - 4 - 5", "-2"), ("10 / 2", "5.0"), ("1 + 2 .. 3 * 4", "312"),
        ("9007199254740993 - 9007199254740992", "1"),
        ("0x7FFFFFFFFFFFFFFF + 1", "-9223372036854775808"),
        ("0x8000000000000000 // -1", "-9223372036854775808"),
    ]);
}

#[test]
#[rustfmt::skip]
fn numbers_and_their_text() {
    assert_values(&[
        ("0xFFFFFFFFFFFFFFFF", "-1"), ("0x10000000000000014", "20"), ("0xe+1", "15"),
        ("0xA.8", "10.5"), ("0x.8p1", "1.0"), ("0x1P-2", "0.25"),
        ("0.1 + 0.2", "0.3"), ("1 / 3", "0.33333333333333"), ("1e13", "10000000000000.0"),
        ("1e14", "1e+14"), ("0.0001", "0.0001"), ("1.5e-5", "1.5e-05"),
        ("9223372036854775808", "9.2233720368548e+18"),
        ("word..'-'..two", "ab-2"), (r#""isIn(" .. word .. ")""#, "isIn(ab)"),
    ]);
}

#[test]
#[rustfmt::skip]
fn fields() {
    assert_values(&[
        ("T.wait", "2"), ("T[two]", "20"), ("T[4 / 2]", "20"), ("T['odd key'] // T.wait", "3"),
        ("T.inner[1] .. T['inner'][2]", "ab"), ("-T.wait ^ 2", "-4.0"),
    ]);
}

#[test]
fn other_spellings_of_the_guard() {
    let chase = r#"{ to = "Chase", conditions = { { "canSee", "==", true } } },"#;
    let hit = r#"{ to = "Chase", conditions = { { "wasHit" } } },"#;
    for text in [
        format!("#!/usr/bin/env lua\n{GUARD}"),
        edited(chase, "").replace(hit, &format!("[2] = {hit} [1] = {chase}")),
        edited(chase, "").replace(hit, &format!("[2] = {hit} {chase} [3] = nil")),
        edited(r#"{ "health", "<", 20 }"#, r#"{ [3] = 20, "health", "<" }"#),
        edited(hit, &format!("{hit} nil")),
        edited("Flee = {}", "Flee = { parallel = nil }, Hide = nil"),
        format!("local off = nil {}", edited("on = \"halt\"", "heldFor = off, on = 'halt'")),
        format!("{LOCALS} {}", edited("2.0", "T.wait, action = T.none")),
    ] {
        assert!(accept(&text).model == accept(GUARD).model, "{text}");
    }
}

#[test]
fn a_condition_may_hold_comments() {
    let condition = |text| accept(edited("distance > 1.4", text)).model.rules[5].clone();
    let plain = condition("distance > 1 and canSee");
    assert_eq!(condition(r"distance > 1 -- far\n and canSee -- or wasHit"), plain);
    assert_eq!(condition("--[[ a ]] distance > 1 --[=[ ]] ]=] and canSee"), plain);
}

#[test]
#[rustfmt::skip]
fn mistakes_are_one_error_at_their_place() {
    for (statement, name, words) in [
        ("local a <const ^= 1", "syntax", "expected `>`"),
        ("local a = ^1 // 0", "bad-number", "division by zero"),
        ("local a = ^1 % 0", "bad-number", "division by zero"),
        ("local a = ^0x", "bad-number", "not a number"),
        ("local a = 1 + ^T.none", "type-mismatch", "arithmetic on `nil`"),
        ("local a = word .. ^true", "type-mismatch", "cannot join a boolean"),
        ("local a = T.^wiat", "unknown-name", "did you mean `wait`?"),
        ("local a = T[^3]", "unknown-name", "its list has 2"),
        ("local tuning = {} local a = ^tunning.x", "unknown-name", "did you mean `tuning`?"),
        ("local a = two.^x", "type-mismatch", "a number has no fields"),
        ("local a = T.^wait(1)", "not-data", "calls"),
        ("local a = ^null", "unknown-name", "write `nil`"),
        ("local a = { 'x', [^1] = 'y' }", "duplicate", "entry 1"),
        ("local a = { x = 1, ^x = nil }", "duplicate", "`x` is given twice"),
        ("local a = { 'x', [^3] = 'y' }", "wrong-value", "no entry 2"),
        ("local a = { [^0] = 'x' }", "wrong-value", "from 1"),
        ("local a = { 'x', nil, ^'y' }", "wrong-value", "no entry 2"),
        ("local a = 7 ^// 2 seconds\n", "foreign-comment", "write `--`"),
        ("local a = 7 ^// two guards\n", "foreign-comment", "write `--`"),
        ("local a = 7 ^// (metres)\n", "foreign-comment", "write `--`"),
        ("local a = word; ^// 2\n", "foreign-comment", "write `--`"),
        ("^#!/usr/bin/env lua\n", "foreign-comment", "write `--`"),
    ] {
        assert_marked_error(reject, &format!("{LOCALS}\n{statement} {GUARD}"), name, words);
    }
    assert_marked_error(reject, &edited("> 1.4", "> 1.4 ^--[[ far"), "unclosed", "comment");
}
