//! The three forms of a file, told apart by content. All are parsed into the same data, and so
//! pass through the same validation.

#[cfg(feature = "binary")]
mod binary;
#[cfg(any(feature = "binary", feature = "json"))]
mod constants;
#[cfg(any(feature = "binary", feature = "json"))]
pub(crate) mod convert;
#[cfg(any(feature = "binary", feature = "json"))]
mod export;
#[cfg(feature = "json")]
mod json;
#[cfg(any(feature = "binary", feature = "json"))]
mod node;

use crate::data::File;
use crate::diagnostic::Sink;
use crate::{Code, FileId, Source, Span, limits, lua};

/// Like PNG's, this shows whether a transfer has changed line ends or dropped the eighth bit.
const MAGIC: &[u8; 8] = b"\x89FSMB\r\n\x1A";

pub(crate) fn parse(
    id: FileId,
    path: &str,
    bytes: &[u8],
    sink: &mut Sink,
) -> (Source, Option<File>) {
    let errors_before = sink.errors();
    // Either part is enough, so that a damaged binary is reported as one.
    if bytes.first() == MAGIC.first() || bytes.get(1..5) == MAGIC.get(1..5) {
        #[cfg(feature = "binary")]
        let file = binary::read(bytes, sink).map(|machine| constants::split_off(machine, sink));
        #[cfg(not(feature = "binary"))]
        let file =
            unsupported(id, "binary", "include the `.fsm` file, or use `Definition::load`", sink);
        return (Source::without_text(id, path), file);
    }
    let source = Source::decode(id, path, bytes, limits::INPUT, sink);
    let file = if sink.errors() > errors_before {
        None
    } else if is_json(source.text()) {
        #[cfg(feature = "json")]
        let file = json::read(&source, sink).map(|machine| constants::split_off(machine, sink));
        #[cfg(not(feature = "json"))]
        let file = unsupported(id, "JSON", "turn on the `json` feature", sink);
        file
    } else {
        lua::parse(&source, sink)
    };
    (source, file)
}

/// `{ "key":` is never valid Lua. Near misses count, so that they get one error about JSON and not
/// many about Lua: comments, other quotes, and a Markdown fence or a list around the machine.
pub(crate) fn is_json(text: &str) -> bool {
    let is_quote = |c| matches!(c, '"' | '\'') || lua::CURLY_QUOTES.contains(&c);
    let text = skip_comments(text);
    let fenced = text.strip_prefix("```").and_then(|rest| rest.split_once('\n'));
    let text = fenced.map_or(text, |(_, inside)| skip_comments(inside));
    let object = text.strip_prefix('[').map_or(text, skip_comments).strip_prefix('{');
    let key = object.and_then(|rest| skip_comments(rest).strip_prefix(is_quote));
    key.and_then(|key| key.split_once(is_quote))
        .is_some_and(|(_, rest)| skip_comments(rest).starts_with(':'))
}

fn skip_comments(mut text: &str) -> &str {
    while let Some(rest) = after_comment(text.trim_start()) {
        text = rest;
    }
    text.trim_start()
}

/// What follows the comment that `text` starts with, in any style that people try.
fn after_comment(text: &str) -> Option<&str> {
    let (opening, closing) = match text.strip_prefix("--").and_then(lua::long_bracket) {
        Some(level) => ("--", format!("]{}]", "=".repeat(level))),
        None if text.starts_with("/*") => ("/*", "*/".into()),
        None => (["//", "--", "#"].into_iter().find(|mark| text.starts_with(mark))?, "\n".into()),
    };
    Some(text[opening.len()..].split_once(&closing).map_or("", |(_, rest)| rest))
}

#[cfg_attr(all(feature = "binary", feature = "json"), expect(dead_code))]
fn unsupported(id: FileId, form: &str, help: &str, sink: &mut Sink) -> Option<File> {
    sink.error(
        Code::Encoding,
        Span::new(id, 0, 0),
        format!("this file is {form}, which this build cannot read"),
        help,
    );
    None
}
