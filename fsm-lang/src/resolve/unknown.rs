//! Looks up parameters and messages, and explains a name that is another kind of thing.

use fsm_model::{Expression, Input, Type};

use super::Resolver;
use super::context::Bound;
use crate::data::Quoted;
use crate::document::Binding;
use crate::suggest::nearest;
use crate::{Code, NameKind, Span};

/// An unknown name with one of these in it is an expression in the wrong place.
pub(super) const COMPARISONS: [char; 3] = ['<', '>', '='];

impl Resolver<'_> {
    /// What reading a parameter or a setting gives. `on` is the messages of the rule that names it.
    pub(super) fn variable(
        &mut self,
        name: &str,
        span: Span,
        on: &[Quoted],
    ) -> Option<(Expression, Type)> {
        let written = name;
        let name = match self.bound(name) {
            Bound::Name(name) => name,
            Bound::Value(value, _) => {
                return Some((Expression::Constant(value), value.value_type()));
            }
        };
        let Some(index) = self.parameters.get(name) else {
            self.unknown_parameter(name, span, on);
            return None;
        };
        // A name that `with` has bound stays the part's own, even if the host's is spelt the same.
        if self.sink.index.is_some() && !self.is_bound(written) {
            self.parameters.mention(index, written, span, self.sink);
        }
        let setting = index.checked_sub(self.document.parameters.len());
        let input = setting.map_or(Input::Parameter(index as u16), |it| Input::Setting(it as u16));
        Some((Expression::Read(input), self.declared(index).value_type?))
    }

    /// The index and type of a parameter that is to be set.
    pub(super) fn parameter(&mut self, name: &Quoted) -> Option<(usize, Type)> {
        if let (Expression::Read(Input::Parameter(index)), value_type) =
            self.variable(name.text(), name.span(), &[])?
        {
            return Some((index.into(), value_type));
        }
        let message = format!("`{}` is a setting, which nothing can set", name.text());
        let help = "move it to `parameters`, or give it another value in a variant";
        self.sink.error(Code::WrongValue, name.span(), message, help);
        None
    }

    /// Whether `name` is unknown only because a part keeps it to itself, which is then reported.
    pub(super) fn is_parts_setting(&mut self, name: &str, span: Span) -> bool {
        let mut parts = self.written.iter().filter_map(|state| state.part());
        let is_kept =
            parts.any(|part| matches!(part.bindings.get(name), Some(Binding::Declared(_))));
        if is_kept {
            let message = format!("`{name}` is a setting of a part, which its host cannot see");
            let help = format!(
                "declare it in `settings` here too, and pass it on: `with = {{ {name} = \"{name}\" }}`"
            );
            self.sink.error(Code::UnknownName, span, message, help);
        }
        is_kept
    }

    fn unknown_parameter(&mut self, name: &str, span: Span, on: &[Quoted]) {
        if self.is_parts_setting(name, span) {
            return;
        }
        let has_field = |message: &&Quoted| {
            let index = self.messages.get(message.text());
            index.is_some_and(|index| self.fields[index].get(name).is_some())
        };
        let mut enums = self.document.parameters.iter();
        let (kind, fix) = if let Some(message) = on.first().filter(has_field) {
            ("a field", format!("write `{}.{name}`", message.text()))
        } else if self.known_state(name).is_some() {
            ("a state", format!("write `\"isIn({name})\"`"))
        } else if self.messages.get(name).is_some() {
            ("a message", format!("give the transition `on = \"{name}\"`"))
        } else if self.tags.get(name).is_some() {
            ("a tag", format!("write `\"hasTag({name})\"`"))
        } else if let Some(owner) = enums.find(|it| it.values.iter().any(|v| v.text() == name)) {
            ("a value", format!("write it on the right: `{} == {name}`", owner.name.text()))
        } else if name == "dt" {
            ("a function", "write `dt()`".into())
        } else if name.contains(COMPARISONS) {
            ("an expression", "remove the braces around it".into())
        } else if name.eq_ignore_ascii_case("true") || name.eq_ignore_ascii_case("false") {
            return self.sink.undeclared(
                NameKind::Parameter,
                name,
                span,
                ["true", "false"].into_iter(),
            );
        } else {
            let constants = self.constants().keys().map(String::as_str);
            let known = self.parameters.names().chain(constants);
            if self.outer_includes > 0 && nearest(name, known.clone()).is_none() {
                let help = "a part declares all that it reads: in `parameters`, or in `settings` for the host to pass by `with`";
                return self.sink.error(
                    Code::UnknownName,
                    span,
                    format!("unknown parameter `{name}`"),
                    help,
                );
            }
            return self.sink.undeclared(NameKind::Parameter, name, span, known);
        };
        let message = format!("`{name}` is {kind}, not a parameter");
        self.sink.error(Code::UnknownName, span, message, fix);
    }

    /// The message that `on` names.
    pub(super) fn message(&mut self, name: &Quoted) -> Option<usize> {
        let (text, span) = (name.text(), name.span());
        if self.messages.get(text).is_none() && self.parameters.get(text).is_some() {
            let message = format!("`{text}` is a parameter, not a message");
            let help = "test it in `conditions`, or declare a message in `messages`";
            self.sink.error(Code::UnknownName, span, message, help);
            return None;
        }
        self.messages.find(text, span, self.sink)
    }
}
