//! Numbers and booleans, before they have a type.

use fsm_model::{Type, Value};

use crate::data::{Data, Kind};
use crate::diagnostic::Sink;
use crate::{Code, Span};

/// A value whose type is settled by what it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Literal {
    Number(f64),
    Bool(bool),
}

impl Literal {
    pub(crate) fn of(data: &Data) -> Option<Self> {
        match data.kind {
            Kind::Number(number, _) => Some(Self::Number(number)),
            Kind::Bool(flag) => Some(Self::Bool(flag)),
            _ => None,
        }
    }

    /// The literal as a value for `subject`, which has type `wanted`.
    pub(crate) fn to_value(
        self,
        wanted: Type,
        subject: &str,
        span: Span,
        sink: &mut Sink,
    ) -> Option<Value> {
        let (code, problem, help) = match (self, wanted) {
            (Self::Bool(flag), Type::Bool | Type::Trigger) => return Some(Value::Bool(flag)),
            (Self::Number(number), Type::Float | Type::Timer) => match number as f32 {
                rounded if rounded.is_finite() && wanted == Type::Timer => {
                    return Some(Value::Timer(fsm_model::nanoseconds(rounded.into())));
                }
                rounded if rounded.is_finite() => return Some(Value::Float(rounded)),
                _ => (Code::BadNumber, "this does not fit in one", "floats reach about 3.4e38"),
            },
            (Self::Number(number), Type::Int) if number.fract() != 0.0 => {
                (Code::TypeMismatch, "this is not a whole number", "round it, or use a `float`")
            }
            (Self::Number(number), Type::Int) => match number as i32 {
                whole if f64::from(whole) == number => return Some(Value::Int(whole)),
                _ => {
                    let help = "ints run from -2147483648 to 2147483647";
                    (Code::BadNumber, "this does not fit in one", help)
                }
            },
            #[expect(clippy::cast_sign_loss, reason = "checked not to be negative")]
            (Self::Number(number), Type::Id)
                if number.fract() == 0.0 && (0.0..9e15).contains(&number) =>
            {
                return Some(Value::Id(number as u64));
            }
            (Self::Number(_), Type::Id) => {
                let help =
                    "write a whole number from 0 up, and one past 9e15 in an expression string";
                (Code::BadNumber, "this cannot be read as one", help)
            }
            (_, Type::Enum) => (Code::TypeMismatch, "this is not one of its values", "name one"),
            (Self::Number(_), _) => {
                (Code::TypeMismatch, "this is a number", "write `true` or `false`")
            }
            (Self::Bool(_), _) => (Code::TypeMismatch, "this is a boolean", "write a number"),
        };
        sink.error(code, span, format!("`{subject}` is {}, but {problem}", a(wanted)), help);
        None
    }
}

/// The type's name with its article.
pub(crate) fn a(value_type: Type) -> String {
    let article = if matches!(value_type, Type::Int | Type::Id | Type::Enum) { "an" } else { "a" };
    format!("{article} {value_type}")
}
