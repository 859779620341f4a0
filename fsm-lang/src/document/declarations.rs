//! `parameters` and `messages`.

use fsm_model::{Bounds, Type, Value};

use super::literal::Literal;
use super::reader::{Given, Reader};
use crate::data::{Data, Entry, Kind, Quoted};
use crate::expression::declared_value;
use crate::keys::{FIELD_TYPES, PARAMETER_TYPES, ParameterKeys};
use crate::{Code, Span, limits};

/// A parameter or a setting.
#[derive(Clone, Debug)]
pub(crate) struct Parameter {
    pub(crate) name: Quoted,
    pub(crate) formerly: Vec<Quoted>,
    /// None after an error, so that its uses cause no more.
    pub(crate) value_type: Option<Type>,
    pub(crate) default: Option<Value>,
    /// Where a number or a boolean gives that.
    pub(crate) default_span: Option<Span>,
    pub(crate) values: Vec<Quoted>,
    pub(crate) buffer: Option<f32>,
    /// The other declaration that `buffer` was merged from.
    pub(crate) buffer_origin: Option<Span>,
    pub(crate) is_internal: Option<bool>,
    pub(crate) range: Option<Bounds>,
    pub(crate) allow: Vec<Code>,
    /// The `include`s that have brought it in, outermost first.
    pub(crate) includes: Vec<Span>,
}

#[derive(Clone, Debug)]
pub(crate) struct Message {
    pub(crate) name: Quoted,
    pub(crate) fields: Vec<(Quoted, Option<Type>)>,
    /// The `allow` of the part that it comes from.
    pub(crate) allow: Vec<Code>,
    /// As a parameter's.
    pub(crate) includes: Vec<Span>,
}

impl Parameter {
    pub(super) fn named(name: Quoted) -> Self {
        Self {
            name,
            formerly: Vec::new(),
            value_type: None,
            default: None,
            default_span: None,
            values: Vec::new(),
            buffer: None,
            buffer_origin: None,
            is_internal: None,
            range: None,
            allow: Vec::new(),
            includes: Vec::new(),
        }
    }

    /// What it starts as, if its type is known.
    pub(crate) fn initial(&self) -> Option<Value> {
        self.default.or(self.value_type.map(|value_type| value_type.decode(0)))
    }
}

