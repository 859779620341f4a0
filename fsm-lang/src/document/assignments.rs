//! The entries of `set`, `setOnEnter` and `setOnExit`.

use super::literal::Literal;
use super::reader::{Given, Reader};
use crate::data::{Data, Kind, Quoted};
use crate::{Span, limits};

#[derive(Clone, Debug)]
pub(crate) struct Assignment {
    pub(crate) name: Quoted,
    pub(crate) value: Written,
}

/// A value whose meaning depends on the parameter that it is for.
#[derive(Clone, Debug)]
pub(crate) enum Written {
    Literal(Literal, Span),
    Text(Quoted),
}

impl Written {
    pub(super) fn of(data: &Data) -> Option<Self> {
        match &data.kind {
            Kind::String(text) => Some(Self::Text(text.clone())),
            _ => Literal::of(data).map(|literal| Self::Literal(literal, data.span)),
        }
    }
}

impl Reader<'_> {
    pub(super) fn assignments(&mut self, key: Option<Given<'_>>) -> Vec<Assignment> {
        let Some(key) = key else { return Vec::new() };
        let entries = self.named(key, "combo = \"combo + 1\"");
        if !self.sink.within(limits::ASSIGNMENTS, entries.len(), key.span) {
            return Vec::new();
        }
        let assignments = entries.into_iter().filter_map(|(name, data)| {
            let help = "write a number, `true` or `false`, or an expression in quotes";
            let value = Written::of(data).or_else(|| self.wrong(data, "a value", help))?;
            Some(Assignment { name, value })
        });
        assignments.collect()
    }
}
