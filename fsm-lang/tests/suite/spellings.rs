//! Ways to save and type a file that change nothing.

use crate::{GUARD, accept, edited, only, reject};

#[track_caller]
fn assert_same(text: impl AsRef<[u8]>) {
    let accepted = accept(&text);
    assert!(accepted.warnings.is_empty(), "{}", accepted.warnings);
    assert!(accepted.model == accept(GUARD).model, "{}", String::from_utf8_lossy(text.as_ref()));
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn encodings_and_line_ends() {
    for ending in ["\n", "\r\n", "\r"] {
        let text = format!("-- 守衛 🛡\n{GUARD}").replace('\n', ending);
        let marked = format!("\u{FEFF}{text}");
        assert_same(text.trim_end());
        assert_same(&marked);
        assert_same(utf16(&marked, u16::to_le_bytes));
        assert_same(utf16(&marked, u16::to_be_bytes));
    }
}

#[test]
fn stray_bytes_are_an_error_only_outside_comments() {
    assert_same([b"-- caf\xE9\n--[[ \xFF\xFE ]]", GUARD.as_bytes()].concat());
    let latin = b"{ states = { ['caf\xE9'] = {} } }".to_vec();
    for bytes in [latin, utf16(GUARD, u16::to_le_bytes)] {
        assert_eq!(only(&reject(bytes)).code.name(), "encoding");
    }
}

#[test]
fn layout() {
    assert_same(GUARD.replace("    ", "\t"));
    assert_same(GUARD.replace('\n', " "));
    assert_same(GUARD.replace('\n', " -- a \"comment\" }\n"));
    assert_same(GUARD.replace(" = ", " --[==[ ]] \n ]==] = "));
    assert_same(GUARD.replace(',', ";"));
    assert_same(GUARD.replace('"', "'"));
    assert_same(edited("return ", ""));
    assert_same(format!("{GUARD};"));
}

#[test]
fn numbers_and_constants() {
    for twenty in
        ["20.0", "2e1", "2E+1", ".2e2", "20.", "0x14", "200e-001", "(3 + 7) * 4 / 2", "- -20"]
    {
        assert_same(edited("20", twenty));
    }
    assert_same(edited("= 1.1", "<const> = 1.1;"));
    let constants = "local low = 10 local hurt = { 'health', '<', 2 * low } local flee = 'Flee'";
    let text =
        edited(r#""Flee", conditions = { { "health", "<", 20 } }"#, "flee, conditions = { hurt }");
    assert_same(format!("{constants} {text}"));
}

#[test]
fn strings() {
    for name in [r#""\80\x61t\u{72}ol""#, "[[Patrol]]", "[=[\nPatrol]=]", "'Pat\\z\n   rol'"] {
        assert_same(edited("\"Patrol\"", name));
    }
}

#[test]
fn keys_and_keywords_in_any_case() {
    for key in ["initial_state", "InitialState", "INITIAL_STATE", "['initialstate']"] {
        assert_same(edited("initialState", key));
    }
    assert_same(GUARD.replace("\"float\"", "\"Float\"").replace("\"trigger\"", "\"TRIGGER\""));
    let history = |kind| {
        let list = format!("transitions = {{ {{ to = 'A', history = '{kind}' }} }}");
        accept(format!("{{ states = {{ A = {{ states = {{ B = {{}} }}, {list} }} }} }}")).model
    };
    assert!(history("Deep") == history("deep") && history("deep") != history("SHALLOW"));
}

#[test]
fn c_operators_mean_what_lua_ones_do() {
    let condition =
        |text| accept(edited("distance > 1.4", text)).model.rules[5].condition().clone();
    let lua = condition("not canSee and health ~= 1 or not distance < 2");
    assert_eq!(condition("!canSee && health != 1 || !(distance < 2)"), lua);
    assert_eq!(condition("!!!canSee && !!(health != 1) || !(distance < 2)"), lua);
    assert_ne!(condition("!canSee && (health != 1 || !(distance < 2))"), lua);
}
