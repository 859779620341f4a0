//! What an expression may name, and where it stands.

use fsm_model::{Expression, Type, Value};

use crate::data::{Kind, Quoted};
use crate::diagnostic::Sink;
use crate::{NameKind, Span};

/// The names of a file or of a running machine. A lookup that fails has reported why.
pub(crate) trait Scope {
    fn sink(&mut self) -> &mut Sink;

    fn constant(&mut self, name: &str, span: Span) -> Option<Kind>;

    /// What reading a parameter, a setting or a field gives.
    fn variable(&mut self, name: &str, span: Span) -> Option<(Expression, Type)>;

    /// A value of the enum with this index.
    fn value(&mut self, parameter: u16, name: &str, span: Span) -> Option<Value>;

    /// The position of a name among those of its kind.
    fn find(&mut self, kind: Named, name: &str, span: Span) -> Option<usize>;
}

/// What a function can ask about.
#[derive(Clone, Copy)]
pub(crate) enum Named {
    State,
    Tag,
    Action,
}

/// Where an expression stands, which decides the functions that it may call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Site {
    /// Conditions, waits and weights, which are asked any number of times.
    Gate,
    /// A `duration`, a `cooldown`, or an assignment that is none of the next two.
    Step,
    /// A transition's `set`, between its exits and its enters.
    Passage,
    /// The `set` of a reaction without `on`.
    Update,
    Script,
}

/// The same as [`value_named`], for values whose places are known.
pub(crate) fn declared_value(
    values: &[Quoted],
    name: &str,
    span: Span,
    sink: &mut Sink,
) -> Option<Value> {
    let value = value_named(values.iter().map(Quoted::text), name, span, sink)?;
    sink.mention(NameKind::Value, name, span, values[value.bits() as usize].span());
    Some(value)
}

pub(crate) fn value_named<'a>(
    values: impl Iterator<Item = &'a str> + Clone,
    name: &str,
    span: Span,
    sink: &mut Sink,
) -> Option<Value> {
    let index = values.clone().position(|value| value == name);
    if index.is_none() {
        sink.unknown("value", name, span, values);
    }
    index.map(|index| Value::Enum(index as u32))
}
