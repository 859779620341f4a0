//! An expression as it is written.

use fsm_model::{Function, Operator};

use crate::Span;
use crate::document::Literal;

pub(crate) struct Term<'a> {
    pub(crate) kind: TermKind<'a>,
    pub(crate) span: Span,
}

/// Chains of `and` and `or` are flat lists, and every other kind of depth is limited.
pub(crate) enum TermKind<'a> {
    /// With its digits as an `id` reads them, if it is written as a whole number.
    Literal(Literal, Option<u64>),
    /// A parameter, a field, a constant or an enum's value.
    Name(&'a str),
    /// An enum's value.
    Quoted(&'a str),
    /// A function that reads the agent, with the name that it asks about.
    Query(Query, &'a str, Span),
    Compare(Box<[Term<'a>; 2]>, Operator, Span),
    /// With the length of the longest row of operations in it.
    Call(Function, Vec<Term<'a>>, u8),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Query {
    IsIn,
    TimeIn,
    HasTag,
    Dt,
    Entered,
    Reported,
}

impl Query {
    pub(super) const ALL: [Self; 6] =
        [Self::IsIn, Self::TimeIn, Self::HasTag, Self::Dt, Self::Entered, Self::Reported];

    pub(super) fn name(self) -> &'static str {
        ["isIn", "timeIn", "hasTag", "dt", "entered", "reported"][self as usize]
    }

    pub(super) fn is_for_scripts(self) -> bool {
        matches!(self, Self::Entered | Self::Reported)
    }
}

/// Each function of numbers, with an example that has as many arguments as it takes.
pub(super) const FUNCTIONS: [(Function, &str); 7] = [
    (Function::Min, "a, b"),
    (Function::Max, "a, b"),
    (Function::Clamp, "x, low, high"),
    (Function::Abs, "x"),
    (Function::Floor, "x"),
    (Function::Random, "low, high"),
    (Function::RandomInt, "low, high"),
];

pub(crate) fn is_function(name: &str) -> bool {
    let queries = Query::ALL.map(Query::name).into_iter();
    queries.chain(FUNCTIONS.map(|(function, _)| function.name())).any(|known| known == name)
}

impl Term<'_> {
    pub(super) fn height(&self) -> u8 {
        match &self.kind {
            TermKind::Call(.., height) => *height,
            TermKind::Compare(sides, ..) => sides[0].height().max(sides[1].height()),
            _ => 0,
        }
    }
}
