//! Float arithmetic with its types and slots worked out, which most expressions in a game are.

use alloc::boxed::Box;
use alloc::vec::Vec;

use crate::arithmetic::{max, min};
use crate::{Assignment, Expression, Function, Input, Model, Operator, Slot, Type};

/// A crowd keeps a block of values on the stack for each level.
const MOST_LEVELS: usize = 16;
/// And for each right side, until all are written.
pub const MOST_SUMS: usize = 4;

/// An expression that takes only `f32` operations. Int arithmetic saturates, so it is none.
#[derive(Clone, Debug, PartialEq)]
pub enum Sum {
    /// A literal.
    Constant(f32),
    /// The float, int or timer in a slot.
    Read(Slot),
    /// A value for each variant, whose number is in the slot.
    Varied(Slot, Box<[f32]>),
    /// The update's seconds.
    Dt,
    /// An operation on two others.
    Of(Operation, Box<[Self; 2]>),
}

/// What a [`Sum`] can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after what it does")]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Min,
    Max,
    /// Of the first side alone.
    Abs,
}

impl Operation {
    /// The result.
    #[inline(always)]
    pub fn of(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Min => min(a, b),
            Self::Max => max(a, b),
            Self::Abs => a.abs(),
        }
    }
}

impl Sum {
    /// The sides of a test that compares two sums.
    pub fn compared(model: &Model, test: &Expression) -> Option<(Operator, [Self; 2])> {
        let Expression::Call(Function::Compare(operator), sides) = test else { return None };
        sides.iter().find(|side| model.type_of(side) == Type::Float)?;
        let side = |place: usize| Self::of(model, &sides[place], MOST_LEVELS);
        Some((*operator, [side(0)?, side(1)?]))
    }

    /// A `set` of up to [`MOST_SUMS`] floats, each to a sum.
    pub fn assigned(model: &Model, all: &[Assignment]) -> Option<Vec<(Slot, Self)>> {
        let each = all.iter().map(|each| {
            let parameter = &model.parameters[usize::from(each.parameter)];
            (parameter.value_type == Type::Float && all.len() <= MOST_SUMS).then_some(())?;
            Some((parameter.slot, Self::of(model, model.expression(each.value), MOST_LEVELS)?))
        });
        each.collect()
    }

    fn of(model: &Model, tree: &Expression, levels: usize) -> Option<Self> {
        let value_type = Some(model.type_of(tree)).filter(|found| found.is_number())?;
        let (function, parts) = match *tree {
            Expression::Constant(value) => return Some(Self::Constant(value.float())),
            Expression::Read(Input::Parameter(index)) => {
                return Some(Self::Read(model.parameters[usize::from(index)].slot));
            }
            Expression::Read(Input::Setting(index)) => {
                let setting = &model.settings[usize::from(index)];
                let values = (0..setting.bits.len()).map(|variant| setting.value(variant).float());
                return Some(match model.layout.variant.filter(|_| setting.bits.len() > 1) {
                    Some(slot) => Self::Varied(slot, values.collect()),
                    None => Self::Constant(setting.value(0).float()),
                });
            }
            Expression::Read(Input::Dt) => return Some(Self::Dt),
            Expression::Call(function, ref parts) if value_type == Type::Float => (function, parts),
            _ => return None,
        };
        let part = |place: usize| Self::of(model, &parts[place], levels.checked_sub(1)?);
        let join = |operation, a, b| Self::Of(operation, Box::new([a, b]));
        Some(match function {
            Function::Add => join(Operation::Add, part(0)?, part(1)?),
            Function::Subtract => join(Operation::Subtract, part(0)?, part(1)?),
            Function::Multiply => join(Operation::Multiply, part(0)?, part(1)?),
            Function::Divide => join(Operation::Divide, part(0)?, part(1)?),
            Function::Min => join(Operation::Min, part(0)?, part(1)?),
            Function::Max => join(Operation::Max, part(0)?, part(1)?),
            Function::Negate => join(Operation::Multiply, part(0)?, Self::Constant(-1.0)),
            Function::Abs => join(Operation::Abs, part(0)?, Self::Constant(0.0)),
            Function::Clamp => {
                join(Operation::Min, join(Operation::Max, part(0)?, part(1)?), part(2)?)
            }
            _ => return None,
        })
    }
}
