//! The lines of a script. Those of every tick take 8 bytes, and become text only when it is wanted.

use core::fmt::{Display, Write};
use std::string::String;
use std::vec::Vec;

use fsm_model::{Model, Value};

use super::inputs::InputChange;
use crate::Dt;

#[derive(Clone, Default)]
pub(crate) struct Journal {
    entries: Vec<Entry>,
    text: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Entry {
    Seconds(f32),
    Nanoseconds(u32),
    Set(u16, u32),
    /// The next so many bytes of the text.
    Text(u32),
}

impl Journal {
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.entries.as_slice()) + self.text.len()
    }

    pub(super) fn line(&mut self, line: impl Display) {
        let start = self.text.len();
        let _ = writeln!(self.text, "{line}");
        self.entries.push(Entry::Text((self.text.len() - start) as u32));
    }

    #[inline]
    pub(super) fn update(&mut self, dt: Dt) {
        if Dt::from(dt.seconds) == dt {
            self.entries.push(Entry::Seconds(dt.seconds));
        } else if let Ok(nanoseconds) = dt.nanoseconds.try_into() {
            self.entries.push(Entry::Nanoseconds(nanoseconds));
        } else {
            self.line(format_args!("update {}ns", dt.nanoseconds));
        }
    }

    #[inline]
    pub(super) fn set(&mut self, change: InputChange, model: &Model) {
        if let InputChange::Parameter(index, bits) = change
            && let Ok(bits) = bits.try_into()
        {
            self.entries.push(Entry::Set(index, bits));
        } else {
            self.line(change.command(model));
        }
    }

    /// Spells everything out, since the model is about to change.
    pub(super) fn settle(&mut self, model: &Model) {
        let mut text = String::new();
        self.write(0, model, &mut text);
        let entries = text.split_inclusive('\n').map(|line| Entry::Text(line.len() as u32));
        *self = Self { entries: entries.collect(), text };
    }

    /// Adds all but the first `skipped` entries to `script`.
    pub(crate) fn write(&self, skipped: usize, model: &Model, script: &mut String) {
        let (mut text, mut entries) =
            (self.text.as_str(), self.entries.iter().enumerate().peekable());
        while let Some((index, &entry)) = entries.next() {
            let line;
            (line, text) =
                text.split_at(if let Entry::Text(length) = entry { length as usize } else { 0 });
            let _ = match entry {
                _ if index < skipped => continue,
                Entry::Text(_) => {
                    script.push_str(line);
                    continue;
                }
                Entry::Set(index, bits) => {
                    let _ = writeln!(
                        script,
                        "{}",
                        InputChange::Parameter(index, bits.into()).command(model)
                    );
                    continue;
                }
                Entry::Seconds(seconds) => write!(script, "update {}", Value::Float(seconds)),
                Entry::Nanoseconds(count) => write!(script, "update {count}ns"),
            };
            let _ = match core::iter::from_fn(|| entries.next_if(|next| *next.1 == entry)).count() {
                0 => writeln!(script),
                repeats => writeln!(script, " {}", repeats + 1),
            };
        }
    }
}

#[cfg(feature = "inspect")]
impl Journal {
    /// Moves the lines of `later` to the end.
    #[inline]
    pub(crate) fn append(&mut self, later: &mut Self) {
        self.entries.append(&mut later.entries);
        if !later.text.is_empty() {
            self.text.extend(later.text.drain(..));
        }
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.entries.shrink_to_fit();
        self.text.shrink_to_fit();
    }
}
