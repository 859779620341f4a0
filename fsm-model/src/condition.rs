//! Conditions, with every `not` moved onto a single test.

use core::cmp::Ordering;

use crate::{ExpressionId, StateId, Table, Type};

/// Tests joined by `and` and `or`. A plan has the same tree over its own checks.
#[derive(Clone, Debug, PartialEq)]
pub enum Condition<T: 'static = Test> {
    /// Every part holds. With no parts, always true.
    All(Table<Self>),
    /// Some part holds. With no parts, never true.
    Any(Table<Self>),
    /// The test has this outcome. The operator cannot absorb a `not`, because of NaN.
    Test(T, bool),
}

impl<T> Condition<T> {
    /// What a rule without `conditions` has.
    pub const ALWAYS: Self = Self::All(Table::Static(&[]));
    /// The constant `false`.
    pub const NEVER: Self = Self::Any(Table::Static(&[]));

    /// Evaluates the condition, given the outcome of each test.
    pub fn holds(&self, outcome: &impl Fn(&T) -> bool) -> bool {
        self.truth(&|test| Some(outcome(test))) == Some(true)
    }

    /// Evaluates the condition as far as the known outcomes decide it.
    pub fn truth(&self, outcome: &impl Fn(&T) -> Option<bool>) -> Option<bool> {
        let (parts, decisive) = match self {
            Self::All(parts) => (parts, false),
            Self::Any(parts) => (parts, true),
            Self::Test(test, wanted) => return outcome(test).map(|outcome| outcome == *wanted),
        };
        let mut truth = Some(!decisive);
        for part in parts.iter() {
            match part.truth(outcome) {
                Some(value) if value == decisive => return Some(decisive),
                Some(_) => {}
                None => truth = None,
            }
        }
        truth
    }

    /// Visits each test, with the outcome that the condition wants of it.
    pub fn for_each_test<'a>(&'a self, visit: &mut impl FnMut(&'a T, bool)) {
        match self {
            Self::All(parts) | Self::Any(parts) => {
                parts.iter().for_each(|part| part.for_each_test(visit));
            }
            Self::Test(test, wanted) => visit(test, *wanted),
        }
    }

    /// Whether it is true as written.
    pub fn is_always(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    /// Whether it is false as written.
    pub fn is_never(&self) -> bool {
        matches!(self, Self::Any(parts) if parts.is_empty())
    }
}

impl Condition {
    /// Visits the parameters of its plain comparisons, which is where any trigger stands.
    pub fn for_each_parameter(&self, mut visit: impl FnMut(u16)) {
        self.for_each_test(&mut |test, _| {
            let Test::Compare(comparison) = test else { return };
            for operand in [comparison.left, comparison.right] {
                if let Operand::Parameter(index) = operand {
                    visit(index);
                }
            }
        });
    }
}

/// The smallest part of a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Test {
    /// A comparison. A bare bool or trigger is `== true`.
    Compare(Comparison),
    /// `isIn(State)`.
    IsIn(StateId),
    /// An expression that has no simpler form.
    Computed(ExpressionId),
}

/// Two values of one type, compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Comparison {
    /// `Float`, `Int`, `Bool` or `Enum`.
    pub value_type: Type,
    /// Never a constant.
    pub left: Operand,
    /// How the sides are compared.
    pub operator: Operator,
    /// The other side.
    pub right: Operand,
}

impl Comparison {
    /// Compares the two sides, given their bits.
    #[inline]
    pub fn holds(&self, left: u32, right: u32) -> bool {
        let decode = |bits: u32| self.value_type.decode(bits.into());
        self.operator.accepts(decode(left).order(decode(right)))
    }
}

/// One side of a comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    /// The parameter with this index.
    Parameter(u16),
    /// The field with this index, of the transition's one message.
    Field(u8),
    /// These bits, read as the comparison's type.
    Constant(u32),
}

/// How two values are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operator {
    /// `<`
    Less,
    /// `<=`
    LessOrEqual,
    /// `>`
    Greater,
    /// `>=`
    GreaterOrEqual,
    /// `==`
    Equal,
    /// `~=`
    NotEqual,
}

impl Operator {
    /// Every one.
    pub const ALL: [Self; 6] = [
        Self::Less,
        Self::LessOrEqual,
        Self::Greater,
        Self::GreaterOrEqual,
        Self::Equal,
        Self::NotEqual,
    ];

    /// Whether sides that are ordered so satisfy the operator. `None` stands for a NaN.
    #[inline]
    pub fn accepts(self, ordering: Option<Ordering>) -> bool {
        let Some(ordering) = ordering else { return self == Self::NotEqual };
        match self {
            Self::Less => ordering.is_lt(),
            Self::LessOrEqual => ordering.is_le(),
            Self::Greater => ordering.is_gt(),
            Self::GreaterOrEqual => ordering.is_ge(),
            Self::Equal => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
        }
    }

    /// The operator that means the same with the sides swapped.
    #[must_use]
    pub fn mirrored(self) -> Self {
        match self {
            Self::Less => Self::Greater,
            Self::LessOrEqual => Self::GreaterOrEqual,
            Self::Greater => Self::Less,
            Self::GreaterOrEqual => Self::LessOrEqual,
            Self::Equal | Self::NotEqual => self,
        }
    }

    /// Reads an operator as files write it.
    pub fn parse(symbol: &str) -> Option<Self> {
        Some(match symbol {
            "<" => Self::Less,
            "<=" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" => Self::GreaterOrEqual,
            "==" => Self::Equal,
            "~=" | "!=" => Self::NotEqual,
            _ => return None,
        })
    }

    /// The operator as Lua writes it.
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Less => "<",
            Self::LessOrEqual => "<=",
            Self::Greater => ">",
            Self::GreaterOrEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "~=",
        }
    }
}
