//! One slip gives one error, at the right place, with the right fix.

use crate::{GUARD, assert_marked_error, edited, only, reject};

/// Each case is the text to replace, the slip with `^` where the error belongs, and words of it.
#[track_caller]
fn check(name: &str, cases: &[[&str; 3]]) {
    for [old, new, words] in cases {
        assert_marked_error(reject, &edited(old, new), name, words);
    }
}

#[test]
#[rustfmt::skip]
fn punctuation() {
    check("missing-comma", &[
        [r#""Attack", cond"#, r#"^"Attack" cond"#, "add a `,`"],
        [r#""bool","#, r#"^"bool""#, "add a `,`"],
    ]);
    check("unclosed", &[
        [r#""Attack", cond"#, r#"^"Attack, cond"#, "never closed"],
        [r#""Attack", cond"#, r#"^"Attack', cond"#, "never closed"],
        [r#""Attack", cond"#, r#"Attack^", cond"#, "never opened"],
        [r#""==""#, r#"==^""#, "never opened"],
        [r#"{ to = "Chase", conditions = "distance > 1.4" }"#, r#"^{ to = "Chase""#, "add a `}`"],
        ["return {", "^--[[ return {", "`]]`"],
        ["1.1", "^(1.1", "add a `)`"],
        ["distance > 1.4", "^isIn(Flee", "add a `)`"],
    ]);
    check("syntax", &[
        ["Flee = {},", "Flee = {} ^},", "one too many"],
        [r#"{ { "wasHit" } } }"#, r#"{ "wasHit" } } ^}"#, "one too many"],
        ["Patrol = { transitions", "Patrol = ^transitions", "add the `{`"],
        ["Flee = {},", "Flee = {},^,,", "remove it"],
        [r#"to = "Attack""#, r#"to^: "Attack""#, "key = value"],
        ["Flee = {}", "Flee = { transitions = ^[ {} ] }", "braces, not brackets"],
        ["local attack", "^attack", "`local name = value`"],
        ["return", "^retrun", "did you mean `return`?"],
    ]);
}

#[test]
#[rustfmt::skip]
fn other_keyboards_and_word_processors() {
    check("decimal-comma", &[
        ["1.1", "^1,1", "write `1.1`"],
        ["20", "^20,5", "write `20.5`"],
        ["1.4", "^1,4", "write `1.4`"],
        ["2.0", "^2,0", "write `2.0`"],
    ]);
    check("curly-quotes", &[
        [r#""Patrol""#, "^“Patrol”", "straight"],
        [r#""Patrol""#, "^„Patrol“", "straight"],
        [r#""Patrol""#, "^«Patrol»", "straight"],
        [r#""Patrol""#, "\"Patrol^”", "straight"],
    ]);
    check("syntax", &[
        [r#""Patrol","#, r#""Patrol"^，"#, "write a plain `,`"],
        ["20", "^−20", "write a plain `-`"],
        ["    states", "^\u{A0}\u{A0}states", "U+00A0"],
        ["return", "^\u{1b}[1;32mreturn", "colour code"],
        ["return", "^\u{FEFF}return", "U+FEFF"],
        ["> 1.4", ">^\u{A0}1.4", "U+00A0"],
    ]);
}

#[test]
#[rustfmt::skip]
fn habits_from_other_languages() {
    check("foreign-comment", &[
        ["return", "^// a guard\nreturn", "write `--`"],
        ["return", "^# a guard\nreturn", "write `--`"],
        ["return", "^/* a\nguard */ return", "write `--`"],
        ["2.0", "7 ^// seconds", "write `--`"],
    ]);
    check("not-data", &[
        ["return", "local ^function f() return 1 end return", "functions"],
        ["return", "^for i = 1, 3 do local x = i end return", "loops"],
        ["1.1", "^require('range')", "calls"],
        ["2.0", "^math.huge", "lookups"],
        ["distance > 1.4", "^sqrt(distance) > 1", "the functions are"],
        ["distance > 1.4", "^is_in(Flee)", "did you mean `isIn`?"],
    ]);
    check("unknown-key", &[
        [r#"to = "Attack""#, r#"^target = "Attack""#, "did you mean `to`?"],
        ["parameters", "^variables", "did you mean `parameters`?"],
        ["messages", "^events", "did you mean `messages`?"],
    ]);
}

#[test]
#[rustfmt::skip]
fn keys() {
    check("duplicate", &[
        ["on = \"halt\"", "on = \"halt\", ^ON = \"hit\"", "`on` is given twice"],
        ["Flee = {}", "Flee = {}, ^Flee = {}", "`Flee` is given twice"],
        ["return", "local ^attackRange = 2 return", "given twice"],
    ]);
    check("unknown-key", &[
        ["    states", "    ^stats", "did you mean `states`?"],
        ["parameters", "^inputs", "expected one of"],
        ["Flee = {}", "Flee = { ^Hide = {} }", "states = { Hide = ... }"],
    ]);
    check("syntax", &[
        ["Flee = {}", "Flee = {}, ^Run Away = {}", r#"write `["Run Away"]`"#],
        ["Flee = {}", "Flee = {}, ^run-away = {}", r#"write `["run-away"]`"#],
        ["Flee = {}", "Flee = {}, ^1Up = {}", r#"write `["1Up"]`"#],
        ["Flee = {}", "Flee = {}, ^Prêt = {}", r#"write `["Prêt"]`"#],
        ["Flee = {}", "Flee = {}, ^end = {}", r#"write `["end"]`"#],
        ["Flee = {}", "^\"Flee\" = {}", "needs brackets"],
    ]);
    check("wrong-value", &[
        ["Flee = {}", "^\"Flee\"", "not a list"],
        ["Flee = {}", "^{ name = \"Flee\" }", "not a list"],
        ["canSee = \"bool\"", "^\"canSee\"", "not a list"],
        ["Flee = {}", "Flee = { transitions = { ^to = \"Chase\" } }", "takes a list"],
    ]);
    check("misplaced-key", &[
        ["Flee = {}", "Flee = { ^parallel = true }", "without children"],
        ["on = \"halt\"", "on = \"halt\", ^heldFor = 1", "cannot go with `on`"],
        ["on = \"halt\"", "^pop = true", "cannot go with `to`"],
        ["on = \"halt\"", "^reenter = true", "only for `anyState`"],
        ["on = \"halt\"", "^history = \"deep\"", "with children"],
    ]);
}

#[test]
#[rustfmt::skip]
fn numbers() {
    check("bad-number", &[
        ["2.0", "^2s", "no unit"],
        ["2.0", "^-2", "negative"],
        ["2.0", "^1e999", "finite"],
        ["2.0", "^1 / 0", "finite"],
        ["100", "^1e39", "does not fit"],
        ["canSee =", "n = { type = 'int', default = ^2147483648 }, canSee =", "does not fit"],
        ["return {", "return { stackDepth = ^0,", "from 1 up"],
    ]);
}

#[test]
#[rustfmt::skip]
fn conditions() {
    let written = "\"distance > 1.4\"";
    check("bad-condition", &[
        ["> 1.4", "^= 1.4", "write `==`"],
        ["\"==\"", "^\"=\"", "write `==`"],
        ["> 1.4", "^=> 1.4", "write `>=`"],
        ["> 1.4", "^> = 1.4", "remove the space"],
        ["1.4", "1.4 ^AND canSee", "lower case"],
        ["distance > 1.4", "^NOT canSee", "lower case"],
        ["distance > 1.4", "1 < distance ^< 2", "a < b and b < c"],
        ["distance > 1.4", "distance ^^ 2 > 1", "multiply"],
        ["distance > 1.4", "isIn(^Run Away)", "isIn('Run Away')"],
        [written, r#"^{ "distance", ">", 1.4 }"#, "outer braces"],
        [written, r#"^{ "distance", "=>", 1.4 }"#, "outer braces"],
    ]);
    check("syntax", &[
        [written, "^distance > 1.4", "needs quotes"],
        ["distance > 1.4", r#"isIn(^"Flee")"#, "isIn('Flee')"],
    ]);
    check("type-mismatch", &[
        ["true", "^1", "write `true` or `false`"],
        ["distance > 1.4", "^distance", "compare it"],
        ["distance > 1.4", "canSee ^< true", "no order"],
    ]);
    check("unknown-name", &[
        ["distance > 1.4", r"canSee\x20and\u{20}^distanse > 1", "did you mean `distance`?"],
        ["distance > 1.4", "canSee == ^True", "did you mean `true`?"],
        ["distance > 1.4", "^halt", "on = \"halt\""],
        ["distance > 1.4", "^Flee", "isIn(Flee)"],
        ["hit.damage", "^damage", "write `hit.damage`"],
        [written, r#"{ { ^"distance > 1.4" } }"#, "remove the braces"],
        ["on = \"halt\"", "on = ^\"wasHit\"", "`conditions`"],
        ["\"Patrol\"", "^\"patrol\"", "did you mean `Patrol`?"],
        ["\"halt\", hit", "^halt, hit", "write `\"halt\"`"],
    ]);
}

#[test]
fn any_missing_mark_gives_one_error_nearby() {
    for (at, mark) in GUARD.match_indices(['{', '}', '"', '=']) {
        let (before, after) = (&GUARD[..at], &GUARD[at + 1..]);
        // A `}` that stands alone is forgotten along with its comma.
        let is_alone = mark == "}" && before.trim_end_matches(' ').ends_with(['\n', '{']);
        let report = reject(
            [before, after.strip_prefix(',').filter(|_| is_alone).unwrap_or(after)].concat(),
        );
        let [found, wanted] =
            [only(&report).span().start(), at].map(|at| report.source.position(at).line);
        // A missing `}` is shown where it opened, and a missing `{` where it closes.
        let is_near = match mark {
            "}" => found <= wanted,
            "{" => (wanted..=wanted + 3).contains(&found),
            _ => found == wanted,
        };
        assert!(is_near, "`{mark}` is missing from line {wanted}:\n{report}");
    }
}

#[test]
fn one_run_finds_errors_of_every_phase() {
    let text = edited("1.1", "1,1")
        .replace("\"bool\",", "\"bool\"")
        .replace("minimumTimeInState", "minimumTimeInStat")
        .replace("> 1.4", "= 1.4")
        .replace("to = \"Attack\"", "to = \"Atack\"");
    let names: Vec<_> = reject(text).diagnostics.iter().map(|each| each.code.name()).collect();
    let expected =
        ["decimal-comma", "missing-comma", "unknown-name", "unknown-key", "bad-condition"];
    assert_eq!(names, expected);
}

#[test]
fn a_declaration_that_was_not_read_excuses_only_its_own_names() {
    let report = reject(edited("Flee = {}", "\"Flee\"").replace("\"Attack\"", "\"Atack\""));
    let names: Vec<_> = report.diagnostics.iter().map(|each| each.code.name()).collect();
    assert_eq!(names, ["unknown-name", "wrong-value"]);
}

#[test]
fn files_with_no_machine_are_called_empty() {
    for text in ["", "\n\n", "\u{FEFF}", "-- later\n", "local range = 1"] {
        assert_eq!(only(&reject(text)).code.name(), "empty-file");
    }
}

#[test]
fn columns_count_characters_after_tabs_and_other_scripts() {
    let report =
        reject("{ states = {\r\n\t[\"換彈匣\"] = { transitions = { { to = \"é\" } } } } }");
    assert!(report.to_string().contains("test.fsm:2:37"), "{report}");
}
