//! Expressions, and their one evaluator.

use crate::arithmetic::{float_remainder, floor, int_remainder, max, min};
use crate::{Dice, Model, Operator, StateId, Table, Type, Value};

/// An index in [`Model::expressions`](crate::Model::expressions).
pub type ExpressionId = u32;

/// A tree whose types have been checked.
#[derive(Clone, Debug, PartialEq)]
pub enum Expression {
    /// A literal.
    Constant(Value),
    /// Something that an agent knows.
    Read(Input),
    /// An operator or a function, with its arguments.
    Call(Function, Table<Self>),
}

/// What an expression can read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Input {
    /// The parameter with this index. A timer reads as a float.
    Parameter(u16),
    /// The setting with this index.
    Setting(u16),
    /// A field of the message in flight, by their indices.
    Field(u16, u8),
    /// `isIn(State)`.
    IsIn(StateId),
    /// `hasTag(name)`.
    HasTag(u16),
    /// `timeIn(State)`.
    TimeIn(StateId),
    /// `dt()`.
    Dt,
    /// `entered(State)`, in a script.
    Entered(StateId),
    /// `reported(action)`, in a script.
    Reported(u16),
}

/// An operator or a function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after what it does")]
pub enum Function {
    And,
    Or,
    Not,
    Compare(Operator),
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Negate,
    Min,
    Max,
    Clamp,
    Abs,
    Floor,
    Random,
    RandomInt,
}

impl Function {
    /// As files write it.
    pub fn name(self) -> &'static str {
        match self {
            Self::And => "and",
            Self::Or => "or",
            Self::Not => "not",
            Self::Compare(operator) => operator.symbol(),
            Self::Add => "+",
            Self::Subtract | Self::Negate => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::Min => "min",
            Self::Max => "max",
            Self::Clamp => "clamp",
            Self::Abs => "abs",
            Self::Floor => "floor",
            Self::Random => "random",
            Self::RandomInt => "randomInt",
        }
    }

    /// Whether it takes a number from the agent's generator.
    pub fn draws(self) -> bool {
        matches!(self, Self::Random | Self::RandomInt)
    }

    /// The type of its value.
    pub fn result(self, has_only_ints: impl FnOnce() -> bool) -> Type {
        match self {
            Self::And | Self::Or | Self::Not | Self::Compare(_) => Type::Bool,
            Self::Divide | Self::Random => Type::Float,
            Self::Floor | Self::RandomInt => Type::Int,
            _ if has_only_ints() => Type::Int,
            _ => Type::Float,
        }
    }

    /// Its value, if it takes one argument.
    #[inline]
    #[must_use]
    pub fn of_one(self, value: Value) -> Value {
        match (self, value) {
            (Self::Not, _) => Value::Bool(value.bits() == 0),
            (Self::Negate, Value::Int(int)) => Value::Int(int.saturating_neg()),
            (Self::Abs, Value::Int(int)) => Value::Int(int.saturating_abs()),
            (Self::Negate, _) => Value::Float(-value.float()),
            (Self::Abs, _) => Value::Float(value.float().abs()),
            (Self::Floor, Value::Float(float)) => Value::Int(floor(float)),
            _ => value,
        }
    }

    /// Its value, if it takes two and is neither `and` nor `or`.
    #[inline]
    pub fn of_two(self, a: Value, b: Value, dice: &mut Dice) -> Value {
        match (self, a, b) {
            (Self::Compare(operator), ..) => Value::Bool(operator.accepts(a.order(b))),
            (Self::Add, Value::Int(a), Value::Int(b)) => Value::Int(a.saturating_add(b)),
            (Self::Subtract, Value::Int(a), Value::Int(b)) => Value::Int(a.saturating_sub(b)),
            (Self::Multiply, Value::Int(a), Value::Int(b)) => Value::Int(a.saturating_mul(b)),
            (Self::Remainder, Value::Int(a), Value::Int(b)) => Value::Int(int_remainder(a, b)),
            (Self::Min, Value::Int(a), Value::Int(b)) => Value::Int(a.min(b)),
            (Self::Max, Value::Int(a), Value::Int(b)) => Value::Int(a.max(b)),
            (Self::RandomInt, Value::Int(a), Value::Int(b)) => Value::Int(dice.int(a, b)),
            _ => Value::Float(self.of_floats(a.float(), b.float(), dice)),
        }
    }

    #[inline]
    fn of_floats(self, a: f32, b: f32, dice: &mut Dice) -> f32 {
        match self {
            Self::Add => a + b,
            Self::Subtract => a - b,
            Self::Multiply => a * b,
            Self::Divide => a / b,
            Self::Remainder => float_remainder(a, b),
            Self::Random => a + (b - a) * dice.fraction(),
            Self::Min => min(a, b),
            Self::Max => max(a, b),
            _ => a,
        }
    }
}

