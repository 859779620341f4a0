//! `include` and `with`.

use std::collections::HashMap;
use std::rc::Rc;

use fsm_model::Value;

use super::assignments::{Assignment, Written};
use super::promises::Promise;
use super::reader::{Given, Reader};
use crate::data::{Constants, Quoted};
use crate::{Span, limits};

/// A state's `include`.
#[derive(Clone, Debug)]
pub(crate) struct Include {
    pub(crate) path: Quoted,
    /// Where the state gives it, which for a `local` is not where the path is written.
    pub(crate) span: Span,
    pub(crate) with: Vec<Assignment>,
    /// None until the part has filled the state.
    pub(crate) part: Option<Rc<Part>>,
}

/// What the names in an included file's expressions stand for.
#[derive(Debug)]
pub(crate) struct Part {
    /// Its path from the machine's folder.
    pub(crate) key: String,
    pub(crate) constants: Rc<Constants>,
    /// Each of its settings, and the parameters that `with` names.
    pub(crate) bindings: HashMap<String, Binding>,
    /// Where each of those that is bound to a value has it written.
    pub(crate) value_spans: HashMap<String, Span>,
    pub(crate) promises: Rc<[Promise]>,
}

#[derive(Debug)]
pub(crate) enum Binding {
    /// A setting's own value, where `with` leaves it out.
    Declared(Value),
    Value(Value),
    /// A setting or a parameter of the including file.
    Name(String),
}

impl Reader<'_> {
    /// `taken` are the keys that the part fills in.
    pub(super) fn include(
        &mut self,
        [include, with]: [Option<Given<'_>>; 2],
        taken: [Option<Given<'_>>; 6],
    ) -> Option<Include> {
        let arguments = with.map_or_default(|key| self.literals(key, "windup = 0.2"));
        let Some(include) = include else {
            self.misplaced(with?, "makes no sense without `include`", "add one, or remove it");
            return None;
        };
        for key in taken.into_iter().flatten() {
            let help = "the part supplies that; put the `include` in a state inside this one";
            self.misplaced(key, "cannot go with `include`", help);
        }
        Some(Include {
            path: self.string(include)?,
            span: include.value.span,
            with: arguments,
            part: None,
        })
    }

    /// The entries of a table of `name = literal` or `name = "name"`.
    pub(super) fn literals(&mut self, key: Given<'_>, example: &str) -> Vec<Assignment> {
        let mut entries = self.named(key, example);
        if !self.sink.within(limits::PARAMETERS, entries.len(), key.span) {
            entries.clear();
        }
        let entries = entries.into_iter().filter_map(|(name, data)| {
            let help = "write a number, `true` or `false`, or a name in quotes";
            let value = Written::of(data).or_else(|| self.wrong(data, "a value", help))?;
            Some(Assignment { name, value })
        });
        let entries: Vec<_> = entries.collect();
        let mut places = HashMap::new();
        for Assignment { name, .. } in &entries {
            if let Some(first) = places.insert(name.text(), name.span()) {
                self.sink.twice(&format!("`{}`", name.text()), name.span(), first);
            }
        }
        entries
    }
}
