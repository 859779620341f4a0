//! Converts between offsets in a file as saved and in its text, which is UTF-8 with LF line ends.

use std::ops::Range;

use super::span::{FileId, Span};

/// A file that is saved just as its text has no runs.
#[derive(Debug)]
pub(super) struct Offsets {
    file: FileId,
    runs: Vec<Run>,
}

/// A stretch in which every `text_width` bytes of text were saved as `saved_width` bytes.
#[derive(Clone, Copy, Debug)]
struct Run {
    text: u32,
    saved: u32,
    text_width: u8,
    saved_width: u8,
}

const UNCHANGED: Run = Run { text: 0, saved: 0, text_width: 1, saved_width: 1 };

impl Offsets {
    pub(super) fn unchanged(file: FileId) -> Self {
        Self { file, runs: Vec::new() }
    }

    /// `decoded` is what `bytes` hold after a byte order mark of length `mark`, with its line ends
    /// as they were.
    pub(super) fn of(file: FileId, bytes: &[u8], mark: usize, decoded: &str) -> Self {
        let mut offsets = Self::unchanged(file);
        if decoded.as_bytes() == bytes && !decoded.contains('\r') {
            return offsets;
        }
        let is_utf16 = mark == 2;
        let (mut text, mut saved) = (0, mark);
        let mut characters = decoded.chars().peekable();
        while let Some(character) = characters.next() {
            let mut width = match character {
                _ if is_utf16 => 2 * character.len_utf16(),
                char::REPLACEMENT_CHARACTER => replaced_length(&bytes[saved..]),
                _ => character.len_utf8(),
            };
            if character == '\r' && characters.next_if_eq(&'\n').is_some() {
                width *= 2;
            }
            offsets.push(text, saved, character.len_utf8(), width);
            text += character.len_utf8();
            saved += width;
        }
        // The end has a run of its own, since the last character may be cut short.
        offsets.runs.push(Run { text: text as u32, saved: bytes.len() as u32, ..UNCHANGED });
        offsets
    }

    fn push(&mut self, text: usize, saved: usize, text_width: usize, saved_width: usize) {
        let widths =
            if text_width == saved_width { (1, 1) } else { (text_width as u8, saved_width as u8) };
        if self.runs.last().is_none_or(|last| (last.text_width, last.saved_width) != widths) {
            let (text_width, saved_width) = widths;
            self.runs.push(Run { text: text as u32, saved: saved as u32, text_width, saved_width });
        }
    }

    /// Where these bytes of the text were saved.
    pub(super) fn span(&self, text: Range<usize>) -> Span {
        Span::new(self.file, self.in_file(text.start), self.in_file(text.end))
    }

    pub(super) fn file(&self) -> FileId {
        self.file
    }

    fn in_file(&self, text: usize) -> usize {
        let run = self.run(|run| run.text as usize <= text);
        let steps = text.saturating_sub(run.text as usize) / usize::from(run.text_width);
        run.saved as usize + steps * usize::from(run.saved_width)
    }

    /// An offset within a byte order mark gives the start of the text.
    pub(super) fn in_text(&self, saved: usize) -> usize {
        let run = self.run(|run| run.saved as usize <= saved);
        let steps = saved.saturating_sub(run.saved as usize) / usize::from(run.saved_width);
        run.text as usize + steps * usize::from(run.text_width)
    }

    fn run(&self, has_begun: impl FnMut(&Run) -> bool) -> Run {
        let last_begun = self.runs.partition_point(has_begun).saturating_sub(1);
        self.runs.get(last_begun).copied().unwrap_or(UNCHANGED)
    }
}

/// How many bytes of UTF-8 became the U+FFFD at their start. The file may also hold a real one.
fn replaced_length(bytes: &[u8]) -> usize {
    match bytes[..bytes.len().min(4)].utf8_chunks().next() {
        Some(chunk) if chunk.valid().is_empty() => chunk.invalid().len(),
        _ => char::REPLACEMENT_CHARACTER.len_utf8(),
    }
}
