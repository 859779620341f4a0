//! A valid file as plain data, with one spelling for everything and defaults left out.
//!
//! It goes by the types in the key table, so a new key of a known type needs nothing here.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use fsm_model::{Operator, Type};
use unicode_ident::is_xid_continue;

use super::node::{Entries, Node};
use crate::data::{Data, Entry, Kind, NumberKind};
use crate::document::is_forbidden_in_name;
use crate::include::Unit;
use crate::keys::{self, FIELD_TYPES, Key, Place, Shape, VERSION};
use crate::limits;
use crate::suggest::is_spelling_of;

/// `stem` names a machine that does not name itself.
pub(super) fn machine<'a>(unit: &'a Unit, stem: &str) -> Node<'a> {
    let mut carried = Carried::default();
    let mut keys = file(unit, &mut carried);
    let mut head = vec![("version".into(), Node::Number(VERSION.into()))];
    // A stem may hold what a name may not.
    let stem = stem.replace(is_forbidden_in_name, "_");
    if unit.file.machine.get("name").is_none() && (1..=limits::NAME.most).contains(&stem.len()) {
        head.push(("name".into(), Node::Text(stem.into())));
    }
    head.append(&mut keys);
    let mut parts = Vec::new();
    while let Some((name, part)) = carried.parts.get(parts.len()).cloned() {
        parts.push((name.into(), Node::Map(file(part, &mut carried))));
    }
    head.extend(Node::Map(parts).unless_empty().map(|map| ("parts".into(), map)));
    Node::Map(head)
}

/// The keys of one file, but for its `version`.
fn file<'a>(unit: &'a Unit, carried: &mut Carried<'a>) -> Entries<'a> {
    let mut exporter = Exporter { unit, carried, words: HashSet::new() };
    let mut keys = exporter.keys(&unit.file.machine, Place::Machine);
    keys.retain(|(key, _)| key != "version");
    // Expression strings keep their wording, and so need the constants that they name.
    let named =
        unit.file.constants.iter().filter(|(name, _)| exporter.words.contains(name.as_str()));
    let constants =
        named.filter_map(|(name, each)| Some((name.into(), export_constant(&each.value)?)));
    if let Some(constants) = Node::Map(constants.collect()).unless_empty() {
        let place = keys.iter().take_while(|(key, _)| key == "name").count();
        keys.insert(place, ("constants".into(), constants));
    }
    keys
}

/// The parts that the output carries, in order of first use, each under a name of its own.
#[derive(Default)]
struct Carried<'a> {
    parts: Vec<(String, &'a Unit)>,
    names: HashMap<*const Unit, String>,
    taken: HashSet<String>,
}

impl<'a> Carried<'a> {
    fn name(&mut self, part: &'a Unit) -> String {
        let name = self.names.entry(part).or_insert_with(|| {
            // A built file may carry a part of the same path as one on disk.
            let mut name = part.key.clone();
            while !self.taken.insert(name.clone()) {
                name.insert_str(0, "./");
            }
            self.parts.push((name.clone(), part));
            name
        });
        name.clone()
    }
}

struct Exporter<'a, 'c> {
    unit: &'a Unit,
    carried: &'c mut Carried<'a>,
    /// Every word of the expression strings so far.
    words: HashSet<&'a str>,
}