impl Model {
    /// The type of an expression's value: a timer's is `Float`, and a trigger's `Bool`.
    pub fn type_of(&self, tree: &Expression) -> Type {
        let declared = match *tree {
            Expression::Constant(value) => value.value_type(),
            Expression::Read(Input::Parameter(index)) => {
                self.parameters[usize::from(index)].value_type
            }
            Expression::Read(Input::Setting(index)) => self.settings[usize::from(index)].value_type,
            Expression::Read(Input::Field(message, field)) => {
                self.messages[usize::from(message)].fields[usize::from(field)].value_type
            }
            Expression::Read(Input::IsIn(_) | Input::HasTag(_)) => Type::Bool,
            Expression::Read(Input::TimeIn(_) | Input::Dt) => Type::Float,
            Expression::Read(Input::Entered(_) | Input::Reported(_)) => Type::Int,
            Expression::Call(function, ref parts) => {
                function.result(|| parts.iter().all(|part| self.type_of(part) == Type::Int))
            }
        };
        match declared {
            Type::Timer => Type::Float,
            Type::Trigger => Type::Bool,
            other => other,
        }
    }
}

impl Expression {
    /// Evaluates it, from left to right.
    pub fn value(&self, read: &impl Fn(Input) -> Value, dice: &mut Dice) -> Value {
        let (function, arguments) = match self {
            Self::Constant(value) => return *value,
            Self::Read(input) => return read(*input),
            Self::Call(function, arguments) => (*function, arguments),
        };
        // Most arguments are leaves, which are not worth a call.
        let mut value = |argument: &Self| match argument {
            Self::Constant(value) => *value,
            Self::Read(input) => read(*input),
            Self::Call(..) => argument.value(read, dice),
        };
        match (function, &arguments[..]) {
            (Function::And, parts) => Value::Bool(parts.iter().all(|it| value(it).bits() != 0)),
            (Function::Or, parts) => Value::Bool(parts.iter().any(|it| value(it).bits() != 0)),
            (_, [a, b]) => {
                let (a, b) = (value(a), value(b));
                function.of_two(a, b, dice)
            }
            (_, [x, low, high]) => {
                let (x, low, high) = (value(x), value(low), value(high));
                Function::Min.of_two(Function::Max.of_two(x, low, dice), high, dice)
            }
            (_, only) => function.of_one(value(&only[0])),
        }
    }

    /// Whether it or any part of it is `wanted`.
    pub fn contains(&self, is_wanted: &mut dyn FnMut(&Self) -> bool) -> bool {
        is_wanted(self)
            || matches!(self, Self::Call(_, parts) if parts.iter().any(|it| it.contains(is_wanted)))
    }

    /// Whether it may take a number from the agent's generator.
    pub fn draws(&self) -> bool {
        self.contains(&mut |part| matches!(part, Self::Call(function, _) if function.draws()))
    }

    /// Visits what it reads, from left to right.
    pub fn for_each_input(&self, visit: &mut dyn FnMut(Input)) {
        self.contains(&mut |part| {
            if let Self::Read(input) = part {
                visit(*input);
            }
            false
        });
    }
}
