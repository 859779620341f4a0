//! The functions of expressions on intervals. The bounds come from the engine's own arithmetic.

use fsm_model::{Dice, Function};

use super::Interval;

impl Interval {
    pub(crate) fn of_one(function: Function, argument: Self) -> Self {
        let [one, other] = argument.ends().map(|end| Self::of(function.of_one(end)));
        let mut result = one.joined(other);
        let is_floor = function == Function::Floor;
        if (function == Function::Abs && argument.holds(0.0)) || (is_floor && argument.may_be_nan) {
            result = result.joined(Self::ZERO);
        }
        Self { may_be_nan: argument.may_be_nan && !is_floor, ..result }
    }

    pub(crate) fn of_two(function: Function, a: Self, b: Self) -> Self {
        match function {
            Function::Random => {
                let (a, fraction) = (a.as_float(), Self::floats(0.0, 1.0));
                let width = Self::of_two(Function::Subtract, b, a);
                Self::of_two(Function::Add, a, Self::of_two(Function::Multiply, width, fraction))
            }
            Function::RandomInt => Self { high: a.high.max(b.high), ..a },
            Function::Remainder if !(a.is_single() && b.is_single()) => a.remainder(b),
            // The sign of a zero is not kept, and decides which infinity this gives.
            Function::Divide if b.holds(0.0) => Self::ANY_FLOAT,
            // A NaN counts only as the first argument.
            Function::Min | Function::Max => {
                let result = Self { may_be_nan: a.may_be_nan, ..Self::at_corners(function, a, b) };
                let kept = if result.is_float { a.as_float() } else { a };
                if b.may_be_nan { result.joined(kept) } else { result }
            }
            _ => {
                let result = Self::at_corners(function, a, b);
                let zero_by_infinity = |a: Self, b: Self| a.holds(0.0) && b.is_unbounded();
                let makes_nan = function == Function::Multiply
                    && (zero_by_infinity(a, b) || zero_by_infinity(b, a));
                let may_be_nan = result.may_be_nan || a.may_be_nan || b.may_be_nan || makes_nan;
                Self { may_be_nan, ..result }
            }
        }
    }

    /// For a function that only rises or only falls with each argument. Rounding keeps that so.
    fn at_corners(function: Function, a: Self, b: Self) -> Self {
        let at = |a, b| Self::of(function.of_two(a, b, &mut Dice::default()));
        let [one, other] = a.ends().map(|a| at(a, b.ends()[0]).joined(at(a, b.ends()[1])));
        one.joined(other)
    }

    /// It has the divisor's sign. Rounding can make a float's as large as the divisor.
    fn remainder(self, divisor: Self) -> Self {
        if !self.is_float && !divisor.is_float {
            let high = (divisor.high - 1.0).max(0.0);
            return if self.low >= 0.0 && self.high < divisor.low {
                self
            } else {
                Self::whole((divisor.low + 1.0).min(0.0), high)
            };
        }
        let may_be_nan = self.may_be_nan || divisor.may_be_nan || self.is_unbounded();
        Self { may_be_nan, ..divisor.as_float().joined(Self::ZERO) }
    }

    fn is_unbounded(self) -> bool {
        self.low.is_infinite() || self.high.is_infinite()
    }
}

#[cfg(test)]
mod tests {
    use fsm_model::Function::{
        Abs, Add, Divide, Floor, Max, Min, Multiply, Negate, Random, RandomInt, Remainder, Subtract,
    };
    use fsm_model::{Operator, Value};

    use super::*;
    use crate::interval::Orderings;

    /// A value, and an interval around it.
    fn sample(rng: &mut fastrand::Rng, is_float: bool) -> (Value, Interval) {
        let floats =
            [0.0, 1e-45, 0.1, 1.0, 2.5, 3.0, 16_777_216.0, f32::MAX, f32::INFINITY, f32::NAN];
        let ints = [0, 1, 2, 3, 7, 16_777_215, 16_777_216, 16_777_217, i32::MAX];
        let [value, one, other] = [(); 3].map(|()| {
            let (float, int) = (rng.choice(floats).unwrap(), rng.choice(ints).unwrap());
            let value = if is_float { Value::Float(float) } else { Value::Int(int) };
            if rng.bool() { Negate.of_one(value) } else { value }
        });
        let around = [one, other].into_iter().take(rng.usize(..3)).map(|other| match other {
            Value::Float(nan) if nan.is_nan() => {
                Interval { may_be_nan: true, ..Interval::of(value) }
            }
            _ => Interval::of(other),
        });
        (value, around.fold(Interval::of(value), Interval::joined))
    }

    fn has(interval: Interval, value: Value) -> bool {
        match value {
            Value::Float(nan) if nan.is_nan() => interval.may_be_nan,
            _ => {
                interval.includes(Interval::of(value))
                    && interval.is_float == Interval::of(value).is_float
            }
        }
    }

    #[test]
    fn an_interval_holds_whatever_the_engine_works_out() {
        let (rng, dice) = (&mut fastrand::Rng::with_seed(0), &mut Dice(0));
        for turn in 0..100_000 {
            let ((a, around_a), (b, around_b)) =
                (sample(rng, turn % 2 == 0), sample(rng, turn % 3 > 0));
            let draw = if around_a.is_float || around_b.is_float { Random } else { RandomInt };
            for function in [Add, Subtract, Multiply, Divide, Remainder, Min, Max, draw] {
                let bounds = Interval::of_two(function, around_a, around_b);
                let value = function.of_two(a, b, dice);
                assert!(
                    has(bounds, value),
                    "{function:?} of {a}, {b} in {around_a:?}, {around_b:?}"
                );
            }
            for function in [Negate, Abs, Floor] {
                let bounds = Interval::of_one(function, around_a);
                assert!(has(bounds, function.of_one(a)), "{function:?} of {a} in {around_a:?}");
            }
            for operator in Operator::ALL {
                let outcome = Function::Compare(operator).of_two(a, b, dice) == Value::Bool(true);
                let orderings =
                    around_a.orderings(around_b).and(Orderings::giving(operator, outcome));
                let kept = around_a.narrowed(orderings, around_b).is_some_and(|it| has(it, a));
                assert!(
                    kept && !orderings.is_empty(),
                    "{a} {operator:?} {b}: {around_a:?}, {around_b:?}"
                );
            }
        }
    }
}