impl Reader<'_> {
    pub(super) fn parameters(&mut self, key: Given<'_>) -> Vec<Parameter> {
        let entries = self.named(key, "health = \"float\"");
        if !self.sink.within(limits::PARAMETERS, entries.len(), key.span) {
            return Vec::new();
        }
        entries.into_iter().map(|(name, data)| self.parameter(name, data)).collect()
    }

    pub(super) fn parameter(&mut self, name: Quoted, data: &Data) -> Parameter {
        let mut parameter = Parameter::named(name);
        if !matches!(data.kind, Kind::Table(_)) {
            parameter.value_type = self.value_type(data, "parameter type", &PARAMETER_TYPES);
            self.enum_values(&mut parameter, None, data);
            return parameter;
        }
        let Some(ParameterKeys {
            value_type,
            default,
            values,
            buffer,
            internal,
            range,
            formerly,
            allow,
        }) = ParameterKeys::read(|place| self.keys(data, place))
        else {
            return parameter;
        };
        parameter.formerly = self.earlier_names(formerly);
        let (name_count, name_span) = (parameter.formerly.len(), parameter.name.span());
        self.sink.within(limits::EARLIER_PARAMETER_NAMES, name_count, name_span);
        parameter.allow = self.allow(allow);
        parameter.is_internal = self.flag(internal);
        let name = parameter.name.text();
        if let Some(key) = value_type {
            parameter.value_type = self.value_type(key.value, "parameter type", &PARAMETER_TYPES);
        } else {
            let message = format!("the parameter `{name}` has no `type`");
            let help = "add `type = \"float\"`, `\"int\"`, `\"bool\"` or `\"trigger\"`";
            self.sink.error(Code::MissingKey, data.span, message, help);
        }
        self.enum_values(&mut parameter, values, data);
        if let Some((key, value_type)) = buffer.zip(parameter.value_type) {
            parameter.buffer = self.number(key, "write seconds");
            if value_type != Type::Trigger {
                self.misplaced(key, "is only for a trigger", "remove it, or use a `timer`");
            }
        }
        parameter.range = range.and_then(|key| self.range(key, parameter.value_type?));
        let name = parameter.name.text();
        match default.zip(parameter.value_type) {
            Some((key, Type::Enum)) => {
                let given = self.string(key);
                let found = given.and_then(|it| {
                    declared_value(&parameter.values, it.text(), it.span(), self.sink)
                });
                parameter.default = found;
            }
            Some((key, Type::Trigger)) => {
                self.misplaced(key, "makes no sense for a trigger", "remove it, or use a `bool`");
            }
            Some((Given { value, .. }, value_type)) => {
                let help = "write it without quotes; a default names nothing, but each variant can give its own";
                let literal =
                    Literal::of(value).or_else(|| self.wrong(value, "a number or a boolean", help));
                parameter.default_span = Some(value.span);
                parameter.default =
                    literal.and_then(|it| it.to_value(value_type, name, value.span, self.sink));
            }
            None => {}
        }
        parameter
    }

    fn range(&mut self, key: Given<'_>, value_type: Type) -> Option<Bounds> {
        let help = "write `range = { 0, 100 }`";
        let ends = match key.value.entries() {
            [Entry { key: None, value: low }, Entry { key: None, value: high }] => [low, high],
            _ => return self.wrong(key.value, "two numbers for `range`", help),
        };
        if !value_type.is_number() {
            self.misplaced(key, "is only for a float, an int or a timer", "remove it");
            return None;
        }
        let [low, high] = ends.map(|end| {
            let Kind::Number(number, _) = end.kind else {
                return self.wrong(end, "a number", help);
            };
            let held_as = if value_type == Type::Int { Type::Int } else { Type::Float };
            Some((number, Literal::Number(number).to_value(held_as, "range", end.span, self.sink)?))
        });
        let (low, high) = (low?, high?);
        if low.0 > high.0 {
            let message = "this range ends before it starts";
            self.sink.error(
                Code::BadNumber,
                key.value.span,
                message,
                "write the lower number first",
            );
        }
        Some(Bounds { low: low.1, high: high.1 })
    }

    fn enum_values(&mut self, parameter: &mut Parameter, key: Option<Given<'_>>, data: &Data) {
        let (errors_before, example) = (self.sink.errors(), "\"Low\", \"High\"");
        let names = key.map_or_default(|key| self.strings(key, example));
        match (parameter.value_type, key) {
            (Some(Type::Enum), _) if names.is_empty() => {
                if self.sink.errors() == errors_before {
                    let message = format!("the enum `{}` has no `values`", parameter.name.text());
                    let help = format!("write `{{ type = \"enum\", values = {{ {example} }} }}`");
                    self.sink.error(Code::MissingKey, data.span, message, help);
                }
                parameter.value_type = None;
            }
            (Some(Type::Enum), Some(key))
                if self.sink.within(limits::VALUES, names.len(), key.span) =>
            {
                parameter.values = names.iter().map(|name| self.declared(name)).collect();
            }
            (Some(Type::Enum), _) => parameter.value_type = None,
            (Some(_), Some(key)) => {
                self.misplaced(key, "is only for an enum", "write `type = \"enum\"`, or remove it");
            }
            _ => {}
        }
    }

    fn value_type(&mut self, data: &Data, what: &str, types: &[Type]) -> Option<Type> {
        if let Kind::String(word) = &data.kind {
            return self.choice(word, what, types, Type::name);
        }
        let names: Vec<_> = types.iter().map(|each| format!("`\"{each}\"`")).collect();
        self.wrong(data, &format!("a {what}"), &format!("write one of {}", names.join(", ")))
    }

    pub(super) fn messages(&mut self, key: Given<'_>) -> Vec<Message> {
        let entries = self.entries(key, "\"jump\", hit = { damage = \"float\" }");
        if !self.sink.within(limits::MESSAGES, entries.len(), key.span) {
            return Vec::new();
        }
        entries.iter().filter_map(|entry| self.message(entry)).collect()
    }

    fn message(&mut self, Entry { key, value }: &Entry) -> Option<Message> {
        let help = "write `\"jump\"`, or `hit = { damage = \"float\" }` for a message with fields";
        let (name, fields) = match (key, &value.kind) {
            (None, Kind::String(name)) => (name, Vec::new()),
            (None, _) => return self.wrong(value, "a message's name", help),
            (Some(name), Kind::Table(_)) => {
                let key = Given { name: "message", span: name.span(), value };
                (name, self.named(key, "damage = \"float\""))
            }
            (Some(name), _) => {
                (name, self.wrong(value, "a table of fields", help).unwrap_or_default())
            }
        };
        self.sink.within(limits::FIELDS, fields.len(), name.span()).then_some(())?;
        let typed = |(name, data)| (name, self.value_type(data, "field type", &FIELD_TYPES));
        let fields = fields.into_iter().map(typed).collect();
        Some(Message { name: self.declared(name), fields, allow: Vec::new(), includes: Vec::new() })
    }
}
