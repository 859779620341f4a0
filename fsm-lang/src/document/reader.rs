//! What all parts of the reader share.

use crate::data::{Data, Entry, Kind};
use crate::diagnostic::Sink;
use crate::{Code, Span};

pub(super) struct Reader<'a> {
    pub(super) sink: &'a mut Sink,
    /// How many have been read, for their limits.
    pub(super) states: usize,
    pub(super) transitions: usize,
}

/// One `key = value` whose key the language knows.
#[derive(Clone, Copy)]
pub(super) struct Given<'d> {
    pub(super) name: &'static str,
    pub(super) span: Span,
    pub(super) value: &'d Data,
}

impl Reader<'_> {
    /// `data` is not read, so whatever it declares would seem unknown wherever it is used.
    pub(super) fn excuse_names(&mut self, data: &Data) {
        match &data.kind {
            Kind::String(name) => self.sink.excuse(name.text()),
            Kind::Table(entries) => {
                for Entry { key, value } in entries.iter() {
                    if let Some(name) = key {
                        self.sink.excuse(name.text());
                    }
                    self.excuse_names(value);
                }
            }
            _ => {}
        }
    }

    /// Reports that `found` is not what was `expected`.
    pub(super) fn wrong<T>(&mut self, found: &Data, expected: &str, help: &str) -> Option<T> {
        if !matches!(found.kind, Kind::Invalid) {
            let message = format!("expected {expected}, found {}", found.kind.describe());
            self.sink.error(Code::WrongValue, found.span, message, help);
        }
        None
    }

    pub(super) fn misplaced(&mut self, key: Given<'_>, problem: &str, help: &str) {
        self.sink.error(Code::MisplacedKey, key.span, format!("`{}` {problem}", key.name), help);
    }
}
