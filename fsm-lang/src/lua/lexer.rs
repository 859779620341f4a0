//! Splits text into tokens, one at a time.

use std::collections::HashSet;
use std::ops::Range;

use unicode_ident::{is_xid_continue, is_xid_start};

use super::number::{Number, read_number};
use super::{CURLY_QUOTES, KEYWORDS, number_length};
use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::{Code, Source, Span};

const SYMBOLS: [&str; 25] = [
    "==", "~=", "<=", ">=", "..", "//", "{", "}", "(", ")", "[", "]", "=", ",", ";", "+", "-", "*",
    "/", "<", ">", ":", ".", "%", "^",
];

/// What an East Asian keyboard types for some of them.
const WIDE_SYMBOLS: [(char, &str); 5] =
    [('，', ","), ('；', ";"), ('＝', "="), ('｛', "{"), ('｝', "}")];

pub(super) struct Token<'a> {
    pub(super) kind: TokenKind<'a>,
    pub(super) span: Span,
}

pub(super) enum TokenKind<'a> {
    Name(&'a str),
    Symbol(&'a str),
    Number(Number),
    String(Quoted),
    /// Already reported.
    Invalid,
    End,
}

pub(super) struct Lexer<'a> {
    pub(super) source: &'a Source,
    pub(super) sink: &'a mut Sink,
    pub(super) file: Quoted,
    pub(super) offset: usize,
    /// Set once it is a guess where some string or table ends.
    pub(super) lost_track: bool,
    /// The constants so far.
    pub(super) locals: HashSet<&'a str>,
    /// Whether the last token may have ended a number's expression.
    pub(super) is_after_operand: bool,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(source: &'a Source, sink: &'a mut Sink) -> Self {
        let text = source.text();
        let offset = if text.starts_with("#!") { text.find('\n').unwrap_or(text.len()) } else { 0 };
        Self {
            source,
            sink,
            file: Quoted::file(source),
            offset,
            lost_track: false,
            locals: HashSet::new(),
            is_after_operand: false,
        }
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.source.text()[self.offset..]
    }

    pub(super) fn span_from(&self, start: usize) -> Span {
        self.source.span(start..self.offset)
    }

    /// The line on which `span` starts.
    pub(super) fn line_around(&self, span: Span) -> Span {
        self.source.span(self.source.line(self.source.line_of(span)))
    }

    pub(super) fn next(&mut self) -> Token<'a> {
        while !self.sink.is_closed() && self.skip_blank() {}
        let start = self.offset;
        let rest = self.rest();
        let kind = match rest.chars().next().filter(|_| !self.sink.is_closed()) {
            None => TokenKind::End,
            Some(quote @ ('"' | '\'')) => self.short_string(quote),
            Some(quote) if CURLY_QUOTES.contains(&quote) => self.short_string(quote),
            Some('[') if long_bracket(rest).is_some() => self.long_string(),
            Some(first) if first == '_' || is_xid_start(first) => {
                TokenKind::Name(self.take(rest.find(|c| !is_xid_continue(c)).unwrap_or(rest.len())))
            }
            Some(first) => match number_length(rest) {
                0 => self.symbol(first),
                length => {
                    let text = self.take(length);
                    let number = read_number(text, self.span_from(start), self.sink);
                    number.map_or(TokenKind::Invalid, TokenKind::Number)
                }
            },
        };
        self.is_after_operand = match kind {
            TokenKind::Number(_) | TokenKind::Symbol(")" | "]") => true,
            TokenKind::Name(name) => !KEYWORDS.contains(&name),
            _ => false,
        };
        Token { kind, span: self.span_from(start) }
    }

    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let taken = &self.rest()[..length];
        self.offset += length;
        taken
    }

    fn symbol(&mut self, first: char) -> TokenKind<'a> {
        if let Some(symbol) = SYMBOLS.iter().find(|&symbol| self.rest().starts_with(symbol)) {
            return TokenKind::Symbol(self.take(symbol.len()));
        }
        let start = self.offset;
        self.offset += first.len_utf8();
        let span = self.span_from(start);
        let meant = WIDE_SYMBOLS.iter().find(|(wide, _)| *wide == first).map(|&(_, plain)| plain);
        if !self.source.reject_strays(span, self.sink) {
            let message = format!("unexpected character `{first}` (U+{:04X})", u32::from(first));
            let help = match meant.or("−–—".contains(first).then_some("-")) {
                Some(plain) => format!("write a plain `{plain}`"),
                None => "remove it, or put the text that holds it in quotes".into(),
            };
            self.sink.error(Code::Syntax, span, message, help);
        }
        meant.map_or(TokenKind::Invalid, TokenKind::Symbol)
    }

    /// Passes over one space or comment, if that is what comes next.
    #[inline]
    pub(super) fn skip_blank(&mut self) -> bool {
        let rest = self.rest();
        let start = self.offset;
        match rest.as_bytes() {
            [b' ' | b'\t' | b'\n' | 0x0B | 0x0C, ..] => self.offset += 1,
            [b'-', b'-', ..] => {
                self.offset += 2;
                if long_bracket(self.rest()).is_some() {
                    self.long_text(start, "comment");
                } else {
                    self.skip_past("\n");
                }
            }
            [b'/', b'/', ..] if self.is_at_division() => return false,
            [b'/', b'/', ..] => self.foreign_comment("//", "\n"),
            [b'/', b'*', ..] => self.foreign_comment("/*", "*/"),
            [0x1B, b'[', ..] => {
                let digits = rest[2..].find(|c: char| c != ';' && !c.is_ascii_digit());
                self.offset += 2 + digits.unwrap_or(0);
                self.offset += usize::from(self.rest().starts_with('m'));
                let message = "this is a terminal's colour code";
                let help = "save the text again without colours";
                self.sink.error(Code::Syntax, self.span_from(start), message, help);
            }
            [b'#', ..] => self.foreign_comment("#", "\n"),
            _ => {
                match report_odd_space(rest, |end| self.source.span(start..start + end), self.sink)
                {
                    0 => return false,
                    length => self.offset += length,
                }
            }
        }
        true
    }

    fn foreign_comment(&mut self, opening: &str, closing: &str) {
        let inside = self.offset + opening.len();
        let span = self.source.span(self.offset..inside);
        let message = format!("`{opening}` does not start a comment in a `.fsm` file");
        self.sink.error(Code::ForeignComment, span, message, "write `--`, or `--[[ ... ]]`");
        self.skip_past(closing);
        // It may have been meant as an operator, and have taken a brace with it.
        let skipped = &self.source.text()[inside..self.offset];
        self.lost_track |= skipped.matches('{').count() < skipped.matches('}').count();
    }

    fn skip_past(&mut self, closing: &str) {
        let rest = self.rest();
        self.offset += rest.find(closing).map_or(rest.len(), |found| found + closing.len());
    }

    /// Reads `[[ ... ]]` or `[==[ ... ]==]`, and returns the bytes of the text that are inside.
    pub(super) fn long_text(&mut self, start: usize, what: &str) -> Option<Range<usize>> {
        let level = long_bracket(self.rest())?;
        self.offset += level + 2;
        let closing = format!("]{}]", "=".repeat(level));
        let Some(length) = self.rest().find(&closing) else {
            let message = format!("this {what} is never closed");
            let help = format!("end it with `{closing}`");
            self.sink.error(Code::Unclosed, self.span_from(start), message, help);
            self.offset = self.source.text().len();
            self.lost_track = true;
            return None;
        };
        let inside = self.offset..self.offset + length;
        self.offset += length + closing.len();
        Some(inside)
    }
}

/// Reports the character that `text` starts with, if it is a space that Lua does not know. Those
/// come with text pasted from a web page, and cannot be seen.
pub(crate) fn report_odd_space(text: &str, span: impl Fn(usize) -> Span, sink: &mut Sink) -> usize {
    let is_odd = |c: &char| !c.is_ascii() && (c.is_whitespace() || "\u{200B}\u{FEFF}".contains(*c));
    let Some(space) = text.chars().next().filter(is_odd) else { return 0 };
    let length = text.find(|c| !is_odd(&c)).unwrap_or(text.len());
    let message = format!("this is not a plain space, but U+{:04X}", u32::from(space));
    sink.error(Code::Syntax, span(length), message, "replace it with a space");
    length
}

/// The number of `=` in the long bracket that `text` starts with, if it does.
pub(crate) fn long_bracket(text: &str) -> Option<usize> {
    let inner = text.strip_prefix('[')?;
    let after = inner.trim_start_matches('=');
    after.starts_with('[').then_some(inner.len() - after.len())
}
