//! The length of an `update`.

use std::fmt;

use fsm_model::{Type, Value};

use super::Word;
use crate::Code;
use crate::diagnostic::Sink;

pub(super) const FRACTION_HELP: &str = "write it like `1/60`";

/// A time step, as the game gave it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// `0.25`, or `1/60`
    Seconds(f32),
    /// `16666667ns`, for an `f64` or a `Duration` that no `f32` holds.
    Nanoseconds(u64),
}

impl Step {
    pub(super) fn read(word: &Word, sink: &mut Sink) -> Option<Self> {
        if let Some((above, below)) = word.text.split_once('/') {
            if above.is_empty() || below.is_empty() || below.contains('/') {
                let message = format!("`{}` is not a fraction", word.text);
                sink.error(Code::BadNumber, word.span, message, FRACTION_HELP);
                return None;
            }
            let [above, below] =
                [above, below].map(|text| Word { text: text.into(), span: word.span });
            let (above, below) =
                (above.read(Type::Float, "DT", sink)?, below.read(Type::Float, "DT", sink)?);
            return Some(Self::Seconds(above.float() / below.float()));
        }
        let value = match word.text.strip_suffix("ns") {
            Some(count) => Word { text: count.into(), span: word.span }.read(Type::Id, "DT", sink),
            None => word.read(Type::Float, "DT", sink),
        };
        match value? {
            Value::Float(seconds) => Some(Self::Seconds(seconds)),
            count => Some(Self::Nanoseconds(count.bits())),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Seconds(seconds) => Value::Float(seconds).fmt(f),
            Self::Nanoseconds(count) => write!(f, "{count}ns"),
        }
    }
}
