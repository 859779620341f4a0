//! Scripts, as people save and type them.

use fsm_lang::Report;
use fsm_lang::script::{Command, Script, Step};

use crate::assert_marked_error;

fn reject(text: String) -> Report {
    Script::parse("test.script", &text.into_bytes()).expect_err("the script has an error")
}

#[test]
fn every_spelling_gives_the_same_update() {
    let utf16 = "\u{FEFF}update 0.5 20\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let texts: [&[u8]; 6] = [
        b"\xEF\xBB\xBFupdate 0.5 20",
        b"# caf\xE9\r\r\tupdate\t.5\t0x14\r",
        b"UPDATE 5e-001 2e1 # twenty",
        b"Update 0.5 20.0 -- twenty",
        b"update '0.5' \"20\"\n\n",
        &utf16.collect::<Vec<_>>(),
    ];
    for text in texts {
        let lines = Script::parse("test.script", text).unwrap().lines;
        assert!(
            matches!(&lines[..], [line] if matches!(line.command, Command::Update(Step::Seconds(0.5), 20)))
        );
    }
}

#[test]
fn a_condition_may_touch_its_keyword() {
    let text = b"assert(a) or b\nupdate 1/4 3 until(c)\nupdate 1/4 3 While(d) # on";
    let script = Script::parse("test.script", text).unwrap();
    let commands: Vec<_> = script.lines.iter().map(|line| &line.command).collect();
    let [
        Command::Assert(first),
        Command::UpdateUntil(Step::Seconds(0.25), 3, second),
        Command::UpdateWhile(Step::Seconds(0.25), 3, third),
    ] = commands[..]
    else {
        panic!("{commands:?}")
    };
    let written = [first, second, third].map(|it| script.source.slice(it.span(&script.source)));
    assert_eq!(written, ["(a) or b", "(c)", "(d)"]);
}

#[test]
fn one_slip_gives_one_error() {
    for (text, name, words) in [
        ("^# later\n", "empty-file", "no command"),
        ("^updat 1", "bad-command", "did you mean `update`?"),
        ("update ^0,5", "decimal-comma", "write `0.5`"),
        ("update ^1s", "bad-number", "no unit"),
        ("update 1 ^-2", "bad-number", "whole number"),
        ("update 1 ^1,000", "bad-number", "digits only"),
        ("update 1 ^/ 60", "bad-number", "`1/60`"),
        ("update ^1/ 60", "bad-number", "`1/60`"),
        ("update ^1/60/2", "bad-number", "`1/60`"),
        ("update ^1/60 until(alive)", "bad-command", "expected a count"),
        ("seed ^18446744073709551616", "bad-number", "0 to 18446744073709551615"),
        ("^update", "bad-command", "time step"),
        ("set health ^= 3", "bad-command", "set NAME VALUE"),
        ("goto Run ^Away", "bad-command", "double quotes"),
        ("goto ^\"Run Away", "unclosed", "never closed"),
        ("goto ^“Run Away”", "curly-quotes", "write `\"`"),
        ("pop ^// back", "foreign-comment", "write `#`"),
        ("send hit ^damage 3", "bad-command", "damage=3"),
        ("on enter ^Idle pop", "bad-command", "expected `:`"),
    ] {
        assert_marked_error(reject, text, name, words);
    }
}

#[test]
fn every_bad_line_is_reported() {
    assert_eq!(reject("updat 1\npop\nset x\n".into()).diagnostics.len(), 2);
}
