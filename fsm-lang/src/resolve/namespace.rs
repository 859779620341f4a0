//! The names of one kind, which must differ both as written and as Rust identifiers.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::identifier::normalised;
use crate::index::Declaration;
use crate::{Code, Diagnostic, NameKind, Span};

pub(super) struct Namespace<'a> {
    kind: NameKind,
    /// The message of its fields, or the parameter of its values.
    owner: Option<&'a str>,
    identifier: fn(&str) -> String,
    declared: Vec<&'a Quoted>,
    by_name: HashMap<&'a str, usize>,
    by_identifier: HashMap<String, usize>,
}

impl<'a> Namespace<'a> {
    pub(super) fn new(kind: NameKind, identifier: fn(&str) -> String) -> Self {
        let (by_name, by_identifier) = Default::default();
        Self { kind, owner: None, identifier, declared: Vec::new(), by_name, by_identifier }
    }

    pub(super) fn of(self, owner: &'a Quoted) -> Self {
        Self { owner: Some(owner.text()), ..self }
    }

    /// Gives `name` the next index, even if it is at fault.
    pub(super) fn declare(&mut self, name: &'a Quoted, sink: &mut Sink) -> usize {
        let (index, kind, text) = (self.declared.len(), self.kind.noun(), name.text());
        self.note_declaration(name, sink);
        self.declared.push(name);
        self.by_name.entry(text).or_insert(index);
        match self.by_identifier.entry((self.identifier)(text)) {
            Entry::Vacant(free) => drop(free.insert(index)),
            Entry::Occupied(taken) => {
                let first = self.declared[*taken.get()];
                let (code, message) = if first.text() == text {
                    (Code::Duplicate, format!("the {kind} `{text}` is given twice"))
                } else {
                    let (first, rust) = (first.text(), taken.key());
                    (
                        Code::NameClash,
                        format!("the {kind}s `{first}` and `{text}` are both `{rust}` in Rust"),
                    )
                };
                let help = if first.text() != text && normalised(first.text()) == normalised(text) {
                    "they are two ways to write the same letters in Unicode; rename one of them"
                } else if self.kind == NameKind::State && first.text() == text {
                    "rename one of them, or give a parent of one `scoped = true`"
                } else {
                    "rename one of them"
                };
                let error = Diagnostic::new(code, name.span(), message, help);
                sink.push(error.also(first.span(), "the first one"));
            }
        }
        index
    }

    pub(super) fn get(&self, name: &str) -> Option<usize> {
        self.by_name.get(name).copied()
    }

    pub(super) fn find(&self, name: &str, span: Span, sink: &mut Sink) -> Option<usize> {
        self.find_piece(name, (name, 0), span, sink)
    }

    /// For a name that is one piece of what is written, with so many more after it.
    pub(super) fn find_piece(
        &self,
        name: &str,
        written: (&str, usize),
        span: Span,
        sink: &mut Sink,
    ) -> Option<usize> {
        let found = self.get(name);
        match found {
            Some(index) => {
                sink.mention_piece(self.kind, written, span, self.declared[index].span());
            }
            None => sink.undeclared(self.kind, name, span, self.names()),
        }
        found
    }

    /// For names that their first use declares.
    pub(super) fn find_or_declare(&mut self, name: &'a Quoted, sink: &mut Sink) -> usize {
        let Some(index) = self.get(name.text()) else { return self.declare(name, sink) };
        self.mention(index, name.text(), name.span(), sink);
        index
    }

    pub(super) fn mention(&self, index: usize, written: &str, span: Span, sink: &mut Sink) {
        sink.mention(self.kind, written, span, self.declared[index].span());
    }

    fn note_declaration(&self, name: &Quoted, sink: &mut Sink) {
        let (kind, text, span) = (self.kind, name.text(), name.span());
        let Some(index) = sink.index.as_mut().filter(|_| kind != NameKind::Enum) else { return };
        let owner = self.owner.map(Into::into);
        index.declarations.push(Declaration { kind, name: text.into(), owner, span });
        sink.mention(kind, text.rsplit('.').next().unwrap_or(text), span, span);
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.declared.iter().map(|name| name.text())
    }

    /// Whether every name has an identifier of its own.
    pub(super) fn is_sound(&self) -> bool {
        self.by_identifier.len() == self.declared.len()
    }
}
