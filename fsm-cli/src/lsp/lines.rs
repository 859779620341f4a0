//! Converts between byte offsets and the protocol's positions, which count UTF-16 units.

use std::rc::Rc;

use gen_lsp_types::{Position, Range, TextEdit};

pub(super) struct Lines {
    pub(super) text: Rc<str>,
    starts: Vec<usize>,
    /// The last answer. The next offset tends to be near, and a line may be a whole file.
    last: std::cell::Cell<(usize, Position)>,
}

impl Lines {
    pub(super) fn of(text: Rc<str>) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |&at: &usize| {
            bytes[at] == b'\n' || (bytes[at] == b'\r' && bytes.get(at + 1) != Some(&b'\n'))
        };
        let starts =
            [0].into_iter().chain((0..bytes.len()).filter(ends_line).map(|end| end + 1)).collect();
        Self { text, starts, last: std::cell::Cell::default() }
    }

    /// One past the end of its line or of the text means that end.
    pub(super) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.starts.get(position.line as usize) else { return self.text.len() };
        let mut units = 0;
        let is_past = |character: char| {
            units += character.len_utf16() as u32;
            units > position.character || matches!(character, '\n' | '\r')
        };
        self.text[start..].find(is_past).map_or(self.text.len(), |at| start + at)
    }

    pub(super) fn offsets(&self, range: Range) -> std::ops::Range<usize> {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub(super) fn position(&self, offset: usize) -> Position {
        let offset = self.text.floor_char_boundary(offset);
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let units = |from: usize, to: usize| self.text[from..to].encode_utf16().count() as u32;
        let character = match self.last.get() {
            (_, last) if last.line as usize != line => units(self.starts[line], offset),
            (known, last) if known <= offset => last.character + units(known, offset),
            (known, last) => last.character - units(offset, known),
        };
        let position = Position::new(line as u32, character);
        self.last.set((offset, position));
        position
    }

    pub(super) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    pub(super) fn edits(&self, edits: Vec<fsm_ide::Edit>) -> Vec<TextEdit> {
        edits.into_iter().map(|edit| TextEdit::new(self.range(&edit.range), edit.text)).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::time::{Duration, Instant};

    use super::*;

    #[test]
    fn a_step_back_on_a_long_line_does_not_count_from_its_start() {
        let (lines, start) = (Lines::of("𝒜é".repeat(200_000).into()), Instant::now());
        for pair in (0..200_000).rev() {
            assert_eq!(lines.position(pair * 6), Position::new(0, pair as u32 * 3));
            assert!(start.elapsed() < Duration::from_secs(20));
        }
    }
}
