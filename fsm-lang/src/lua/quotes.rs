//! Which quote is at fault when they do not pair up.

use super::CURLY_QUOTES;
use super::lexer::{Lexer, TokenKind};
use crate::{Code, Diagnostic, Span};

/// The rest of a line is read again after a curly quote, which on a huge line would be slow.
const LONGEST_REREAD: usize = 10_000;

impl<'a> Lexer<'a> {
    pub(super) fn curly_quote(&mut self, span: Span) {
        let help = "use straight quotes, `\"`; a word processor changes them as you type";
        self.sink.error(Code::CurlyQuotes, span, "a string cannot have curly quotes", help);
    }

    /// Called at the end of the line on which the string from `opening` should have ended.
    pub(super) fn unclosed_string(&mut self, opening: Span) -> TokenKind<'a> {
        let first_quote = self.source.text_range(opening);
        let inside = &self.source.text()[first_quote.end..self.offset];
        let is_plain = first_quote.len() == 1;
        if let Some((at, quote)) = inside.match_indices(CURLY_QUOTES).next().filter(|_| is_plain) {
            let start = first_quote.end + at;
            self.curly_quote(self.source.span(start..start + quote.len()));
            if inside.len() < LONGEST_REREAD {
                self.offset = start + quote.len();
            } else {
                self.lost_track = true;
            }
            return TokenKind::Invalid;
        }
        // After a missing quote, strings and the text between them change places.
        let line = self.line_around(opening);
        let line_start = self.source.text_range(line).start;
        let (at, is_opening) = odd_quote(self.source.slice(line))
            .map_or((first_quote.start, true), |(at, is_opening)| (line_start + at, is_opening));
        let (message, help) = if is_opening {
            ("this string is never closed", "add a matching quote where it ends")
        } else {
            ("this quote ends a string that was never opened", "add a quote where it starts")
        };
        let span = if at == first_quote.start { opening } else { self.source.span(at..at + 1) };
        self.sink.explain(line, Diagnostic::new(Code::Unclosed, span, message, help));
        self.lost_track = true;
        TokenKind::Invalid
    }

    /// Called after the second quote of `"isIn("Odd name")"`. Skips the name, if that is the slip.
    pub(super) fn skip_inner_quotes(&mut self, so_far: &[u8], quote: char) -> bool {
        let mut rest = self.rest().char_indices().take_while(|&(_, c)| c != '\n').take(300);
        let end = so_far.ends_with(b"isIn(").then(|| rest.find(|&(_, c)| c == quote)).flatten();
        let Some((length, _)) = end.filter(|_| matches!(rest.next(), Some((_, ')')))) else {
            return false;
        };
        // `"isIn(" .. state .. ")"` is no slip.
        if self.rest().trim_start().starts_with("..") {
            return false;
        }
        let start = self.offset - quote.len_utf8();
        let name = self.take(length);
        self.offset += quote.len_utf8();
        let other = if quote == '\'' { '"' } else { '\'' };
        let help = format!("use the other kind inside: `isIn({other}{name}{other})`");
        let message = "these quotes end the string that holds them";
        self.sink.error(Code::Syntax, self.span_from(start), message, help);
        true
    }
}

/// The first quote of a line that lacks its partner, and whether it opens a string.
fn odd_quote(line: &str) -> Option<(usize, bool)> {
    let mut open: Option<(usize, u8)> = None;
    let mut bytes = line.bytes().enumerate();
    while let Some((at, byte)) = bytes.next() {
        match (open, byte) {
            (Some(_), b'\\') => drop(bytes.next()),
            (None, b'"' | b'\'') => {
                let before = &line[..at];
                let is_glued =
                    before.ends_with(|c: char| !c.is_whitespace() && !"{[(,;=.".contains(c));
                if is_glued || ["==", "~=", "<=", ">="].iter().any(|end| before.ends_with(end)) {
                    return Some((at, false));
                }
                open = Some((at, byte));
            }
            (Some((start, quote)), _) if byte == quote => {
                if line[at + 1..].starts_with(|c: char| !c.is_whitespace() && !"}]),;.".contains(c))
                {
                    return Some((start, true));
                }
                open = None;
            }
            _ => {}
        }
    }
    None
}
