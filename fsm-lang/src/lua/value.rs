//! Values, and the literals that they start from.

use std::collections::HashMap;
use std::rc::Rc;

use super::lexer::TokenKind;
use super::number::Number;
use super::{KEYWORDS, Parser, report_decimal_comma};
use crate::data::{Data, Kind, NumberKind};
use crate::{Code, Span};

pub(super) const CONDITION_IN_QUOTES: &str = "put the whole condition in quotes: `\"health < 20\"`";

/// Data, with what later expressions in the file need to know about it.
#[derive(Clone)]
pub(super) struct Value {
    pub(super) data: Data,
    /// Lua's integers wrap, and `..` writes them with no `.0`.
    integer: Option<i64>,
    /// Kept only inside a `local`, since nothing else can be looked into.
    pub(super) fields: Option<Rc<HashMap<Index, Value>>>,
    pub(super) weight: Weight,
}

/// What a field of a table is found by.
#[derive(PartialEq, Eq, Hash)]
pub(super) enum Index {
    Name(Box<str>),
    Number(i64),
}

/// What a value would amount to with its constants written out.
#[derive(Clone, Copy, Default)]
pub(super) struct Weight {
    pub(super) bytes: usize,
    pub(super) depth: usize,
}

impl Value {
    pub(super) fn new(kind: Kind, span: Span) -> Self {
        Self { data: Data { kind, span }, integer: None, fields: None, weight: Weight::default() }
    }

    pub(super) fn of_number(number: Number, span: Span) -> Self {
        let (integer, kind) = match number {
            Number::Integer(whole) => (Some(whole), NumberKind::Integer),
            Number::Float(_) => (None, NumberKind::Float),
        };
        // Adding zero drops the sign of `-0.0`, which would show in debug lines.
        Self { integer, ..Self::new(Kind::Number(number.float() + 0.0, kind), span) }
    }

    pub(super) fn number(&self) -> Option<Number> {
        let Kind::Number(float, _) = self.data.kind else { return None };
        Some(self.integer.map_or(Number::Float(float), Number::Integer))
    }

    pub(super) fn is_invalid(&self) -> bool {
        matches!(self.data.kind, Kind::Invalid)
    }
}

impl Parser<'_> {
    pub(super) fn value(&mut self) -> Value {
        let (before, start) = (self.weight, self.token.span);
        self.weight.depth = self.depth;
        let mut value = self.arithmetic();
        if self.is("..") {
            value = self.join(&value);
        }
        value.weight = Weight {
            bytes: self.weight.bytes - before.bytes + self.text_since(start),
            depth: self.weight.depth - self.depth,
        };
        self.weight.depth = self.weight.depth.max(before.depth);
        value
    }

    pub(super) fn primary(&mut self) -> Value {
        match self.token.kind {
            TokenKind::Symbol("{") => self.nested(Self::table),
            TokenKind::Symbol("(") => self.nested(Self::parenthesised),
            TokenKind::Name(name)
                if !KEYWORDS.contains(&name)
                    && !matches!(self.next.kind, TokenKind::Symbol("=")) =>
            {
                self.constant(name)
            }
            _ => self.literal(),
        }
    }

    fn literal(&mut self) -> Value {
        let span = self.token.span;
        let kind = match self.token.kind {
            TokenKind::Number(number) => {
                self.advance();
                return Value::of_number(number, span);
            }
            TokenKind::String(ref text) => Kind::String(text.clone()),
            TokenKind::Name("true") => Kind::Bool(true),
            TokenKind::Name("false") => Kind::Bool(false),
            TokenKind::Name("nil") => Kind::Nil,
            TokenKind::Name("function" | "for" | "while") => return self.skip_code(),
            TokenKind::Name(_) if matches!(self.next.kind, TokenKind::Symbol("(")) => {
                return self.skip_code();
            }
            TokenKind::Name(name) if matches!(self.next.kind, TokenKind::Symbol("=")) => {
                let message = format!("expected a value, found the key `{name}`");
                self.error(Code::Syntax, span, message, "add the `{` or the value before it");
                self.lexer.lost_track = true;
                Kind::Invalid
            }
            TokenKind::Invalid => Kind::Invalid,
            _ => {
                let help = match self.token.kind {
                    TokenKind::Symbol("[") => "a list has braces, not brackets",
                    TokenKind::Symbol("<" | ">" | "<=" | ">=" | "==" | "~=") => "put it in quotes",
                    TokenKind::Name("not") => CONDITION_IN_QUOTES,
                    _ => "write a string, a number, `true`, `false` or a table",
                };
                self.unexpected("a value", help);
                return self.invalid(span);
            }
        };
        self.advance();
        Value::new(kind, span)
    }

    /// Reports the function, loop or call that starts here, and moves past it.
    pub(super) fn skip_code(&mut self) -> Value {
        let span = self.token.span;
        self.not_data();
        self.skip_one();
        while self.eat(".") || self.eat(":") || self.is("(") {
            self.skip_one();
        }
        self.invalid(span)
    }

    fn parenthesised(&mut self) -> Value {
        let opening = self.token.span;
        self.advance();
        let mut inner = self.value();
        if !self.eat(")") {
            self.error(Code::Unclosed, opening, "this `(` is never closed", "add a `)`");
        }
        self.lexer.sink.derive(opening.to(self.previous), &[inner.data.span]);
        inner.data.span = opening.to(self.previous);
        inner
    }

    /// How many bytes of text have been read from `start` on.
    fn text_since(&self, start: Span) -> usize {
        let [first, last] = [start, self.previous].map(|span| self.lexer.source.text_range(span));
        last.end.saturating_sub(first.start)
    }

    /// Reports `1,5` if `value` is its first half, and takes the rest of it.
    pub(super) fn check_decimal_comma(&mut self, value: &mut Data) {
        let source = self.lexer.source;
        if matches!((&value.kind, &self.next.kind), (Kind::Number(..), TokenKind::Number(_)))
            && self.is(",")
            && source.slice(self.previous).bytes().all(|byte| byte.is_ascii_digit())
            && source.text_range(self.next.span).start == source.text_range(self.previous).end + 1
        {
            let span = self.previous.to(self.next.span);
            report_decimal_comma(source.slice(span), span, self.lexer.sink);
            self.advance();
            self.advance();
            value.kind = Kind::Invalid;
        }
    }
}
