//! The names that a file's expressions can use.

use fsm_model::{Expression, Input, Type, Value};

use super::Resolver;
use super::unknown::COMPARISONS;
use crate::data::{Kind, Quoted};
use crate::diagnostic::Sink;
use crate::expression::{Named, Scope, Site, Typing, declared_value};
use crate::{Code, NameKind, Span};

struct FileScope<'r, 'a> {
    resolver: &'r mut Resolver<'a>,
    /// The messages of the rule, whose fields it may read.
    on: &'r [Quoted],
}

impl Resolver<'_> {
    pub(super) fn typing<T>(
        &mut self,
        site: Site,
        on: &[Quoted],
        check: impl FnOnce(&mut Typing<'_>) -> T,
    ) -> T {
        check(&mut Typing::new(&mut FileScope { resolver: self, on }, site))
    }

    pub(super) fn enum_value(&mut self, parameter: usize, name: &str, span: Span) -> Option<Value> {
        declared_value(&self.document.parameters[parameter].values, name, span, self.sink)
    }
}

impl FileScope<'_, '_> {
    fn field(&mut self, name: &str, span: Span) -> Option<(Input, Type)> {
        let (message, field) = name.split_once('.')?;
        let Resolver { messages, fields, document, sink, .. } = &mut *self.resolver;
        let index = messages.find_piece(message, (name, 1), span, sink)?;
        if !matches!(self.on, [only] if only.text() == message) {
            let problem = format!("`{message}.{field}` is read without `on = \"{message}\"`");
            let help =
                "only a transition or a reaction can read fields, those of its single message";
            sink.error(Code::BadCondition, span, problem, help);
            return None;
        }
        let position = fields[index].find_piece(field, (name, 0), span, sink)?;
        let value_type = document.messages[index].fields[position].1?;
        Some((Input::Field(index as u16, position as u8), value_type))
    }
}

impl Scope for FileScope<'_, '_> {
    fn sink(&mut self) -> &mut Sink {
        self.resolver.sink
    }

    fn constant(&mut self, name: &str, span: Span) -> Option<Kind> {
        let constant = self.resolver.constants().get(name)?;
        self.resolver.sink.mention(NameKind::Constant, name, span, constant.name);
        Some(constant.value.kind.clone())
    }

    fn variable(&mut self, name: &str, span: Span) -> Option<(Expression, Type)> {
        if let Some((message, _)) = name.split_once('.')
            && (self.resolver.messages.get(message).is_some() || !name.contains(COMPARISONS))
        {
            return self.field(name, span).map(|(input, found)| (Expression::Read(input), found));
        }
        self.resolver.variable(name, span, self.on)
    }

    fn value(&mut self, parameter: u16, name: &str, span: Span) -> Option<Value> {
        self.resolver.enum_value(parameter.into(), name, span)
    }

    fn find(&mut self, kind: Named, name: &str, span: Span) -> Option<usize> {
        let resolver = &mut *self.resolver;
        match kind {
            Named::State => resolver.find_state(name, span),
            Named::Tag => resolver.tags.find(name, span, resolver.sink),
            Named::Action => resolver.actions.find(name, span, resolver.sink),
        }
    }
}
