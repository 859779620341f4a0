//! A span holds offsets into the file as it was saved.

use fsm_lang::Report;
use fsm_lang::script::Script;

use crate::{GUARD, only, reject};

/// Each way to save `text`, in the same order for any text.
fn savings(text: &str) -> Vec<Vec<u8>> {
    let each_encoding = |ending| {
        let plain = text.replace('\n', ending);
        let marked = format!("\u{FEFF}{plain}");
        let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        [utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), plain.into(), marked.into()]
    };
    ["\n", "\r\n", "\r"].into_iter().flat_map(each_encoding).collect()
}

/// Checks that, however `marked` is saved, its one error covers what stands between `⟦` and `⟧`.
#[track_caller]
fn assert_place(read: fn(Vec<u8>) -> Report, marked: &str) {
    let (before, rest) = marked.split_once('⟦').unwrap();
    let (inside, after) = rest.split_once('⟧').unwrap();
    let ends = savings(before).into_iter().zip(savings(&[before, inside].concat()));
    for (bytes, (start, end)) in savings(&[before, inside, after].concat()).into_iter().zip(ends) {
        let report = read(bytes);
        let span = only(&report).span();
        assert_eq!(span.range(), start.len()..end.len(), "{report}");
        assert_eq!(report.source_of(span).slice(span), inside);
    }
}

#[test]
fn in_a_machine() {
    for entry in [
        "⟦stackDeth⟧ = 1",
        "stackDepth = ⟦{\n}⟧",
        "initialState = ⟦'守🛡'⟧",
        "anyState = { { to = 'A', conditions = 'true and\\t\\\n ⟦helth⟧' } }",
        "anyState = { { to = 'A', conditions = [[\ntrue and -- é\n⟦helth⟧]] } }",
        "anyState = { { to = 'A', conditions = 'isIn(⟦É⟧)' } }",
    ] {
        assert_place(reject, &format!("-- 守衛 🛡 é\n\n{{ states = {{ A = {{}} }},\n{entry} }}\n"));
    }
}

#[cfg(feature = "json")]
#[test]
fn in_json() {
    let transition = r#"{"to": "é🛡", "conditions": "\u0074rue and ⟦helth⟧"}"#;
    assert_place(
        reject,
        &format!("{{\n\"states\": {{\"é🛡\": {{}}}},\n\"anyState\": [{transition}]}}"),
    );
}

#[test]
fn in_a_script() {
    let read = |bytes: Vec<u8>| Script::parse("test.script", &bytes).unwrap_err();
    assert_place(read, "# 守衛 🛡\nstart\n  ⟦updat⟧ 1\n");
}

#[test]
fn after_and_at_stray_bytes() {
    let before = b"-- \xE9 \xE2\x82 \xF0\x9F\x9B \xFF\xFF \xEF\xBF\xBD\r\n{ states = { ['caf";
    let report = reject([before, &b"\xE2\x82'] = {} } }"[..]].concat());
    assert_eq!(only(&report).span().range(), before.len()..before.len() + 2);

    let mut cut_short = savings("{ states = { A = {} } }").remove(0);
    cut_short.push(b'x');
    let report = reject(&cut_short);
    assert_eq!(report.diagnostics[0].span().range(), cut_short.len() - 1..cut_short.len());
}

#[test]
fn every_slip_reads_the_same_however_it_is_saved() {
    let shown = |bytes: &[u8]| match fsm_lang::compile("test.fsm", bytes) {
        Ok(accepted) => accepted.warnings.to_string(),
        Err(rejected) => rejected.errors.to_string(),
    };
    for (at, _) in GUARD.match_indices(['{', '}', '"', '=', ',', '.']) {
        for instead in ["", ",", "”", " a b ", "//", "\u{A0}"] {
            let text = format!("-- 守\n{}{instead}{}", &GUARD[..at], &GUARD[at + 1..]);
            let expected = shown(text.as_bytes());
            // UTF-16 with CRLF moves every offset, and so shows any that is used unconverted.
            assert_eq!(shown(&savings(&text)[4]), expected);
        }
    }
}
