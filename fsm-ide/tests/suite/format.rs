//! The style, by example.

use fsm_ide::{format_file, format_text};

use crate::project::{HOST, PART};

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(format_text("a.fsm", text).unwrap(), expected);
    assert_eq!(format_text("a.fsm", expected).unwrap(), expected, "the second pass");
}

#[test]
fn a_file_in_the_style_is_left_as_it_is() {
    check(HOST, HOST);
    check(PART, PART);
}

#[test]
fn spaces_quotes_and_separators_have_one_form() {
    check(
        "local a<const> =- -1*( 2+3 ) ;local t={1,2,x={y=a//2}}\n\n\n\nreturn{['b c']=t [1]..'\"';d=t . x.y,[ [[e]] ]={\n},}",
        "local a <const> = - -1 * (2 + 3)\nlocal t = { 1, 2, x = { y = a // 2 } }\n\nreturn { [\"b c\"] = t[1] .. '\"', d = t.x.y, [ [[e]] ] = {} }\n",
    );
}

#[test]
fn the_author_s_line_breaks_between_entries_are_kept() {
    check(
        "return {\n\n\ta = 1, b = 2,\n\n\n  c = { d = {\n{ e = 1,\n f = 2 } } }\n,g =\n3 }",
        "return {\n    a = 1, b = 2,\n\n    c = { d = {\n        {\n            e = 1,\n            f = 2,\n        },\n    } },\n    g = 3,\n}\n",
    );
}

#[test]
fn a_long_line_is_broken_from_the_outside_in() {
    let rule = r#"{ to = "B", conditions = "distance < 5 and health > 20" }"#;
    check(
        &format!(
            "return {{ states = {{ A = {{ transitions = {{ {rule}, {rule} }} }}, B = {{}} }} }}"
        ),
        &format!(
            "return {{\n    states = {{\n        A = {{ transitions = {{\n            {rule},\n            {rule},\n        }} }},\n        B = {{}},\n    }},\n}}\n"
        ),
    );
}

#[test]
fn comments_stay_by_what_they_are_about() {
    check(
        "#!/usr/bin/lua\n-- top  \n\nreturn { -- open\n-- above\na = 1 -- beside\n, --[[ before ]] b = -- inside\n2, c = { --[[ only ]] }\n\n-- last\n} -- end",
        "#!/usr/bin/lua\n-- top\n\nreturn { -- open\n    -- above\n    a = 1, -- beside\n    --[[ before ]]\n    b = -- inside\n        2,\n    c = { --[[ only ]]\n    },\n\n    -- last\n} -- end\n",
    );
}

#[test]
fn a_file_keeps_its_encoding_its_mark_and_its_line_ends() {
    let (messy, tidy) = (
        "return{ -- é\u{FFFD}𝒜\r\na=[[x\r\ny]]}",
        "return { -- é\u{FFFD}𝒜\r\n    a = [[x\r\ny]],\r\n}\r\n",
    );
    let encodings: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
        |text| text.split('é').map(str::as_bytes).collect::<Vec<_>>().join(&0xE9),
    ];
    for encode in encodings {
        assert_eq!(format_file("a.fsm", &encode(messy)).unwrap(), encode(tidy));
    }
}

#[test]
fn a_syntax_error_or_json_is_refused_and_a_wrong_name_is_not() {
    for (text, cause) in [
        ("return { a = 1 b = 2 }", "missing comma"),
        ("return {", "never closed"),
        (r#"{ "states": {} }"#, "JSON"),
    ] {
        let error = format_text("a.fsm", text).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    check("return{stats={}}", "return { stats = {} }\n");
}

#[test]
fn a_string_that_is_joined_over_several_lines_stays_on_them() {
    check(
        "return { a = { b = 'x' ..\n'y'\n\n.. 1, c = 1 +\n2 } }",
        "return { a = {\n    b = \"x\" ..\n        \"y\"\n        .. 1,\n    c = 1 + 2,\n} }\n",
    );
}
