//! Operators on constants, with the precedence and the results of Lua 5.4.

use std::fmt::Write;

use super::Parser;
use super::lexer::TokenKind;
use super::number::Number::{self, Float, Integer};
use super::value::Value;
use crate::data::{Kind, Quoted};
use crate::{Code, limits};

const SUM: u8 = 1;
const PRODUCT: u8 = 2;
const POWER: u8 = 3;

impl Parser<'_> {
    pub(super) fn arithmetic(&mut self) -> Value {
        self.operators_from(SUM)
    }

    fn operators_from(&mut self, loosest: u8) -> Value {
        let mut left = if self.is("-") { self.nested(Self::negation) } else { self.primary() };
        while let TokenKind::Symbol(symbol) = self.token.kind
            && let Some(level) = precedence(symbol).filter(|&level| level >= loosest)
        {
            self.advance();
            let right = if level == POWER {
                self.nested(|parser| parser.operators_from(POWER))
            } else {
                self.operators_from(level + 1)
            };
            left = self.apply(&left, symbol, &right);
        }
        left
    }

    fn negation(&mut self) -> Value {
        let sign = Value::of_number(Integer(0), self.token.span);
        self.advance();
        let operand = self.operators_from(POWER);
        self.apply(&sign, "-", &operand)
    }

    fn apply(&mut self, left: &Value, symbol: &str, right: &Value) -> Value {
        let span = left.data.span.to(right.data.span);
        self.lexer.sink.derive(span, &[left.data.span, right.data.span]);
        if let Some((left, right)) = self.operand(left).zip(self.operand(right)) {
            let result = calculate(left, symbol, right);
            if result.float().is_finite() {
                return Value::of_number(result, span);
            }
            let help = "look for a division by zero, or use smaller numbers";
            self.error(Code::BadNumber, span, "the result is not a finite number", help);
        }
        Value::new(Kind::Invalid, span)
    }

    fn operand(&mut self, value: &Value) -> Option<Number> {
        if value.number().is_none() && !value.is_invalid() {
            let message = format!("cannot do arithmetic on {}", value.data.kind.describe());
            let help = "`+ - * / // % ^` combine numbers only; `..` joins strings";
            self.error(Code::TypeMismatch, value.data.span, message, help);
        }
        value.number()
    }

    /// Reads the `..` and the parts that follow `first`.
    pub(super) fn join(&mut self, first: &Value) -> Value {
        let (mut text, mut parts) = (String::new(), vec![first.data.span]);
        let mut is_valid = self.append(first, &mut text);
        while self.eat("..") {
            let part = self.arithmetic();
            is_valid &= self.append(&part, &mut text);
            parts.push(part.data.span);
        }
        let span = first.data.span.to(self.previous);
        self.lexer.sink.derive(span, &parts);
        // Unlike other values these are copies, so even unused ones count towards the limit.
        self.joined += text.len();
        is_valid &= self.lexer.sink.within(limits::INPUT, self.joined, span);
        let kind = if is_valid { Kind::String(Quoted::whole(&text, span)) } else { Kind::Invalid };
        Value::new(kind, span)
    }

    fn append(&mut self, part: &Value, text: &mut String) -> bool {
        match (&part.data.kind, part.number()) {
            (Kind::String(string), _) => text.push_str(string.text()),
            (_, Some(number)) => _ = write!(text, "{number}"),
            (Kind::Invalid, _) => return false,
            (other, _) => {
                let message = format!("cannot join {} to a string", other.describe());
                let help = "`..` joins strings and numbers only";
                self.error(Code::TypeMismatch, part.data.span, message, help);
                return false;
            }
        }
        true
    }
}

fn precedence(symbol: &str) -> Option<u8> {
    match symbol {
        "+" | "-" => Some(SUM),
        "*" | "/" | "//" | "%" => Some(PRODUCT),
        "^" => Some(POWER),
        _ => None,
    }
}

/// `//` rounds down, so the result of `%` has the sign of the divisor.
fn calculate(left: Number, symbol: &str, right: Number) -> Number {
    if let (Integer(a), Integer(b)) = (left, right) {
        match symbol {
            "+" => return Integer(a.wrapping_add(b)),
            "-" => return Integer(a.wrapping_sub(b)),
            "*" => return Integer(a.wrapping_mul(b)),
            "//" | "%" if b != 0 => {
                let (quotient, rest) = (a.wrapping_div(b), a.wrapping_rem(b));
                let rounded_up = i64::from(rest != 0 && (rest < 0) != (b < 0));
                let is_quotient = symbol == "//";
                return Integer(if is_quotient {
                    quotient - rounded_up
                } else {
                    rest + rounded_up * b
                });
            }
            _ => {}
        }
    }
    let (a, b) = (left.float(), right.float());
    Float(match symbol {
        "+" => a + b,
        "-" => a - b,
        "*" => a * b,
        "/" => a / b,
        "//" => (a / b).floor(),
        "%" if a % b != 0.0 && (a < 0.0) != (b < 0.0) => a % b + b,
        "%" => a % b,
        _ => a.powf(b),
    })
}
