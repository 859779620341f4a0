//! Adds a part's parameters and messages to its host's, and binds what `with` names.

use std::collections::{HashMap, HashSet};

use fsm_model::Type;

use super::merge::merge_keys;
use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::document::{Assignment, Binding, Document, Include, Message, Parameter, Written, a};
use crate::{Code, Diagnostic, NameKind, Span, limits};

/// The host's declarations, with the place of each name.
pub(super) struct Names<'a> {
    parameters: (&'a mut Vec<Parameter>, HashMap<String, usize>),
    messages: (&'a mut Vec<Message>, HashMap<String, usize>),
    settings: HashMap<&'a str, &'a Parameter>,
    /// The first of `parameters`, as the host itself declares them.
    host_parameters: Vec<Parameter>,
    /// The host's `allow`.
    allow: Vec<Code>,
}

impl<'a> Names<'a> {
    pub(super) fn of(
        parameters: &'a mut Vec<Parameter>,
        settings: &'a [Parameter],
        messages: &'a mut Vec<Message>,
        allow: &[Code],
    ) -> Self {
        let by_parameter = parameters.iter().map(|it| it.name.text().into()).zip(0..).collect();
        let by_message = messages.iter().map(|it| it.name.text().into()).zip(0..).collect();
        Self {
            host_parameters: parameters.clone(),
            allow: allow.into(),
            parameters: (parameters, by_parameter),
            messages: (messages, by_message),
            settings: settings.iter().map(|setting| (setting.name.text(), setting)).collect(),
        }
    }

    fn parameter(&self, name: &str) -> Option<&Parameter> {
        self.parameters.1.get(name).map(|&place| &self.parameters.0[place])
    }

    pub(super) fn join(&mut self, include: &Include, part: &Document, sink: &mut Sink) {
        let allow = |own: &[Code]| [own, &part.root.allow].concat();
        let includes = |inner: &[Span]| [&[include.span], inner].concat();
        let bound: HashSet<_> = include.with.iter().map(|each| each.name.text()).collect();
        sink.includes.push(include.span);
        for parameter in part.parameters.iter().filter(|each| !bound.contains(each.name.text())) {
            let (name, span) = (parameter.name.text(), parameter.name.span());
            if let Some(setting) = self.settings.get(name) {
                let message = format!("`{name}` is a parameter here, but a setting in the host");
                let help = format!(
                    "make it a setting here too, and pass it on in `with = {{ {name} = \"{name}\" }}`; \
                     or use `with` to bind it to a parameter of another name"
                );
                let error = Diagnostic::new(Code::NameClash, span, message, help);
                sink.push(error.also(setting.name.span(), "the setting"));
            } else if let Some(&place) = self.parameters.1.get(name) {
                let known = &mut self.parameters.0[place];
                sink.mention(NameKind::Parameter, name, span, known.name.span());
                for value in &parameter.values {
                    if let Some(same) = known.values.iter().find(|it| it.text() == value.text()) {
                        sink.mention(NameKind::Value, value.text(), value.span(), same.span());
                    }
                }
                // Old saves know it by what the part has called it.
                for earlier in &parameter.formerly {
                    let is_known = known.formerly.iter().any(|it| it.text() == earlier.text());
                    if !is_known && !self.parameters.1.contains_key(earlier.text()) {
                        known.formerly.push(earlier.clone());
                    }
                }
                if parameter.value_type == known.value_type {
                    let host = self.host_parameters.get(place);
                    merge_keys(known, parameter, host, &allow(&self.allow), sink);
                }
                let help =
                    "give both the same type; if they are two things, keep them apart in `with`";
                agree(
                    (&parameter.name, parameter.value_type),
                    (&known.name, known.value_type),
                    help,
                    sink,
                );
            } else {
                self.parameters.1.insert(name.into(), self.parameters.0.len());
                self.parameters.0.push(Parameter {
                    allow: allow(&parameter.allow),
                    includes: includes(&parameter.includes),
                    ..parameter.clone()
                });
            }
        }
        for message in &part.messages {
            if let Some(&place) = self.messages.1.get(message.name.text()) {
                agree_on_fields(message, &self.messages.0[place], sink);
            } else {
                self.messages.1.insert(message.name.text().into(), self.messages.0.len());
                self.messages.0.push(Message {
                    allow: allow(&message.allow),
                    includes: includes(&message.includes),
                    ..message.clone()
                });
            }
        }
        sink.includes.pop();
        sink.within(limits::PARAMETERS, self.parameters.0.len(), include.span);
        sink.within(limits::MESSAGES, self.messages.0.len(), include.span);
    }

    pub(super) fn bind(
        &self,
        include: &Include,
        part: &Document,
        sink: &mut Sink,
    ) -> HashMap<String, Binding> {
        let declared =
            |it: &Parameter| Some((it.name.text().into(), Binding::Declared(it.initial()?)));
        let mut bindings: HashMap<_, _> = part.settings.iter().filter_map(declared).collect();
        for Assignment { name, value } in &include.with {
            let is_named = |each: &&Parameter| each.name.text() == name.text();
            let setting = part.settings.iter().find(is_named);
            let Some(declared) = setting.or_else(|| part.parameters.iter().find(is_named)) else {
                let known = part.settings.iter().chain(&part.parameters).map(|it| it.name.text());
                sink.unknown("setting or parameter of the part", name.text(), name.span(), known);
                continue;
            };
            sink.mention(NameKind::Parameter, name.text(), name.span(), declared.name.span());
            let binding = self.binding(declared, setting.is_some(), value, sink);
            bindings.extend(binding.map(|binding| (name.text().into(), binding)));
        }
        bindings
    }

    fn binding(
        &self,
        declared: &Parameter,
        is_setting: bool,
        value: &Written,
        sink: &mut Sink,
    ) -> Option<Binding> {
        let name = declared.name.text();
        let span = match value {
            &Written::Literal(literal, span) if is_setting => {
                return literal
                    .to_value(declared.value_type?, name, span, sink)
                    .map(Binding::Value);
            }
            Written::Text(text) if is_setting || !self.settings.contains_key(text.text()) => {
                let setting = self.settings.get(text.text()).copied();
                let Some(found) = setting.or_else(|| self.parameter(text.text())) else {
                    self.unknown_binding(text, sink);
                    return None;
                };
                sink.mention(NameKind::Parameter, text.text(), text.span(), found.name.span());
                let help = match declared.value_type {
                    Some(Type::Int) => {
                        "a bare number is a float; declare it as `{ type = \"int\", default = 3 }`"
                    }
                    _ => "give both the same type",
                };
                agree((text, found.value_type), (&declared.name, declared.value_type), help, sink);
                return Some(Binding::Name(text.text().into()));
            }
            Written::Text(text) => text.span(),
            Written::Literal(_, span) => *span,
        };
        let message = format!("`{name}` is a parameter of the part, so it needs a parameter here");
        let help = "name one in quotes, or move it to the part's `settings`";
        let error = Diagnostic::new(Code::BadInclude, span, message, help);
        sink.push(error.also(declared.name.span(), "declared here"));
        None
    }

    fn unknown_binding(&self, name: &Quoted, sink: &mut Sink) {
        let (text, span) = (name.text(), name.span());
        if text.contains(['+', '-', '*', '/', '(', '.']) || text.parse::<f32>().is_ok() {
            let message = "`with` takes a value without quotes or a name, and no expression";
            let help = "pass each name by itself, and do the sum in the part";
            return sink.error(Code::WrongValue, span, message, help);
        }
        let parameters = self.parameters.0.iter().map(|it| it.name.text());
        let mut known: Vec<_> = parameters.chain(self.settings.keys().copied()).collect();
        known.sort_unstable();
        sink.unknown("setting or parameter", text, span, known.into_iter());
    }
}

type Declared<'a> = (&'a Quoted, Option<Type>);

