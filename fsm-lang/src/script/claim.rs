//! A script's expressions, which are about the machine that it runs on.

use std::ops::Range;
use std::sync::Arc;

use fsm_model::{Expression, Input, Model, Type, Value};

use super::NameUse;
use crate::data::{Kind, Quoted};
use crate::diagnostic::Sink;
use crate::expression::{self, Named, Scope, Site, Typing, value_named};
use crate::{NameKind, Report, Source, Span};

/// A condition that is well formed, and whose names are still to be looked up.
#[derive(Clone, Debug)]
pub struct Claim(Range<usize>);

impl Claim {
    pub(super) fn read(range: Range<usize>, source: &Source, sink: &mut Sink) -> Option<Self> {
        let claim = Self(range);
        expression::parse(&claim.text(source), sink)?;
        Some(claim)
    }

    /// Where it is written.
    pub fn span(&self, source: &Source) -> Span {
        source.span(self.0.clone())
    }

    /// What it means for `model`.
    ///
    /// # Errors
    ///
    /// If it names something that the machine lacks, or its types do not agree.
    pub fn resolve(&self, model: &Model, source: &Arc<Source>) -> Result<Expression, Report> {
        let (tree, scope) = self.check_types(model, source);
        tree.ok_or_else(|| scope.sink.finish(source.clone()))
    }

    pub(super) fn list_names(&self, model: &Model, source: &Source) -> Vec<NameUse> {
        self.check_types(model, source).1.names
    }

    fn check_types<'a>(
        &self,
        model: &'a Model,
        source: &Source,
    ) -> (Option<Expression>, ModelScope<'a>) {
        let text = self.text(source);
        let mut scope = ModelScope { model, sink: Sink::default(), names: Vec::new() };
        let parsed = expression::parse(&text, &mut scope.sink);
        let mut typing = Typing::new(&mut scope, Site::Script);
        (parsed.and_then(|parsed| typing.condition(&parsed.term)), scope)
    }

    fn text(&self, source: &Source) -> Quoted {
        let text = &source.text()[self.0.clone()];
        Quoted::new(text, self.span(source), source, vec![(0, self.0.start as u32)])
    }
}

struct ModelScope<'a> {
    model: &'a Model,
    sink: Sink,
    /// Every name that has been looked up.
    names: Vec<NameUse>,
}

impl ModelScope<'_> {
    fn record_name(&mut self, kind: NameKind, owner: Option<&str>, name: &str, span: Span) {
        let (owner, name) = (owner.map(Into::into), name.into());
        self.names.push(NameUse { kind, owner, name, span, is_in_expression: true });
    }

    fn position<'n>(
        &mut self,
        kind: NameKind,
        names: impl Iterator<Item = &'n str> + Clone,
        (name, span): (&str, Span),
    ) -> Option<usize> {
        self.record_name(kind, None, name, span);
        let found = names.clone().position(|each| each == name);
        if found.is_none() {
            self.sink.unknown(kind.noun(), name, span, names);
        }
        found
    }
}

impl Scope for ModelScope<'_> {
    fn sink(&mut self) -> &mut Sink {
        &mut self.sink
    }

    fn constant(&mut self, _: &str, _: Span) -> Option<Kind> {
        None
    }

    fn variable(&mut self, name: &str, span: Span) -> Option<(Expression, Type)> {
        let Model { parameters, settings, .. } = self.model;
        let names =
            parameters.iter().map(|it| &*it.name).chain(settings.iter().map(|it| &*it.name));
        let index = self.position(NameKind::Parameter, names, (name, span))?;
        let (input, value_type) = match index.checked_sub(parameters.len()) {
            Some(index) => (Input::Setting(index as u16), settings[index].value_type),
            None => (Input::Parameter(index as u16), parameters[index].value_type),
        };
        Some((Expression::Read(input), value_type))
    }

    fn value(&mut self, parameter: u16, name: &str, span: Span) -> Option<Value> {
        let parameter = &self.model.parameters[usize::from(parameter)];
        self.record_name(NameKind::Value, Some(&parameter.name), name, span);
        let values = parameter.values.iter();
        value_named(values.map(|it| &**it), name, span, &mut self.sink)
    }

    fn find(&mut self, kind: Named, name: &str, span: Span) -> Option<usize> {
        let (model, asked) = (self.model, (name, span));
        match kind {
            Named::State => {
                self.position(NameKind::State, model.states[1..].iter().map(|it| &*it.name), asked)
            }
            Named::Tag => self.position(NameKind::Tag, model.tags.iter().map(|it| &**it), asked),
            Named::Action => {
                self.position(NameKind::Action, model.actions.iter().map(|it| &**it), asked)
            }
        }
    }
}
