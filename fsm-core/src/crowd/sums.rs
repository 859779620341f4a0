//! Works a sum out for a whole block of agents, with vector instructions.

use fsm_model::plan::{Operation, Sum};
use fsm_model::{Value, seconds};

use super::bits::BLOCK;
use super::columns::{Column, Holder};
use super::scan::{AHEAD, Scan};
use super::simd::{CACHE_LINE, Vectorised, dispatch, prefetch};

/// A value for each agent of a block.
pub(super) type Floats = [f32; BLOCK];

impl<H: Holder, T> Scan<'_, H, T> {
    /// Fills `values`. `dt` is in seconds.
    pub(super) fn floats(&self, sum: &Sum, dt: f32, values: &mut Floats) {
        match sum {
            Sum::Constant(value) => values.fill(*value),
            Sum::Dt => values.fill(dt),
            Sum::Read(slot) => match self.column(*slot) {
                Column::Float(array) => self.convert(array, values, |value| value),
                Column::Int(array) => self.convert(array, values, |int| Value::Int(int).float()),
                Column::Wide(timers) => self.convert(timers, values, seconds),
                _ => unreachable!("a sum reads numbers"),
            },
            Sum::Varied(slot, all) => match self.column(*slot) {
                Column::Byte(variants) => self.convert(variants, values, |it| all[usize::from(it)]),
                _ => unreachable!("a variant is a byte"),
            },
            Sum::Of(operation, sides) => {
                self.floats(&sides[0], dt, values);
                match sides[1] {
                    Sum::Constant(value) => dispatch(Combine(*operation, values, |_| value)),
                    Sum::Dt => dispatch(Combine(*operation, values, |_| dt)),
                    _ => {
                        let others = &mut [0.0; BLOCK];
                        self.floats(&sides[1], dt, others);
                        dispatch(Combine(*operation, values, |agent: usize| others[agent]));
                    }
                }
            }
        }
    }

    fn convert<X: Copy>(&self, array: &[X], values: &mut Floats, float: impl Fn(X) -> f32) {
        for (value, &stored) in values.iter_mut().zip(&array[BLOCK * self.block..]) {
            *value = float(stored);
        }
        let later = array.iter().skip(BLOCK * (self.block + AHEAD)).take(BLOCK);
        later.step_by(CACHE_LINE / size_of::<X>()).for_each(prefetch);
    }
}

/// Applies an operation to each agent's two values, and keeps the result in the first.
struct Combine<'a, F>(Operation, &'a mut Floats, F);

impl<F: Fn(usize) -> f32> Combine<'_, F> {
    #[inline(always)]
    fn each(self, operation: Operation) {
        for (agent, left) in self.1.iter_mut().enumerate() {
            *left = operation.of(*left, self.2(agent));
        }
    }
}

impl<F: Fn(usize) -> f32> Vectorised for Combine<'_, F> {
    type Output = ();

    /// A loop for each operation, since none vectorises with the choice inside it.
    #[inline(always)]
    fn run(self) {
        match self.0 {
            Operation::Add => self.each(Operation::Add),
            Operation::Subtract => self.each(Operation::Subtract),
            Operation::Multiply => self.each(Operation::Multiply),
            Operation::Divide => self.each(Operation::Divide),
            Operation::Min => self.each(Operation::Min),
            Operation::Max => self.each(Operation::Max),
            Operation::Abs => self.each(Operation::Abs),
        }
    }
}
