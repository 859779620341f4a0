//! The checks that can be made with no branch.

use fsm_model::plan::{Check, Sum};
use fsm_model::{Comparison, Kind, Model, Operand, Operator, Slot, Test, Type, Wait, wait_end};

use super::sums::value;
use crate::store::{Read, rank};

/// Whether a slot's [`rank`] is within `span` of `from`, wrapping.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Range {
    slot: Slot,
    from: u64,
    span: u64,
}

/// Whether two sums are ordered in one of the accepted ways.
#[derive(Clone, PartialEq)]
pub(super) struct Pair {
    sides: [Sum; 2],
    /// A bit each for unordered, less, greater and equal.
    accepts: u8,
}

/// Whether a time has reached the seconds in a float, or in an evaluated duration.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Waited {
    time: Slot,
    seconds: Slot,
}

pub(super) enum Probe {
    Range(Range),
    Pair(Pair),
    Waited(Waited),
}

impl Range {
    /// One that any agent of `model` can be asked.
    pub(super) fn any(model: &Model) -> Self {
        Self { slot: model.layout.status, from: 0, span: 0 }
    }

    #[inline(always)]
    pub(super) fn holds(&self, store: &impl Read) -> bool {
        store.ranked(self.slot).wrapping_sub(self.from) <= self.span
    }
}

impl Pair {
    #[inline(always)]
    pub(super) fn holds(&self, store: &impl Read) -> bool {
        let (left, right) = (value(&self.sides[0], store, 0.0), value(&self.sides[1], store, 0.0));
        self.accepts >> (u8::from(left <= right) | u8::from(left >= right) << 1) & 1 == 1
    }
}

impl Waited {
    #[inline(always)]
    pub(super) fn holds(&self, store: &impl Read) -> bool {
        let time = store.ranked(self.time);
        wait_end(f32::from_bits(store.ranked(self.seconds) as u32)).is_some_and(|end| time >= end)
    }
}

impl Probe {
    /// The probe for a check, and the outcome of it that makes the check true.
    pub(super) fn of(model: &Model, check: Check) -> Option<(Self, bool)> {
        let slot_of = |index: u16| model.parameters[usize::from(index)].slot;
        match check {
            Check::Test(Test::IsIn(id)) => {
                let state = model.state(id);
                Some(range(
                    model.layout.lanes.at(state.lanes.0 as usize),
                    id.0.into(),
                    state.last.0.into(),
                    true,
                ))
            }
            Check::Test(Test::Compare(Comparison { value_type, left, operator, right })) => {
                match (left, right) {
                    (Operand::Parameter(left), Operand::Constant(bits)) => {
                        Some(bound(slot_of(left), operator, bits))
                    }
                    (Operand::Parameter(left), Operand::Parameter(right))
                        if value_type == Type::Float =>
                    {
                        Some(pair(operator, [left, right].map(|side| Sum::Read(slot_of(side)))))
                    }
                    _ => None,
                }
            }
            Check::Reached(time, Wait::Fixed(end)) => Some(range(time, end, u64::MAX, true)),
            Check::Reached(time, Wait::Parameter(index)) => {
                Some((Self::Waited(Waited { time, seconds: slot_of(index) }), true))
            }
            Check::Lasted(time, seconds) => Some((Self::Waited(Waited { time, seconds }), true)),
            Check::Test(Test::Computed(id)) => Sum::compared(model, model.expression(id))
                .map(|(operator, sides)| pair(operator, sides)),
            Check::Reached(_, Wait::Computed(_))
            | Check::IsPaused(_)
            | Check::IsDone(_)
            | Check::Passes(..) => None,
        }
    }
}

fn pair(operator: Operator, sides: [Sum; 2]) -> (Probe, bool) {
    use core::cmp::Ordering::{Equal, Greater, Less};
    let orders = [Some(Equal), Some(Greater), Some(Less), None].into_iter();
    let accepts = orders.fold(0, |bits, order| bits << 1 | u8::from(operator.accepts(order)));
    (Probe::Pair(Pair { sides, accepts }), true)
}

fn range(slot: Slot, from: u64, to: u64, inside: bool) -> (Probe, bool) {
    (Probe::Range(Range { slot, from, span: to.wrapping_sub(from) }), inside)
}

/// A comparison with a constant. A NaN ranks beyond the infinities, and so is in no range.
fn bound(slot: Slot, operator: Operator, bits: u32) -> (Probe, bool) {
    let ranked = |bits: u32| rank(slot.kind, bits.into());
    let (lowest, highest) = match slot.kind {
        Kind::Float => (ranked(f32::NEG_INFINITY.to_bits()), ranked(f32::INFINITY.to_bits())),
        Kind::Int => (ranked(1 << 31), ranked(u32::MAX >> 1)),
        _ => return range(slot, 0, 0, false),
    };
    // The two zeros are neighbours, and equal.
    let is_zero = slot.kind == Kind::Float && bits << 1 == 0;
    let (first, last) = if is_zero { (ranked(1 << 31), 0) } else { (ranked(bits), ranked(bits)) };
    match operator {
        Operator::Less if first == lowest => range(slot, 0, u64::MAX, false),
        Operator::Greater if last == highest => range(slot, 0, u64::MAX, false),
        Operator::Less => range(slot, lowest, first.wrapping_sub(1), true),
        Operator::LessOrEqual => range(slot, lowest, last, true),
        Operator::Greater => range(slot, last.wrapping_add(1), highest, true),
        Operator::GreaterOrEqual => range(slot, first, highest, true),
        Operator::Equal => range(slot, first, last, true),
        Operator::NotEqual => range(slot, first, last, false),
    }
}
