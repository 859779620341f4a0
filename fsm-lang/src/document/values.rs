//! Reads a key's value as the kind that it should be.

use super::reader::{Given, Reader};
use crate::data::{Data, Entry, Kind, Quoted};
use crate::suggest::is_spelling_of;
use crate::{Code, keys};

impl Reader<'_> {
    pub(super) fn entries<'d>(&mut self, key: Given<'d>, example: &str) -> &'d [Entry] {
        if let Kind::Table(entries) = &key.value.kind {
            return entries;
        }
        let help = format!("write `{} = {{ {example} }}`", key.name);
        self.wrong(key.value, &format!("a table for `{}`", key.name), &help).unwrap_or_default()
    }

    /// The entries of a list.
    pub(super) fn list<'d>(&mut self, key: Given<'d>, example: &str) -> Vec<&'d Data> {
        let entries = self.entries(key, example);
        if let Some(named) = entries.iter().find_map(|entry| entry.key.as_ref()) {
            let message = format!("`{}` takes a list, not `key = value` entries", key.name);
            let help = format!("write `{} = {{ {example} }}`", key.name);
            self.sink.error(Code::WrongValue, named.span(), message, help);
        }
        entries.iter().filter(|entry| entry.key.is_none()).map(|entry| &entry.value).collect()
    }

    /// One string, or a list of them.
    pub(super) fn strings(&mut self, key: Given<'_>, example: &str) -> Vec<Quoted> {
        let values = match key.value.kind {
            Kind::Table(_) => self.list(key, example),
            _ => vec![key.value],
        };
        values.into_iter().filter_map(|value| self.string(Given { value, ..key })).collect()
    }

    pub(super) fn string(&mut self, key: Given<'_>) -> Option<Quoted> {
        match &key.value.kind {
            Kind::String(text) => Some(text.clone()),
            _ => self.wrong(
                key.value,
                &format!("a string for `{}`", key.name),
                "write a name in quotes",
            ),
        }
    }

    pub(super) fn flag(&mut self, key: Option<Given<'_>>) -> Option<bool> {
        let key = key?;
        let Kind::Bool(flag) = key.value.kind else {
            let help = "write `true` or `false`, without quotes";
            return self.wrong(key.value, &format!("a boolean for `{}`", key.name), help);
        };
        Some(flag)
    }

    /// The key, if it is `true`. A flag that is `false` is as good as absent.
    pub(super) fn raised<'d>(&mut self, key: Option<Given<'d>>) -> Option<Given<'d>> {
        key.filter(|_| self.flag(key).unwrap_or(true))
    }

    pub(super) fn counting_number(&mut self, key: Given<'_>) -> Option<usize> {
        let help = "write a whole number from 1 up";
        match key.value.kind {
            #[expect(clippy::cast_sign_loss, reason = "checked to be positive")]
            Kind::Number(number, _) if number >= 1.0 && number.fract() == 0.0 => {
                Some(number as usize)
            }
            Kind::Number(number, _) => {
                let message = format!("`{}` cannot be {number}", key.name);
                self.sink.error(Code::BadNumber, key.value.span, message, help);
                None
            }
            _ => self.wrong(key.value, &format!("a number for `{}`", key.name), help),
        }
    }

    /// One of `choices`, by name, in any spelling.
    pub(super) fn choice<T: Copy>(
        &mut self,
        word: &Quoted,
        what: &str,
        choices: &[T],
        name: fn(T) -> &'static str,
    ) -> Option<T> {
        let found = choices.iter().copied().find(|&each| is_spelling_of(word.text(), name(each)));
        if found.is_none() {
            self.sink.unknown(
                what,
                word.text(),
                word.span(),
                choices.iter().map(|&each| name(each)),
            );
        }
        found
    }

    pub(super) fn allow(&mut self, key: Option<Given<'_>>) -> Vec<Code> {
        let Some(key) = key else { return Vec::new() };
        let mut allowed = Vec::new();
        for word in self.strings(key, "\"unreachable\"") {
            if let Some(code) = keys::warning_named(word.text()) {
                allowed.push(code);
            } else {
                let (text, known) = (word.text().replace('_', "-"), keys::warnings());
                self.sink.unknown("warning", &text, word.span(), known.map(Code::name));
            }
        }
        allowed
    }
}