impl<'a> Exporter<'a, '_> {
    fn table(&mut self, table: &'a Data, place: Place) -> Node<'a> {
        let mut keys = self.keys(table, place);
        match &keys[..] {
            [(only, _)] if place.shorthand() == Some(only) => keys.remove(0).1,
            _ => Node::Map(keys),
        }
    }

    fn keys(&mut self, table: &'a Data, place: Place) -> Entries<'a> {
        let mut keys = Vec::new();
        for key in place.keys() {
            let value = match table.kind {
                Kind::Table(_) => table.get(key.name),
                _ => (place.shorthand() == Some(key.name)).then_some(table),
            };
            let node = value.and_then(|value| self.value(value, key.shape)?.unless_empty());
            keys.extend(node.or_else(|| implied(key, table)).map(|node| (key.name.into(), node)));
        }
        // Children can run for pages, and would part a state from the rest of its keys.
        keys.sort_by_key(|(key, _): &(Cow<'_, str>, _)| key == "states");
        keys
    }

    /// None for a value that is as good as absent.
    fn value(&mut self, value: &'a Data, shape: Shape) -> Option<Node<'a>> {
        match shape {
            Shape::Flag(default) => matches!(value.kind, Kind::Bool(flag) if flag != default)
                .then_some(Node::Bool(!default)),
            Shape::Count(_) | Shape::Seconds => literal(value),
            Shape::FlagOrName if matches!(value.kind, Kind::Bool(false)) => None,
            Shape::Literal | Shape::FlagOrName => literal(value).or_else(|| name(value)),
            Shape::Amount => literal(value).or_else(|| self.expression(value)),
            Shape::Claim => self.expression(value),
            Shape::Range => Some(Node::List(items(value).filter_map(literal).collect())),
            Shape::Assignments => Some(named(value, |each| self.value(each, Shape::Amount))),
            Shape::Name | Shape::State => name(value),
            Shape::Names(_) | Shape::EarlierStates => {
                Some(Node::text_or_list(items(value).filter_map(name).collect()))
            }
            Shape::Word(words) => word(value, &words()),
            Shape::Warnings => {
                let codes = items(value).filter_map(|word| keys::warning_named(text(word)?));
                Some(Node::List(codes.map(|code| Node::Text(code.name().into())).collect()))
            }
            Shape::Conditions => {
                Some(Node::text_or_list(items(value).filter_map(|it| self.clause(it)).collect()))
            }
            Shape::Settings => Some(named(value, |each| {
                literal(each).or_else(|| Some(self.table(each, Place::Parameter)))
            })),
            Shape::Variants => Some(named(value, |each| self.value(each, Shape::Arguments))),
            Shape::Arguments => Some(named(value, |each| self.value(each, Shape::Literal))),
            Shape::Path => {
                Some(Node::Text(self.carried.name(self.unit.parts.get(text(value)?)?).into()))
            }
            Shape::Messages => Some(messages(value)),
            Shape::List(place) => {
                Some(Node::List(items(value).map(|item| self.table(item, place)).collect()))
            }
            Shape::Named(place, _) => Some(named(value, |each| Some(self.table(each, place)))),
        }
    }

    fn clause(&mut self, clause: &'a Data) -> Option<Node<'a>> {
        match clause.entries() {
            [single] => Some(Node::List(vec![name(&single.value)?])),
            [subject, operator, value] => {
                let symbol = Node::Text(Operator::parse(text(&operator.value)?)?.symbol().into());
                Some(Node::List(vec![
                    name(&subject.value)?,
                    symbol,
                    self.value(&value.value, Shape::Literal)?,
                ]))
            }
            _ => self.expression(clause),
        }
    }

    fn expression(&mut self, value: &'a Data) -> Option<Node<'a>> {
        self.words.extend(text(value)?.split(|c| !is_xid_continue(c)));
        name(value)
    }
}

/// What follows from the order of states is always written, so a tool that sorts keys changes nothing.
fn implied<'a>(key: &Key, table: &'a Data) -> Option<Node<'a>> {
    let is_parallel =
        || table.get("parallel").is_some_and(|it| matches!(it.kind, Kind::Bool(true)));
    let children = || table.get("states").map_or(&[][..], Data::entries).iter();
    let names = || children().filter_map(|it| Some(Node::Text(it.key.as_ref()?.text().into())));
    match key.name {
        "initialState" if !is_parallel() => names().next(),
        "regions" if is_parallel() && children().len() > 1 => Some(Node::List(names().collect())),
        _ => None,
    }
}

/// JSON cannot mix names with `name = fields`, so one message with fields makes all into keys.
fn messages(list: &Data) -> Node<'_> {
    let field_types = FIELD_TYPES.map(Type::name);
    let messages = list.entries().iter().filter_map(|Entry { key, value }| {
        let name = key.as_ref().map_or_else(|| text(value), |key| Some(key.text()))?;
        Some((Cow::from(name), named(value, |field| word(field, &field_types))))
    });
    if list.entries().iter().all(|message| message.value.entries().is_empty()) {
        Node::List(messages.map(|(name, _)| Node::Text(name)).collect())
    } else {
        Node::Map(messages.collect())
    }
}

fn named<'a>(table: &'a Data, mut export: impl FnMut(&'a Data) -> Option<Node<'a>>) -> Node<'a> {
    let entries = table.entries().iter();
    Node::Map(
        entries
            .filter_map(|it| Some((it.key.as_ref()?.text().into(), export(&it.value)?)))
            .collect(),
    )
}

/// A list's entries, or the one value that stands for a list.
fn items(value: &Data) -> impl Iterator<Item = &Data> {
    let alone = Some(value).filter(|value| !matches!(value.kind, Kind::Table(_)));
    alone.into_iter().chain(value.entries().iter().map(|entry| &entry.value))
}

fn word(value: &Data, words: &[&'static str]) -> Option<Node<'static>> {
    let given = text(value)?;
    words.iter().find(|word| is_spelling_of(given, word)).map(|&word| Node::Text(word.into()))
}

fn export_constant(value: &Data) -> Option<Node<'static>> {
    match value.kind {
        Kind::Number(number, NumberKind::Float) => Some(Node::Float(number)),
        _ => literal(value),
    }
}

fn literal(value: &Data) -> Option<Node<'static>> {
    match value.kind {
        Kind::Number(number, _) => Some(Node::Number(number)),
        Kind::Bool(flag) => Some(Node::Bool(flag)),
        _ => None,
    }
}

fn name(value: &Data) -> Option<Node<'_>> {
    text(value).map(|text| Node::Text(text.into()))
}

fn text(value: &Data) -> Option<&str> {
    if let Kind::String(quoted) = &value.kind { Some(quoted.text()) } else { None }
}
