//! Where each number of a machine comes from, as the phases that read it find.

#![cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only tuning reads it"))]

use std::collections::HashMap;

use crate::Span;

#[derive(Debug, Default)]
pub(crate) struct Trail {
    /// For each use of a `local`, where its value is.
    pub(crate) locals: HashMap<Span, Span>,
    /// For each value that is worked out, where its operands are.
    pub(crate) parts: HashMap<Span, Vec<Span>>,
    pub(crate) leads: Vec<Lead>,
}

/// A value that the model uses. It may be a literal, or lead to some.
#[derive(Debug)]
pub(crate) struct Lead {
    pub(crate) owner: Owner,
    pub(crate) label: String,
    pub(crate) span: Span,
}

/// What uses a value, by its position in the model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Owner {
    /// A transition, an option or a reaction.
    Rule(usize),
    /// A state, as its `duration`.
    State(usize),
    /// A setting, as it is declared or in a variant that changes it.
    Setting(usize, Option<usize>),
}
