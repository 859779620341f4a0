//! Comparisons of intervals, and what their outcomes teach.

use std::cmp::Ordering::{Equal, Greater, Less};

use fsm_model::Operator;

use super::Interval;

/// Up to here, a float holds every whole number.
const EXACT: f64 = 16_777_216.0;

/// A set of the ways that two values can be ordered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orderings(u8);

impl Orderings {
    const LESS: u8 = 1;
    const EQUAL: u8 = 2;
    const GREATER: u8 = 4;
    const UNORDERED: u8 = 8;

    fn of(less_equal_greater_unordered: [bool; 4]) -> Self {
        Self(
            less_equal_greater_unordered.iter().rev().fold(0, |bits, &is| bits << 1 | u8::from(is)),
        )
    }

    /// Those in which `operator` has this outcome.
    pub(crate) fn giving(operator: Operator, outcome: bool) -> Self {
        Self::of(
            [Some(Less), Some(Equal), Some(Greater), None]
                .map(|it| operator.accepts(it) == outcome),
        )
    }

    pub(crate) fn and(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// With the sides swapped.
    pub(crate) fn mirrored(self) -> Self {
        Self::of([Self::GREATER, Self::EQUAL, Self::LESS, Self::UNORDERED].map(|it| self.has(it)))
    }

    fn has(self, ordering: u8) -> bool {
        self.0 & ordering != 0
    }
}

impl Interval {
    pub(crate) fn orderings(mut self, mut other: Self) -> Orderings {
        if self.is_float != other.is_float {
            (self, other) = (self.as_float(), other.as_float());
        }
        Orderings::of([
            self.low < other.high,
            self.low <= other.high && other.low <= self.high,
            self.high > other.low,
            self.may_be_nan || other.may_be_nan,
        ])
    }

    /// The values that are ordered in one of these ways with some value of `other`.
    pub(crate) fn narrowed(self, orderings: Orderings, mut other: Self) -> Option<Self> {
        let [less, equal, greater, unordered] =
            [Orderings::LESS, Orderings::EQUAL, Orderings::GREATER, Orderings::UNORDERED]
                .map(|it| orderings.has(it));
        if unordered && other.may_be_nan {
            return Some(self);
        }
        if self.is_float {
            other = other.as_float();
        }
        // An int that meets a float is rounded, so a large bound says little of it.
        let is_exact = |bound: f64| self.is_float || !other.is_float || bound.abs() < EXACT;
        let (mut low, mut high) = (self.low, self.high);
        if !greater && is_exact(other.high) {
            high = high.min(self.below(other.high, equal));
        }
        if !less && is_exact(other.low) {
            low = low.max(-self.below(-other.low, equal));
        }
        if !equal && other.low == other.high && is_exact(other.low) {
            if low == other.low {
                low = -self.below(-low, false);
            }
            if high == other.high {
                high = self.below(high, false);
            }
        }
        self.met(Self { low, high, may_be_nan: unordered, ..self })
    }

    /// The greatest value of this kind that is less than `bound`, or equal if that will do.
    pub(crate) fn below(self, bound: f64, or_equal: bool) -> f64 {
        match (self.is_float, or_equal) {
            (true, true) => bound,
            (true, false) => (bound as f32).next_down().into(),
            (false, true) => bound.floor(),
            (false, false) => bound.ceil() - 1.0,
        }
    }

    /// Cuts off the longest start and the longest end of which `is_excluded` holds. It must hold of
    /// every part of an interval that it holds of.
    pub(crate) fn shaved(self, mut is_excluded: impl FnMut(Self) -> bool) -> Self {
        let mut first_kept = |from: f64, towards: f64| {
            let part =
                |to: f64| Self { low: from.min(to), high: from.max(to), may_be_nan: false, ..self };
            if !is_excluded(part(from)) {
                return from;
            }
            let (mut cut, mut kept) = (from, towards);
            while let Some(middle) = self.between(cut, kept) {
                *(if is_excluded(part(middle)) { &mut cut } else { &mut kept }) = middle;
            }
            kept
        };
        let low = first_kept(self.low, self.high);
        Self { low, high: first_kept(self.high, low), ..self }
    }

    /// A value of this kind with as many others on each side, unless the two are neighbours.
    fn between(self, one: f64, other: f64) -> Option<f64> {
        let middle = if self.is_float {
            let rank = |float: f64| f64::from((float.abs() as f32).to_bits()).copysign(float);
            let rank = rank(one).midpoint(rank(other));
            f64::from(f32::from_bits((rank.abs() as i32).cast_unsigned())).copysign(rank)
        } else {
            one.midpoint(other).floor()
        };
        (middle != one && middle != other).then_some(middle)
    }
}
