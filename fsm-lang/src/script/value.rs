//! Words as values.

use std::sync::Arc;

use fsm_model::{Type, Value};

use super::Word;
use crate::diagnostic::Sink;
use crate::document::{Literal, a};
use crate::lua::{number_length, parse_number, report_decimal_comma};
use crate::{Code, Report, Source};

impl Word {
    /// The word as a value for `subject`, which has type `wanted`.
    ///
    /// # Errors
    ///
    /// If it is not such a value.
    pub fn value(
        &self,
        wanted: Type,
        subject: &str,
        source: &Arc<Source>,
    ) -> Result<Value, Report> {
        let mut sink = Sink::default();
        self.read(wanted, subject, &mut sink).ok_or_else(|| sink.finish(source.clone()))
    }

    pub(super) fn read(&self, wanted: Type, subject: &str, sink: &mut Sink) -> Option<Value> {
        let text = self.text.to_ascii_lowercase();
        let digits = text.strip_prefix(['-', '+']).unwrap_or(&text);
        let literal = match (digits, wanted) {
            // First, because the comma of a whole number is no decimal point.
            (_, Type::Id) => return self.whole_number(&text, subject, sink),
            _ if digits.contains(',') && digits.split(',').all(|part| number_length(part) > 0) => {
                report_decimal_comma(&self.text, self.span, sink);
                return None;
            }
            ("nan" | "inf", Type::Float) => return text.parse().ok().map(Value::Float),
            _ if text == "true" || text == "false" => Literal::Bool(text == "true"),
            _ if number_length(digits) > 0 => {
                let number = parse_number(digits, self.span, sink)?;
                Literal::Number(if text.starts_with('-') { -number } else { number })
            }
            _ => {
                let message = format!("`{subject}` is {}, which `{}` is not", a(wanted), self.text);
                let help =
                    if wanted.is_number() { "write a number" } else { "write `true` or `false`" };
                sink.error(Code::TypeMismatch, self.span, message, help);
                return None;
            }
        };
        literal.to_value(wanted, subject, self.span, sink)
    }

    /// Ids need all 64 bits, which a trip through `f64` would not keep.
    fn whole_number(&self, text: &str, subject: &str, sink: &mut Sink) -> Option<Value> {
        let exact = text
            .strip_prefix("0x")
            .map_or_else(|| text.parse(), |hex| u64::from_str_radix(hex, 16));
        let spelled =
            text.parse::<f64>().ok().filter(|n| n.fract() == 0.0 && (0.0..9e15).contains(n));
        #[expect(clippy::cast_sign_loss, reason = "checked not to be negative")]
        let number = exact.ok().or(spelled.map(|number| number as u64));
        if number.is_none() {
            let message = format!("`{subject}` cannot be `{}`", self.text);
            let help = format!("write a whole number from 0 to {}, in digits only", u64::MAX);
            sink.error(Code::BadNumber, self.span, message, help);
        }
        number.map(Value::Id)
    }
}
