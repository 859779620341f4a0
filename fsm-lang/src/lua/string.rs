//! String literals and their escapes.

use super::CURLY_QUOTES;
use super::lexer::{Lexer, TokenKind};
use crate::Code;
use crate::data::Quoted;

impl<'a> Lexer<'a> {
    pub(super) fn long_string(&mut self) -> TokenKind<'a> {
        let start = self.offset;
        let Some(inside) = self.long_text(start, "string") else { return TokenKind::Invalid };
        let text = &self.source.text()[inside.clone()];
        let text = text.strip_prefix('\n').unwrap_or(text);
        self.finish_string(text, start, vec![(0, (inside.end - text.len()) as u32)])
    }

    pub(super) fn short_string(&mut self, quote: char) -> TokenKind<'a> {
        let start = self.offset;
        self.offset += quote.len_utf8();
        let opening = self.span_from(start);
        let is_curly = CURLY_QUOTES.contains(&quote);
        if is_curly {
            self.curly_quote(opening);
        }
        if let Some(plain) = self.plain_string(start, quote) {
            return plain;
        }
        let mut bytes = Vec::new();
        let mut anchors = vec![(0, self.offset as u32)];
        let mut is_valid = true;
        loop {
            let Some(character) = self.rest().chars().next().filter(|&c| c != '\n') else {
                return self.unclosed_string(opening);
            };
            let written = self.take(character.len_utf8());
            if character == quote && self.skip_inner_quotes(&bytes, quote) {
                is_valid = false;
                bytes.clear();
            } else if character == quote
                || (is_curly && (character == '"' || CURLY_QUOTES.contains(&character)))
            {
                break;
            } else if character == '\\' {
                is_valid &= self.escape(&mut bytes);
                anchors.push((bytes.len() as u32, self.offset as u32));
            } else {
                bytes.extend(written.as_bytes());
            }
        }
        match String::from_utf8(bytes) {
            Ok(text) if is_valid => self.finish_string(&text, start, anchors),
            Ok(_) => TokenKind::Invalid,
            Err(_) => {
                let message = "the escapes in this string do not spell UTF-8 text";
                let help = r"write the character itself, or `\u{E9}`";
                self.sink.error(Code::Encoding, self.span_from(start), message, help);
                TokenKind::Invalid
            }
        }
    }

    /// The usual string, with no escape and no slip in it, needs no copy.
    fn plain_string(&mut self, start: usize, quote: char) -> Option<TokenKind<'a>> {
        let rest = quote.is_ascii().then_some(self.rest())?;
        let length = rest.bytes().position(|b| char::from(b) == quote || b"\\\n".contains(&b))?;
        let (text, after) = rest.split_at(length);
        if !after.starts_with(quote) || text.ends_with('(') {
            return None;
        }
        let inside = self.offset..self.offset + length;
        self.offset += length + 1;
        let span = self.span_from(start);
        let is_text = !self.source.reject_strays(span, self.sink);
        Some(if is_text {
            TokenKind::String(self.file.part(inside, span))
        } else {
            TokenKind::Invalid
        })
    }

    fn finish_string(
        &mut self,
        text: &str,
        start: usize,
        anchors: Vec<(u32, u32)>,
    ) -> TokenKind<'a> {
        let span = self.span_from(start);
        if self.source.reject_strays(span, self.sink) {
            return TokenKind::Invalid;
        }
        TokenKind::String(Quoted::new(text, span, self.source, anchors))
    }

    /// Reads what follows a backslash, and says whether it is a valid escape.
    fn escape(&mut self, bytes: &mut Vec<u8>) -> bool {
        let start = self.offset - 1;
        let is_valid = self.decode_escape(bytes).is_some();
        if !is_valid {
            let help =
                r#"Lua has `\n`, `\t`, `\"`, `\65`, `\x41` and `\u{41}`; `\\` is a backslash"#;
            self.sink.error(Code::Syntax, self.span_from(start), "invalid escape", help);
        }
        is_valid
    }

    fn decode_escape(&mut self, bytes: &mut Vec<u8>) -> Option<()> {
        let first = self.rest().chars().next()?;
        if first.is_ascii_digit() {
            bytes.push(self.digits(10, 3).parse().ok()?);
            return Some(());
        }
        self.offset += first.len_utf8();
        match first {
            'z' => self.offset += self.rest().len() - self.rest().trim_ascii_start().len(),
            'x' => {
                let digits = Some(self.digits(16, 2)).filter(|digits| digits.len() == 2)?;
                bytes.push(u8::from_str_radix(digits, 16).ok()?);
            }
            'u' => {
                self.rest().starts_with('{').then(|| self.take(1))?;
                let digits = self.digits(16, 8);
                self.rest().starts_with('}').then(|| self.take(1))?;
                let character = char::from_u32(u32::from_str_radix(digits, 16).ok()?)?;
                bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
            }
            other => {
                let index = "abfnrtv\\\"'\n".find(other)?;
                bytes.push(b"\x07\x08\x0C\n\r\t\x0B\\\"'\n"[index]);
            }
        }
        Some(())
    }

    fn digits(&mut self, radix: u32, most: usize) -> &'a str {
        self.take(self.rest().chars().take(most).take_while(|c| c.is_digit(radix)).count())
    }
}
