//! Text as every format shows it.

use unicode_width::UnicodeWidthStr;

/// Labels wrap at this many columns, so that a long condition does not push states apart.
const LINE_COLUMNS: usize = 34;
/// A label stops after this many lines. An SVG's tooltip has the rest.
const MOST_LINES: usize = 12;

/// Breaks `text` between clauses, or else between words. A word longer than a line stays whole.
fn wrap(text: &str) -> Vec<String> {
    let words: Vec<_> = text.split(' ').collect();
    let mut lines: Vec<String> = Vec::new();
    for clause in words.chunk_by(|_, next| !matches!(*next, "and" | "or" | "/" | "→")) {
        let whole = clause.join(" ");
        let unbroken = [&*whole];
        for piece in if whole.width() <= LINE_COLUMNS { &unbroken } else { clause } {
            match lines.last_mut() {
                Some(line) if line.width() + 1 + piece.width() <= LINE_COLUMNS => {
                    line.push(' ');
                    line.push_str(piece);
                }
                _ => lines.push((*piece).into()),
            }
        }
    }
    lines
}

/// The lines of a label that lists `entries`, any one of which is enough.
pub(super) fn alternatives(entries: &[String]) -> Vec<String> {
    let bullet = if entries.len() > 1 { "• " } else { "" };
    let lines = entries.iter().flat_map(|entry| wrap(&format!("{bullet}{entry}")));
    let mut lines: Vec<_> = lines.take(MOST_LINES + 1).collect();
    if let Some(excess) = lines.get_mut(MOST_LINES) {
        *excess = "…".into();
    }
    lines
}

/// `text` as the content of an XML element or attribute.
pub(super) fn xml(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\n' => escaped.push('\n'),
            other => escaped.push(printable(other)),
        }
    }
    escaped
}

/// Replaces what XML cannot hold even as an entity. All three formats end up as XML.
pub(super) fn printable(character: char) -> char {
    let forbidden = character.is_control() || matches!(character, '\u{fffe}' | '\u{ffff}');
    if forbidden { char::REPLACEMENT_CHARACTER } else { character }
}
