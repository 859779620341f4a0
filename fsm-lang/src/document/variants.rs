//! `settings` and `variants`.

use fsm_model::Type;

use super::assignments::{Assignment, Written};
use super::declarations::Parameter;
use super::literal::Literal;
use super::reader::{Given, Reader};
use crate::data::{Data, Kind, Quoted};
use crate::keys::{PARAMETER_TYPES, SETTING_TYPES};
use crate::suggest::is_spelling_of;
use crate::{Code, limits};

#[derive(Clone, Debug)]
pub(crate) struct Variant {
    pub(crate) name: Quoted,
    pub(crate) like: Option<Quoted>,
    pub(crate) values: Vec<Assignment>,
}

impl Reader<'_> {
    pub(super) fn settings(&mut self, key: Given<'_>) -> Vec<Parameter> {
        let entries = self.named(key, "sight = 8");
        if !self.sink.within(limits::PARAMETERS, entries.len(), key.span) {
            return Vec::new();
        }
        entries.into_iter().map(|(name, data)| self.setting(name, data)).collect()
    }

    fn setting(&mut self, name: Quoted, data: &Data) -> Parameter {
        if let Some(literal) = Literal::of(data) {
            let value_type = if let Literal::Bool(_) = literal { Type::Bool } else { Type::Float };
            let default = literal.to_value(value_type, name.text(), data.span, self.sink);
            let (value_type, default_span) = (Some(value_type), Some(data.span));
            return Parameter { value_type, default, default_span, ..Parameter::named(name) };
        }
        if matches!(&data.kind, Kind::String(word) if !PARAMETER_TYPES.iter().any(|it| is_spelling_of(word.text(), it.name())))
        {
            let help = "write it without quotes; for one of several names, use an `enum` parameter, which variants can list too";
            self.wrong::<()>(data, "a number or a boolean", help);
            return Parameter::named(name);
        }
        let mut setting = self.parameter(name, data);
        for name in ["internal", "range"] {
            let key = data.entries().iter().find_map(|entry| {
                let key = entry.key.as_ref().filter(|key| is_spelling_of(key.text(), name))?;
                Some(Given { name, span: key.span(), value: &entry.value })
            });
            if let Some(key) = key {
                self.misplaced(key, "is not for a setting, which nothing sets", "remove it");
            }
        }
        if let Some(found) = setting.value_type.take_if(|found| !SETTING_TYPES.contains(found)) {
            let message = format!("a setting cannot be {}", super::a(found));
            let help =
                "use `float`, `int` or `bool`; or make it a parameter, which variants can list too";
            let span = data.get("type").unwrap_or(data).span;
            self.sink.error(Code::WrongValue, span, message, help);
            setting.default = None;
        }
        setting
    }

    pub(super) fn variants(&mut self, key: Given<'_>) -> Vec<Variant> {
        let entries = self.named(key, "Scout = { sight = 20 }");
        if !self.sink.within(limits::VARIANTS, entries.len(), key.span) {
            return Vec::new();
        }
        entries.into_iter().map(|(name, data)| self.variant(name, data)).collect()
    }

    fn variant(&mut self, name: Quoted, value: &Data) -> Variant {
        let mut values =
            self.literals(Given { name: "variant", span: name.span(), value }, "sight = 20");
        let like = values.extract_if(.., |each| each.name.text() == "like").last();
        let like = like.and_then(|like| match like.value {
            Written::Text(name) => Some(name),
            Written::Literal(_, span) => {
                let help = "write `like = \"Scout\"`";
                self.sink.error(Code::WrongValue, span, "`like` takes a variant's name", help);
                None
            }
        });
        Variant { name, like, values }
    }
}
