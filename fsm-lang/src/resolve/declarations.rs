//! Declares the parameters, settings, enums and messages.

use fsm_model::{Field, Message, Parameter, Slots, Type};

use super::namespace::Namespace;
use super::{Resolver, texts};
use crate::document::{self, Document};
use crate::{Code, Diagnostic, NameKind, identifier};

impl<'a> Resolver<'a> {
    /// The parameter or setting with this index in their namespace.
    pub(super) fn declared(&self, index: usize) -> &'a document::Parameter {
        let Document { parameters, settings, .. } = self.document;
        parameters.get(index).unwrap_or_else(|| &settings[index - parameters.len()])
    }

    pub(super) fn parameters(&mut self) -> Vec<Parameter> {
        let document = self.document;
        for (kind, all) in [("parameter", &document.parameters), ("setting", &document.settings)] {
            for document::Parameter { name, includes, .. } in all {
                self.parameters.declare(name, self.sink);
                if let Some(constant) =
                    document.constants.get(name.text()).filter(|_| includes.is_empty())
                {
                    let message = format!("`{}` is both a {kind} and a constant", name.text());
                    let error = Diagnostic::new(
                        Code::NameClash,
                        name.span(),
                        message,
                        "rename the constant",
                    );
                    self.sink.push(error.also(constant.name, "the constant"));
                }
            }
        }
        let declared = document.parameters.iter().map(|parameter| {
            let value_type = parameter.value_type.unwrap_or(Type::Float);
            let default = parameter.default.unwrap_or(value_type.decode(0));
            Parameter {
                name: parameter.name.text().into(),
                formerly: texts(&parameter.formerly),
                value_type,
                values: texts(&parameter.values),
                default,
                is_internal: parameter.is_internal.unwrap_or(false),
                range: parameter.range,
                slot: Slots::NONE.first,
                excess: None,
            }
        });
        declared.collect()
    }

    /// Each enum becomes a Rust type, and each of its values a variant.
    pub(super) fn check_enums(&mut self) {
        let mut types = Namespace::new(NameKind::Enum, identifier::variant);
        let enums = self.document.parameters.iter().filter(|it| it.value_type == Some(Type::Enum));
        // Parameters that clash have been reported already.
        for parameter in enums.filter(|_| self.parameters.is_sound()) {
            let mut values =
                Namespace::new(NameKind::Value, identifier::variant).of(&parameter.name);
            types.declare(&parameter.name, self.sink);
            for value in &parameter.values {
                values.declare(value, self.sink);
            }
            self.are_enums_distinct &= values.is_sound() && types.is_sound();
        }
    }

    pub(super) fn messages(&mut self) -> Vec<Message> {
        let declared = self.document.messages.iter().map(|message| {
            self.messages.declare(&message.name, self.sink);
            let mut names = Namespace::new(NameKind::Field, identifier::snake).of(&message.name);
            let fields = message.fields.iter().map(|(name, value_type)| {
                names.declare(name, self.sink);
                Field { name: name.text().into(), value_type: value_type.unwrap_or(Type::Float) }
            });
            let fields = fields.collect();
            self.fields.push(names);
            Message { name: message.name.text().into(), fields }
        });
        declared.collect()
    }
}
