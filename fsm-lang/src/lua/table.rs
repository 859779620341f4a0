//! Tables, and recovery from slips inside them.

use super::entries::Key;
use super::lexer::TokenKind;
use super::number::Number;
use super::value::Value;
use super::{KEYWORDS, Parser};
use crate::data::{Data, Kind, Quoted};
use crate::{Code, Diagnostic};

impl Parser<'_> {
    pub(super) fn table(&mut self) -> Value {
        let opening = self.token.span;
        self.advance();
        let mut entries = Vec::new();
        let mut is_list_of_numbers = true;
        while !self.is("}") {
            let is_statement = matches!(self.token.kind, TokenKind::Name("local" | "return"))
                && !matches!(self.next.kind, TokenKind::Symbol("="));
            if is_statement || matches!(self.token.kind, TokenKind::End) {
                return self.unclosed_table(opening);
            }
            if self.eat(",") || self.eat(";") {
                self.error(Code::Syntax, self.previous, "no entry comes before this", "remove it");
                while self.eat(",") || self.eat(";") {}
                continue;
            }
            let (key, mut value) = self.entry();
            is_list_of_numbers &= matches!((&key, &value.data.kind), (Key::None, Kind::Number(..)));
            if !is_list_of_numbers {
                self.check_decimal_comma(&mut value.data);
            }
            self.separator(&mut value.data);
            entries.push((key, value));
        }
        self.note_indentation(opening);
        self.advance();
        self.finish_table(entries, opening.to(self.previous))
    }

    fn entry(&mut self) -> (Key, Value) {
        if let Some(name) = self.odd_key().or_else(|| self.plain_key()) {
            self.assignment(Key::Name(name))
        } else if self.is("[") {
            self.bracketed_entry()
        } else {
            (Key::None, self.value())
        }
    }

    fn plain_key(&mut self) -> Option<Quoted> {
        let span = self.token.span;
        let is_assigned = matches!(self.next.kind, TokenKind::Symbol("=" | ":" | "=="));
        let lacks_equals = matches!(
            self.next.kind,
            TokenKind::Symbol("{") | TokenKind::String(_) | TokenKind::Number(_)
        );
        let key = match self.token.kind {
            TokenKind::Name(name) if is_assigned => {
                let help = || format!("write `[\"{name}\"]`");
                if KEYWORDS.contains(&name) {
                    self.error(Code::Syntax, span, format!("`{name}` is a Lua keyword"), help());
                } else if !name.is_ascii() {
                    self.check_ascii(name, span, &help());
                }
                self.lexer.file.part(self.lexer.source.text_range(span), span)
            }
            TokenKind::Name(name)
                if lacks_equals
                    && !self.constants.contains_key(name)
                    && !KEYWORDS.contains(&name) =>
            {
                Quoted::whole(name, span)
            }
            TokenKind::String(ref name) if is_assigned => {
                let name = name.clone();
                let help = format!("write `[\"{}\"] = ...`", name.text());
                self.error(Code::Syntax, span, "a key in quotes needs brackets", help);
                name
            }
            _ => return None,
        };
        self.advance();
        Some(key)
    }

    /// Reads a key that needs brackets but has none: `Run Away = `, `1Up = `, `run-away = `.
    fn odd_key(&mut self) -> Option<Quoted> {
        let is_candidate = match self.token.kind {
            _ if matches!(self.next.kind, TokenKind::Symbol("," | "}")) => false,
            TokenKind::Name(name) => {
                !matches!(self.next.kind, TokenKind::Symbol("="))
                    && !KEYWORDS.contains(&name)
                    && !self.constants.contains_key(name)
            }
            TokenKind::Invalid => true,
            _ => false,
        };
        let start = is_candidate.then(|| self.lexer.source.text_range(self.token.span).start)?;
        let rest = &self.lexer.source.text()[start..];
        let end = rest.bytes().take(300).position(|b| b"=,;:{}[]()<>~!\"'\n".contains(&b))?;
        let name = rest[..end].trim_end();
        if !rest[end..].starts_with('=') || rest[end..].starts_with("==") || name.contains("--") {
            return None;
        }
        let span = self.lexer.source.span(start..start + name.len());
        let (message, help) =
            (format!("`{name}` is not a Lua identifier"), format!("write `[\"{name}\"]`"));
        self.lexer.sink.explain(span, Diagnostic::new(Code::Syntax, span, message, help));
        while self.token.span.start() < span.end() && !matches!(self.token.kind, TokenKind::End) {
            self.advance();
        }
        Some(Quoted::whole(name, span))
    }

    fn bracketed_entry(&mut self) -> (Key, Value) {
        let opening = self.token.span;
        self.advance();
        let index = self.value();
        let key = match &index.data.kind {
            Kind::Invalid => return (Key::None, self.invalid(opening)),
            Kind::String(name) => Some(Key::Name(name.clone())),
            _ => index.number().and_then(Number::whole).map(|n| Key::Number(n, index.data.span)),
        };
        if let Some(key) = key
            && self.eat("]")
        {
            return self.assignment(key);
        }
        let message = "expected a key in quotes, or a whole number, between `[` and `]`";
        let help = "write `[\"Some name\"] = ...`; a list has braces, not brackets";
        self.error(Code::Syntax, opening, message, help);
        (Key::None, self.invalid(opening))
    }

    fn assignment(&mut self, key: Key) -> (Key, Value) {
        if !self.eat("=") {
            self.unexpected("`=`", "write `key = value`");
            let _ = self.eat(":") || self.eat("==");
        }
        (key, self.value())
    }

    /// Reads up to the start of the next entry. `value` is spoilt if more text belonged to it.
    fn separator(&mut self, value: &mut Data) {
        let starts_entry = match self.token.kind {
            TokenKind::Symbol("}") | TokenKind::End | TokenKind::Name("local" | "return") => return,
            TokenKind::Symbol("," | ";") => return self.advance(),
            TokenKind::Name(name) => {
                !KEYWORDS.contains(&name) || matches!(name, "true" | "false" | "nil")
            }
            TokenKind::Symbol(symbol) => matches!(symbol, "{" | "["),
            TokenKind::String(_) | TokenKind::Number(_) => true,
            TokenKind::Invalid => false,
        };
        if !matches!(value.kind, Kind::Invalid) {
            if starts_entry {
                let help = "add a `,` after this";
                return self.error(Code::MissingComma, self.previous, "missing comma", help);
            }
            self.unexpected(
                "`,` or `}`",
                "a condition or an operator needs quotes: `\"health < 20\"`",
            );
        }
        value.kind = Kind::Invalid;
        while !matches!(self.token.kind, TokenKind::Symbol("," | ";" | "}") | TokenKind::End) {
            self.skip_one();
        }
        let _ = self.eat(",") || self.eat(";");
    }
}
