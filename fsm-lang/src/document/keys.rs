//! Matches a table's entries with the keys of its place.

use super::reader::{Given, Reader};
use crate::data::{Data, Entry, Kind, Quoted};
use crate::keys::{Key, Place};
use crate::suggest::{is_spelling_of, nearest};
use crate::{Code, Diagnostic, suggestion};

impl Reader<'_> {
    /// What `table` gives for each key of `place`.
    pub(super) fn keys<'d, const N: usize>(
        &mut self,
        table: &'d Data,
        place: Place,
    ) -> Option<[Option<Given<'d>>; N]> {
        let mut found = [None; N];
        self.fill_keys(table, place, &mut found).map(|()| found)
    }

    /// Not generic, since every game waits for this crate to compile.
    fn fill_keys<'d>(
        &mut self,
        table: &'d Data,
        place: Place,
        found: &mut [Option<Given<'d>>],
    ) -> Option<()> {
        let (what, keys) = (place.described(), place.keys());
        let example = || {
            let names: Vec<_> = names(place).collect();
            format!("write `key = value` entries in braces; the keys are {}", names.join(", "))
        };
        let Kind::Table(entries) = &table.kind else {
            return self.wrong(table, &format!("a table for {what}"), &example());
        };
        let mut guesses = Vec::new();
        for Entry { key, value } in entries.iter() {
            if self.sink.is_closed() {
                return None;
            }
            let Some(key) = key else {
                self.wrong::<()>(value, &format!("`key = value` in {what}"), &example());
                self.excuse_names(value);
                continue;
            };
            let (text, span) = (key.text(), key.span());
            let Some(index) = keys.iter().position(|known| known.is_spelt(text)) else {
                let meant = self.unknown_key(key, value, place);
                guesses.extend(meant.map(|name| Given { name, span, value }));
                continue;
            };
            match found[index] {
                Some(first) => {
                    self.sink.twice(&format!("the key `{}`", first.name), span, first.span);
                }
                None => found[index] = Some(Given { name: keys[index].name, span, value }),
            }
        }
        // Reading a misspelt key as meant finds the errors inside it, and invents none.
        for (given, name) in found.iter_mut().zip(names(place)) {
            *given = given.or_else(|| guesses.iter().copied().find(|guess| guess.name == name));
        }
        Some(())
    }

    /// Reports a key that `place` lacks, and returns the one that was probably meant.
    fn unknown_key(&mut self, key: &Quoted, value: &Data, place: Place) -> Option<&'static str> {
        let text = key.text();
        let meant = probably_meant(text, place);
        let looks_like_state = names(place).any(|name| name == "states")
            && text.starts_with(char::is_uppercase)
            && matches!(value.kind, Kind::Table(_));
        let help = match meant {
            Some(name) => format!("did you mean `{name}`?"),
            None if looks_like_state => format!("a state goes in `states = {{ {text} = ... }}`"),
            None => suggestion(text, names(place)),
        };
        let message = format!("unknown key `{text}` in {}", place.described());
        self.sink.push(
            Diagnostic::new(Code::UnknownKey, key.span(), message, help).slip(None, text, meant),
        );
        if meant.is_none() && matches!(value.kind, Kind::Table(_)) {
            self.sink.excuse(text);
            self.excuse_names(value);
        }
        meant
    }
}

fn names(place: Place) -> impl Iterator<Item = &'static str> + Clone {
    place.keys().iter().map(|key| key.name)
}

/// The key that `word` most likely stands for: a slip, a short form, or another library's term.
fn probably_meant(word: &str, place: Place) -> Option<&'static str> {
    let is_term = |key: &&Key| key.other_terms.iter().any(|term| is_spelling_of(word, term));
    place.keys().iter().find(is_term).map(|key| key.name).or_else(|| nearest(word, names(place)))
}
