//! The entries of `conditions`.

use fsm_model::Operator;

use super::assignments::Written;
use super::reader::{Given, Reader};
use crate::data::{Data, Entry, Kind, Quoted};
use crate::{Code, Span};

/// One entry of `conditions`.
#[derive(Clone, Debug)]
pub(crate) enum Clause {
    Expression(Quoted),
    Single(Quoted),
    Triple { name: Quoted, operator: (Operator, Span), value: Written },
}

impl Clause {
    pub(crate) fn span(&self) -> Span {
        let (Self::Expression(text) | Self::Single(text) | Self::Triple { name: text, .. }) = self;
        text.span()
    }
}

const FORMS: &str = "write `{ \"health\", \"<\", 20 }`, `{ \"wasHit\" }` or `\"health < 20\"`";

impl Reader<'_> {
    pub(super) fn conditions(&mut self, key: Given<'_>) -> Vec<Clause> {
        let entries = match key.value.kind {
            Kind::Table(_) => self.list(key, "{ \"health\", \"<\", 20 }"),
            _ => vec![key.value],
        };
        if let [_, Data { kind: Kind::String(second), .. }, ..] = entries[..]
            && !second.text().is_empty()
            && second.text().chars().all(|c| "<>=~!≤≥≠".contains(c))
        {
            let message = "this triple lacks its outer braces";
            let help = "`conditions` is a list of them: `{ { \"health\", \"<\", 20 } }`";
            self.sink.error(Code::BadCondition, key.value.span, message, help);
            return Vec::new();
        }
        entries.into_iter().filter_map(|entry| self.clause(entry)).collect()
    }

    fn clause(&mut self, data: &Data) -> Option<Clause> {
        let entries = match &data.kind {
            Kind::String(text) => return Some(Clause::Expression(text.clone())),
            Kind::Table(entries) => entries,
            _ => return self.wrong(data, "a condition", FORMS),
        };
        match &entries[..] {
            _ if entries.iter().any(|entry| matches!(entry.value.kind, Kind::Invalid)) => None,
            [Entry { key: None, value: name }] => self.subject(name).map(Clause::Single),
            [name, operator, value] if entries.iter().all(|entry| entry.key.is_none()) => {
                let name = self.subject(&name.value);
                let operator = self.operator(&operator.value).zip(Some(operator.value.span));
                let value = Written::of(&value.value)
                    .or_else(|| self.wrong(&value.value, "a number or a boolean", FORMS));
                Some(Clause::Triple { name: name?, operator: operator?, value: value? })
            }
            _ => {
                let message = "a condition in braces has one part or three, and no keys";
                self.sink.error(Code::BadCondition, data.span, message, FORMS);
                None
            }
        }
    }

    fn subject(&mut self, data: &Data) -> Option<Quoted> {
        match &data.kind {
            Kind::String(name) => Some(name.clone()),
            _ => self.wrong(data, "a parameter's name", FORMS),
        }
    }

    fn operator(&mut self, data: &Data) -> Option<Operator> {
        let Kind::String(symbol) = &data.kind else {
            return self.wrong(data, "an operator", FORMS);
        };
        let operator = Operator::parse(symbol.text());
        if operator.is_none() {
            crate::expression::report_operator(symbol.text(), data.span, self.sink);
        }
        operator
    }
}
