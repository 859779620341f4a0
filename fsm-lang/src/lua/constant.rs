//! Uses of a `local`, and of its fields.

use super::Parser;
use super::lexer::TokenKind;
use super::value::{CONDITION_IN_QUOTES, Index, Value};
use crate::data::Kind;
use crate::suggest::{guess, nearest};
use crate::{Code, Diagnostic, NameKind, Span, limits};

impl Parser<'_> {
    pub(super) fn constant(&mut self, name: &str) -> Value {
        let start = self.token.span;
        let known = self.values.get(name).cloned();
        let is_code = match self.next.kind {
            TokenKind::Symbol("(" | ":") => true,
            // `math.huge`, unless it looks like a misspelt table.
            TokenKind::Symbol(".") if known.is_none() => {
                nearest(name, self.constants.keys().map(String::as_str)).is_none()
            }
            _ => false,
        };
        if is_code {
            return self.skip_code();
        }
        if let Some(constant) = self.constants.get(name).filter(|_| self.lexer.sink.index.is_some())
        {
            self.lexer.sink.mention(NameKind::Constant, name, start, constant.name);
        }
        let mut value = known.unwrap_or_else(|| self.unknown_constant(name, start));
        self.advance();
        // After anything but a table, a `[` is more likely the next key, short of its comma.
        while self.is(".") || (self.is("[") && matches!(value.data.kind, Kind::Table(_))) {
            let index = self.index();
            value = self.field(&value, start, &index);
        }
        self.lexer.sink.alias(start.to(self.previous), value.data.span);
        value.data.span = start.to(self.previous);
        self.weight.bytes += value.weight.bytes;
        self.weight.depth = self.weight.depth.max(self.depth + value.weight.depth);
        let sink = &mut *self.lexer.sink;
        let fits = sink.within(limits::INPUT, self.weight.bytes, value.data.span)
            && sink.within(limits::NESTING, self.weight.depth, value.data.span);
        if fits { value } else { self.invalid(start) }
    }

    /// Reads `.name` or `[value]`.
    fn index(&mut self) -> Value {
        let opening = self.token.span;
        if self.eat("[") {
            let index = self.nested(Self::value);
            if !self.eat("]") {
                self.error(Code::Unclosed, opening, "this `[` is never closed", "add a `]`");
            }
            return index;
        }
        self.advance();
        let span = self.token.span;
        match self.token.kind {
            TokenKind::Name(_) if matches!(self.next.kind, TokenKind::Symbol("(" | ":")) => {
                self.skip_code()
            }
            TokenKind::Name(_) => {
                self.advance();
                let name = self.lexer.file.part(self.lexer.source.text_range(span), span);
                Value::new(Kind::String(name), span)
            }
            _ => {
                self.unexpected("a field's name", "write `tuning.range`, or `waits[1]` for a list");
                self.invalid(opening)
            }
        }
    }

    /// A missing field is `nil` in Lua. Here it is an error, or a typo would drop a key unnoticed.
    fn field(&mut self, table: &Value, start: Span, index: &Value) -> Value {
        let span = index.data.span;
        if table.is_invalid() || index.is_invalid() {
            return self.invalid(start);
        }
        let Some(fields) = &table.fields else {
            let message = format!("{} has no fields", table.data.kind.describe());
            self.error(Code::TypeMismatch, span, message, "only a table in a `local` has them");
            return self.invalid(start);
        };
        let key = match &index.data.kind {
            Kind::String(name) => Some(Index::Name(name.text().into())),
            _ => index.number().and_then(super::number::Number::whole).map(Index::Number),
        };
        if let Some(field) = key.as_ref().and_then(|key| fields.get(key)) {
            return field.clone();
        }
        let names = fields.keys().filter_map(|key| match key {
            Index::Name(name) => Some(&**name),
            Index::Number(_) => None,
        });
        let mut names: Vec<_> = names.collect();
        names.sort_unstable();
        let error = |message, help| Diagnostic::new(Code::UnknownName, span, message, help);
        let error = if let Some(Index::Name(name)) = key {
            let (meant, help) = guess(&name, names.iter().copied());
            error(format!("unknown field `{name}`"), help).slip(None, &name, meant)
        } else {
            let written = self.lexer.source.slice(span);
            let help = format!("its list has {}, numbered from 1", fields.len() - names.len());
            error(format!("the table has no entry `{written}`"), help)
        };
        self.lexer.sink.push(error);
        self.invalid(start)
    }

    fn unknown_constant(&mut self, name: &str, span: Span) -> Value {
        let invalid = Value::new(Kind::Invalid, span);
        if let TokenKind::Symbol("<" | ">" | "<=" | ">=" | "==" | "~=")
        | TokenKind::Name("and" | "or") = self.next.kind
        {
            self.error(Code::Syntax, span, "a condition needs quotes", CONDITION_IN_QUOTES);
            return invalid;
        }
        self.lexer.sink.excuse(name);
        if self.skipped.contains(name) {
            return invalid;
        }
        let known = self.constants.keys().map(String::as_str).chain(["true", "false"]);
        let meant = nearest(name, known);
        let help = match meant {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None if name == "null" => "write `nil`, or leave the key out".into(),
            None if matches!(self.next.kind, TokenKind::Symbol("+" | "-" | "*" | "/" | "%")) => {
                format!("put the whole expression in quotes, or add `local {name} = ...` above")
            }
            None => format!("write `\"{name}\"` for a name, or add `local {name} = ...` above"),
        };
        let error =
            Diagnostic::new(Code::UnknownName, span, format!("unknown constant `{name}`"), help);
        self.lexer.sink.push(error.slip(None, name, meant));
        invalid
    }
}
