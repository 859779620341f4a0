//! Number literals, which expression strings share with the file around them.

use std::fmt;

use crate::diagnostic::Sink;
use crate::{Code, Span};

/// Lua has two kinds.
#[derive(Clone, Copy)]
pub(super) enum Number {
    Integer(i64),
    Float(f64),
}

impl Number {
    #[expect(clippy::cast_precision_loss, reason = "Lua rounds so too")]
    pub(super) fn float(self) -> f64 {
        match self {
            Self::Integer(whole) => whole as f64,
            Self::Float(float) => float,
        }
    }

    pub(super) fn whole(self) -> Option<i64> {
        match self {
            Self::Integer(whole) => Some(whole),
            Self::Float(float) => (float.fract() == 0.0).then_some(float as i64),
        }
    }
}

/// As Lua's `..` writes it: a float has 14 significant digits, and never looks like an integer.
impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rounded: f64 = match self {
            Self::Integer(whole) => return whole.fmt(f),
            Self::Float(float) => format!("{float:.13e}").parse().unwrap_or(*float),
        };
        if rounded == 0.0 || (1e-4..1e14).contains(&rounded.abs()) {
            return write!(f, "{rounded:?}");
        }
        let scientific = format!("{rounded:e}");
        let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
        write!(f, "{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default())
    }
}

/// The length of the number that `text` starts with, or 0. Letters that follow are included, so
/// that `2s` and `1.0f` are reported whole.
pub(crate) fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    if !matches!(bytes, [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..]) {
        return 0;
    }
    let exponent = if matches!(bytes, [b'0', b'x' | b'X', ..]) { b'p' } else { b'e' };
    let continues = |index: usize| match bytes[index] {
        b'+' | b'-' => bytes[index - 1].eq_ignore_ascii_case(&exponent),
        byte => byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_'),
    };
    (0..bytes.len()).find(|&index| !continues(index)).unwrap_or(bytes.len())
}

pub(crate) fn parse_number(text: &str, span: Span, sink: &mut Sink) -> Option<f64> {
    read_number(text, span, sink).map(Number::float)
}

pub(super) fn read_number(text: &str, span: Span, sink: &mut Sink) -> Option<Number> {
    let number = match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => hexadecimal(digits),
        None => text.parse().map(Number::Integer).or_else(|_| text.parse().map(Number::Float)).ok(),
    };
    match number {
        Some(finite) if finite.float().is_finite() => return Some(finite),
        Some(_) => {
            let message = format!("`{text}` is too large to be a finite number");
            sink.error(Code::BadNumber, span, message, "use a smaller number");
        }
        None => {
            let help = "write digits only, with no unit or suffix: `20`, `0.5`, `2e1` or `0x14`";
            sink.error(Code::BadNumber, span, format!("`{text}` is not a number"), help);
        }
    }
    None
}

/// An integer wraps at 64 bits, so `0xFFFFFFFFFFFFFFFF` is -1. A point or a `p` makes a float.
fn hexadecimal(text: &str) -> Option<Number> {
    let (mantissa, exponent) = text.split_once(['p', 'P']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let digits = whole.chars().chain(fraction.chars()).map(|digit| digit.to_digit(16));
    let digits = digits.collect::<Option<Vec<_>>>().filter(|digits| !digits.is_empty())?;
    if whole == text {
        let wrapped = digits.iter().fold(0, |sum: i64, &digit| (sum << 4) | i64::from(digit));
        return Some(Number::Integer(wrapped));
    }
    let sum = digits.iter().fold(0.0, |sum, &digit| sum * 16.0 + f64::from(digit));
    let shift = i32::try_from(4 * fraction.len()).ok()?;
    Some(Number::Float(sum * 2_f64.powi(exponent.parse::<i32>().ok()?.checked_sub(shift)?)))
}

pub(crate) fn report_decimal_comma(text: &str, span: Span, sink: &mut Sink) {
    let help = format!("write `{}`", text.replace(',', "."));
    sink.error(Code::DecimalComma, span, format!("`{text}` has a decimal comma"), help);
}
