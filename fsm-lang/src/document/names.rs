//! Names at the places that declare them.

use super::reader::{Given, Reader};
use crate::data::{Data, Kind, Quoted};
use crate::{Code, limits};

/// Whether no name may hold this character. A `.` comes after a scope, and before a field.
pub(crate) fn is_forbidden_in_name(character: char) -> bool {
    character == '.' || character.is_control()
}

impl Reader<'_> {
    /// The entries of a table of `Name = ...`.
    pub(super) fn named<'d>(&mut self, key: Given<'d>, example: &str) -> Vec<(Quoted, &'d Data)> {
        let (mut named, mut is_reported) = (Vec::new(), false);
        for entry in self.entries(key, example) {
            match &entry.key {
                Some(name) => named.push((self.declared(name), &entry.value)),
                None if matches!(entry.value.kind, Kind::Invalid) => {}
                None if is_reported => self.excuse_names(&entry.value),
                None => {
                    let message = format!("`{}` takes `Name = ...` entries, not a list", key.name);
                    let help = format!("write `{} = {{ {example} }}`", key.name);
                    self.sink.error(Code::WrongValue, entry.value.span, message, help);
                    self.excuse_names(&entry.value);
                    is_reported = true;
                }
            }
        }
        named
    }

    /// `formerly` or `retired`.
    pub(super) fn earlier_names(&mut self, key: Option<Given<'_>>) -> Vec<Quoted> {
        let names = key.map_or_default(|key| self.strings(key, "\"OldName\""));
        names.iter().map(|name| self.declared(name)).collect()
    }

    /// A state's `formerly`, whose names may have scopes.
    pub(super) fn earlier_full_names(&mut self, key: Option<Given<'_>>) -> Vec<Quoted> {
        let names = key.map_or_default(|key| self.strings(key, "\"OldName\""));
        for name in &names {
            if self.sink.within(limits::NAME, name.text().len(), name.span()) {
                for piece in name.text().split('.') {
                    self.declared(&Quoted::whole(piece, name.span()));
                }
            }
        }
        names
    }

    pub(super) fn declared_string(&mut self, key: Given<'_>) -> Option<Quoted> {
        self.string(key).map(|name| self.declared(&name))
    }

    /// Checks a name at the place that declares it.
    pub(super) fn declared(&mut self, name: &Quoted) -> Quoted {
        let (text, span) = (name.text(), name.span());
        if !self.sink.within(limits::NAME, text.len(), span) {
            return name.clone();
        }
        if text.is_empty() {
            self.sink.error(Code::BadName, span, "a name cannot be empty", "give it a name");
        } else if let Some(bad) = text.chars().find(|&c| is_forbidden_in_name(c)) {
            let message = format!("the name `{text}` holds `{bad}`");
            let help =
                "a name may hold anything but `.` and control characters; try `_` or a space";
            self.sink.error(Code::BadName, span, message, help);
        }
        name.clone()
    }
}
