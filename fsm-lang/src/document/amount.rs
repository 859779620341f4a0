//! Seconds and weights.

use fsm_model::{Type, Value};

use super::literal::Literal;
use super::reader::{Given, Reader};
use crate::data::{Kind, Quoted};
use crate::{Code, Diagnostic, Span};

/// A number from 0 up, or an expression.
#[derive(Clone, Debug)]
pub(crate) enum Amount {
    Number(f32, Span),
    Expression { key: &'static str, text: Quoted },
}

impl Amount {
    /// The error for one that is below 0.
    pub(crate) fn negative(key: &str, span: Span) -> Diagnostic {
        let least = if is_time(key) { "a time of 0 seconds" } else { "0" };
        let message = format!("`{key}` cannot be negative");
        Diagnostic::new(Code::BadNumber, span, message, format!("write {least} or more"))
    }
}

fn is_time(key: &str) -> bool {
    key != "weight"
}

impl Reader<'_> {
    pub(super) fn amount(&mut self, key: Option<Given<'_>>) -> Option<Amount> {
        let key = key?;
        if let Kind::String(text) = &key.value.kind {
            return Some(Amount::Expression { key: key.name, text: text.clone() });
        }
        let number = self.number(key, "write a number, or an expression in quotes")?;
        Some(Amount::Number(number, key.value.span))
    }

    /// A number from 0 up. `help` is for a value of another kind.
    pub(super) fn number(&mut self, key: Given<'_>, help: &str) -> Option<f32> {
        let span = key.value.span;
        match key.value.kind {
            Kind::Number(number, _) if number < 0.0 => {
                self.sink.push(Amount::negative(key.name, span));
                None
            }
            Kind::Number(number, _) => Literal::Number(number)
                .to_value(Type::Float, key.name, span, self.sink)
                .map(Value::float),
            _ => self.wrong(key.value, if is_time(key.name) { "a time" } else { "a number" }, help),
        }
    }
}