fn agree((name, found): Declared<'_>, other: Declared<'_>, help: &str, sink: &mut Sink) {
    if let Some((found, wanted)) = found.zip(other.1).filter(|(found, wanted)| found != wanted) {
        let message = format!("`{}` is {}, but meets {}", name.text(), a(found), a(wanted));
        let error = Diagnostic::new(Code::TypeMismatch, name.span(), message, help);
        sink.push(error.also(other.0.span(), a(wanted)));
    }
}

/// The declaration that stands may have more fields than the part knows of.
fn agree_on_fields(message: &Message, standing: &Message, sink: &mut Sink) {
    let name = &message.name;
    sink.mention(NameKind::Message, name.text(), name.span(), standing.name.span());
    for (name, value_type) in &message.fields {
        if let Some((other, other_type)) =
            standing.fields.iter().find(|it| it.0.text() == name.text())
        {
            sink.mention(NameKind::Field, name.text(), name.span(), other.span());
            agree((name, *value_type), (other, *other_type), "give both the same type", sink);
            continue;
        }
        let problem =
            format!("the host's `{}` has no field `{}`", message.name.text(), name.text());
        let help = "declare the field there too, or rename one of the messages";
        let error = Diagnostic::new(Code::TypeMismatch, name.span(), problem, help);
        sink.push(error.also(standing.name.span(), "this declaration stands"));
    }
}
