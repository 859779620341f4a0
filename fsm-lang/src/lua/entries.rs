//! Puts a table's entries as written into the form that JSON has too: no numbers, and no `nil`.

use std::rc::Rc;

use super::Parser;
use super::value::{Index, Value};
use crate::data::{self, Entry, Kind, Quoted};
use crate::{Code, Diagnostic, Span};

pub(super) enum Key {
    Name(Quoted),
    /// `[2] = ...`
    Number(i64, Span),
    /// The next place in the list.
    None,
}

impl Parser<'_> {
    pub(super) fn finish_table(&mut self, mut written: Vec<(Key, Value)>, span: Span) -> Value {
        let needs_numbers = |(key, value): &(Key, Value)| {
            matches!((key, &value.data.kind), (Key::Number(..), _) | (Key::None, Kind::Nil))
        };
        if self.is_in_local || written.iter().any(needs_numbers) {
            self.order_list(&mut written);
        }
        let fields = self.is_in_local.then(|| {
            let fields = written.iter().filter_map(|(key, value)| match key {
                Key::Name(name) => Some((Index::Name(name.text().into()), value.clone())),
                Key::Number(number, _) => Some((Index::Number(*number), value.clone())),
                Key::None => None,
            });
            Rc::new(fields.collect())
        });
        let entries = written.into_iter().map(|(key, value)| Entry {
            key: if let Key::Name(name) = key { Some(name) } else { None },
            value: value.data,
        });
        let mut table = Value::new(data::table(entries.collect(), self.lexer.sink), span);
        table.fields = fields;
        table
    }

    /// Numbers the entries that have no name, and sorts them within the places that they take up.
    fn order_list(&mut self, written: &mut [(Key, Value)]) {
        let (mut list, mut count) = (Vec::new(), 0);
        for (key, value) in &*written {
            count += i64::from(matches!(key, Key::None));
            match *key {
                Key::Name(_) => {}
                Key::Number(number, span) => list.push((number, span, value.clone())),
                Key::None => list.push((count, value.data.span, value.clone())),
            }
        }
        list.sort_by_key(|&(number, ..)| number);
        // An entry that could not be read may have had any number.
        if !list.iter().any(|(.., value)| value.is_invalid()) {
            self.check_numbers(&list);
        }
        let places = written.iter_mut().filter(|(key, _)| !matches!(key, Key::Name(_)));
        for (place, (number, span, value)) in places.zip(list) {
            *place = (Key::Number(number, span), value);
        }
    }

    /// Lua would let one entry replace another, and end the list at a gap.
    fn check_numbers(&mut self, list: &[(i64, Span, Value)]) {
        if let Some(pair) = list.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            let message = format!("entry {} of the list is given twice", pair[0].0);
            let help = "renumber one; entries without a number count from 1";
            let error = Diagnostic::new(Code::Duplicate, pair[1].1, message, help);
            return self.lexer.sink.push(error.also(pair[0].1, "first given here"));
        }
        let present = list.iter().filter(|(.., value)| !matches!(value.data.kind, Kind::Nil));
        if let Some((&(number, span, _), wanted)) =
            present.zip(1..).find(|&(&(number, ..), wanted)| number != wanted)
        {
            let message = format!("this is entry {number} of a list that has no entry {wanted}");
            let help = "number a list's entries from 1, with no gap and no `nil` between them";
            self.error(Code::WrongValue, span, message, help);
        }
    }
}
