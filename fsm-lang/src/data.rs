//! Untyped values with their places: what every file format is parsed into.

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;

use crate::Span;
use crate::diagnostic::Sink;
pub(crate) use crate::source::Quoted;
use crate::suggest::is_spelling_of;

/// A parsed file.
#[derive(Debug)]
pub(crate) struct File {
    pub(crate) machine: Data,
    pub(crate) constants: Constants,
    /// The parts that a built file carries, by what its `include`s call them.
    pub(crate) parts: BTreeMap<String, Rc<Self>>,
}

/// The file's `local`s, which expression strings may name.
pub(crate) type Constants = BTreeMap<String, Constant>;

#[derive(Clone, Debug)]
pub(crate) struct Constant {
    pub(crate) name: Span,
    pub(crate) value: Data,
}

/// Cloning is cheap, so a constant costs no memory however often it is used.
#[derive(Clone, Debug)]
pub(crate) struct Data {
    pub(crate) kind: Kind,
    pub(crate) span: Span,
}

impl Data {
    /// A table's entries. Any other value has none.
    pub(crate) fn entries(&self) -> &[Entry] {
        if let Kind::Table(entries) = &self.kind { entries } else { &[] }
    }

    /// About as many bytes as it would take with its constants written out.
    pub(crate) fn weight(&self) -> usize {
        let entry =
            |it: &Entry| it.key.as_ref().map_or(0, |key| key.text().len()) + it.value.weight();
        match &self.kind {
            Kind::String(text) => 1 + text.text().len(),
            _ => 1 + self.entries().iter().map(entry).sum::<usize>(),
        }
    }

    /// The value of one of the language's keys, however it is spelt.
    pub(crate) fn get(&self, key: &str) -> Option<&Self> {
        let is_key = |word: &Quoted| is_spelling_of(word.text(), key);
        let found = self.entries().iter().find(|entry| entry.key.as_ref().is_some_and(is_key));
        found.map(|entry| &entry.value)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Kind {
    /// Lua's `nil` or JSON's `null`. A table never holds one.
    Nil,
    Bool(bool),
    Number(f64, NumberKind),
    String(Quoted),
    Table(Rc<[Entry]>),
    /// Already reported; later phases pass over it in silence.
    Invalid,
}

/// Lua tells `2` from `2.0`, and so does an expression that names a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberKind {
    Integer,
    Float,
}

impl Kind {
    pub(crate) fn describe(&self) -> &'static str {
        match self {
            Self::Nil => "`nil`",
            Self::Bool(_) => "a boolean",
            Self::Number(..) => "a number",
            Self::String(_) => "a string",
            Self::Table(_) => "a table",
            Self::Invalid => "an invalid value",
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) key: Option<Quoted>,
    pub(crate) value: Data,
}

/// The table of `entries`, of which those that are `nil` are left out.
pub(crate) fn table(mut entries: Vec<Entry>, sink: &mut Sink) -> Kind {
    let is_nil = |entry: &Entry| matches!(entry.value.kind, Kind::Nil);
    if entries.iter().any(is_nil) {
        // Later phases find the other repeats, but will not see these entries.
        let mut seen: HashMap<&str, (Span, bool)> = HashMap::new();
        for entry in &entries {
            let Some(key) = &entry.key else { continue };
            if let Some((earlier, was_nil)) = seen.insert(key.text(), (key.span(), is_nil(entry)))
                && (was_nil || is_nil(entry))
            {
                sink.twice(&format!("the key `{}`", key.text()), key.span(), earlier);
            }
        }
        entries.retain(|entry| !is_nil(entry));
    }
    Kind::Table(entries.into())
}
