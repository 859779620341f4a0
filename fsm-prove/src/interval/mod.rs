//! Every value between two bounds. Bools and enums count as whole numbers.

mod arithmetic;
mod order;
mod pick;

use std::hash::{Hash, Hasher};

use fsm_model::{Type, Value};
pub(crate) use order::Orderings;

/// An `f64` cannot tell larger ids apart, so each of them stands for all.
const LARGE_ID: u64 = 1 << 52;

/// It is never empty: one that can only be NaN has bounds all the same.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub(crate) low: f64,
    pub(crate) high: f64,
    pub(crate) may_be_nan: bool,
    pub(crate) is_float: bool,
}

impl Eq for Interval {}

impl Hash for Interval {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Adding zero makes the two zeros one.
        ((self.low + 0.0).to_bits(), (self.high + 0.0).to_bits()).hash(state);
    }
}

impl Interval {
    pub(crate) const ANY_FLOAT: Self =
        Self { may_be_nan: true, ..Self::floats(f32::NEG_INFINITY, f32::INFINITY) };
    pub(crate) const ZERO: Self = Self::whole(0.0, 0.0);
    pub(crate) const EITHER: Self = Self::whole(0.0, 1.0);
    const LARGE_IDS: Self = Self::whole(4_503_599_627_370_496.0, 9e15);

    pub(crate) const fn whole(low: f64, high: f64) -> Self {
        Self { low, high, may_be_nan: false, is_float: false }
    }

    pub(crate) const fn floats(low: f32, high: f32) -> Self {
        Self { low: low as f64, high: high as f64, may_be_nan: false, is_float: true }
    }

    pub(crate) fn count(count: usize) -> Self {
        let count = f64::from(count as u32);
        Self::whole(count, count)
    }

    pub(crate) fn of(value: Value) -> Self {
        let whole = match value {
            Value::Float(float) if float.is_nan() => return Self::ANY_FLOAT,
            Value::Float(_) | Value::Timer(_) => return Self::floats(value.float(), value.float()),
            Value::Id(id) if id >= LARGE_ID => return Self::LARGE_IDS,
            Value::Int(int) => int.into(),
            #[expect(clippy::cast_precision_loss, reason = "it is not a large id")]
            _ => value.bits() as f64,
        };
        Self::whole(whole, whole)
    }

    /// Every finite value of a type. An enum has `values` of them.
    pub(crate) fn finite(value_type: Type, values: usize) -> Self {
        match value_type {
            Type::Float => Self::floats(f32::MIN, f32::MAX),
            Type::Timer => Self::floats(0.0, fsm_model::seconds(u64::MAX)),
            Type::Int => Self::whole(i32::MIN.into(), i32::MAX.into()),
            Type::Id => Self { low: 0.0, ..Self::LARGE_IDS },
            Type::Enum => Self::ZERO.joined(Self::count(values - 1)),
            _ => Self::EITHER,
        }
    }

    pub(crate) fn is_single(self) -> bool {
        self.low == self.high && !self.may_be_nan
    }

    pub(crate) fn holds(self, number: f64) -> bool {
        self.low <= number && number <= self.high
    }

    pub(crate) fn includes(self, other: Self) -> bool {
        self.low <= other.low && other.high <= self.high && (self.may_be_nan || !other.may_be_nan)
    }

    pub(crate) fn joined(self, other: Self) -> Self {
        let (low, high) = (self.low.min(other.low), self.high.max(other.high));
        Self { low, high, may_be_nan: self.may_be_nan || other.may_be_nan, ..self }
    }

    /// What both may be, if anything.
    pub(crate) fn met(self, other: Self) -> Option<Self> {
        let (low, high) = (self.low.max(other.low), self.high.min(other.high));
        let may_be_nan = self.may_be_nan && other.may_be_nan;
        if low <= high {
            return Some(Self { low, high, may_be_nan, ..self });
        }
        may_be_nan.then_some(self)
    }

    /// As arithmetic with a float sees it.
    pub(crate) fn as_float(self) -> Self {
        Self { may_be_nan: self.may_be_nan, ..Self::floats(self.low as f32, self.high as f32) }
    }

    /// The nanoseconds that a countdown of so many seconds starts from.
    pub(crate) fn as_nanoseconds(self) -> (u64, u64) {
        let Self { low, high, may_be_nan, .. } = self.as_float();
        (if may_be_nan { 0 } else { fsm_model::nanoseconds(low) }, fsm_model::nanoseconds(high))
    }

    pub(crate) fn of_nanoseconds((low, high): (u64, u64)) -> Self {
        Self::floats(fsm_model::seconds(low), fsm_model::seconds(high))
    }

    /// What a parameter of this type holds once it is assigned.
    pub(crate) fn stored_as(self, value_type: Type) -> Self {
        match value_type {
            Type::Float => self.as_float(),
            Type::Timer => Self::of_nanoseconds(self.as_nanoseconds()),
            _ => self,
        }
    }

    /// The bounds, as the engine's values.
    fn ends(self) -> [Value; 2] {
        let value =
            |end| if self.is_float { Value::Float(end as f32) } else { Value::Int(end as i32) };
        [value(self.low), value(self.high)]
    }
}
