//! A file's text, and its lines.

use std::iter;
use std::ops::Range;
use std::sync::Arc;

use super::offsets::Offsets;
use super::span::{FileId, Position, Span};

/// A file's path and text, as UTF-8 with LF line ends.
///
/// Parsers work with offsets in this text. A [`Span`] has the saved file's own, and
/// [`Source::slice`] gives its text.
#[derive(Clone, Debug)]
pub struct Source {
    path: String,
    text: String,
    offsets: Arc<Offsets>,
    line_starts: Vec<u32>,
    /// Where undecodable bytes were replaced. They are an error only outside comments.
    strays: Vec<u32>,
}

impl Source {
    /// Stands for a file that has no text to show.
    pub(crate) fn without_text(file: FileId, path: &str) -> Self {
        Self::new(file, path, &[])
    }

    pub(super) fn new(file: FileId, path: &str, bytes: &[u8]) -> Self {
        let (decoded, _, has_strays) = encoding_rs::UTF_8.decode(bytes);
        let mark = encoding_rs::Encoding::for_bom(bytes).map_or(0, |(_, length)| length);
        let offsets = Arc::new(Offsets::of(file, bytes, mark, &decoded));
        let text = decoded.replace("\r\n", "\n").replace('\r', "\n");
        let places = |character: char| text.match_indices(character).map(|(at, _)| at as u32);
        let line_starts = iter::once(0).chain(places('\n').map(|end| end + 1)).collect();
        let strays = places(char::REPLACEMENT_CHARACTER).filter(|_| has_strays).collect();
        Self { path: path.into(), text, offsets, line_starts, strays }
    }

    /// The path, as diagnostics show it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The decoded text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The file's name without folders and extension.
    pub(crate) fn stem(&self) -> &str {
        let name = self.path.rsplit(['/', '\\']).next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| if stem.is_empty() { name } else { stem })
    }

    /// What its spans call it.
    pub fn file(&self) -> FileId {
        self.offsets.file()
    }

    /// The text that stands at `span`.
    pub fn slice(&self, span: Span) -> &str {
        &self.text[self.text_range(span)]
    }

    /// The line and column of a byte of the saved file, such as a span's start or end.
    pub fn position(&self, offset: usize) -> Position {
        let offset = self.offsets.in_text(offset);
        let line = self.line_at(offset);
        let before = self.text.get(self.line(line).start..offset).unwrap_or_default();
        Position { line, column: before.chars().count() + 1 }
    }

    /// The place of these bytes of the text.
    pub(crate) fn span(&self, text: Range<usize>) -> Span {
        self.offsets.span(text)
    }

    /// The bytes of the text that stand at `span`.
    pub(crate) fn text_range(&self, span: Span) -> Range<usize> {
        self.offsets.in_text(span.start())..self.offsets.in_text(span.end())
    }

    pub(super) fn offsets(&self) -> &Arc<Offsets> {
        &self.offsets
    }

    /// The line on which `span` starts.
    pub(crate) fn line_of(&self, span: Span) -> usize {
        self.line_at(self.offsets.in_text(span.start()))
    }

    pub(crate) fn last_line(&self) -> usize {
        self.line_starts.len()
    }

    fn line_at(&self, offset: usize) -> usize {
        self.line_starts.partition_point(|&start| start as usize <= offset)
    }

    /// A line's bytes in the text, without its end.
    pub(crate) fn line(&self, line: usize) -> Range<usize> {
        let end = self.line_starts.get(line).map_or(self.text.len(), |&next| next as usize - 1);
        self.line_starts[line - 1] as usize..end
    }

    /// The first undecodable bytes within `span`.
    pub(super) fn first_stray(&self, span: Span) -> Option<Span> {
        let within = self.text_range(span);
        let first = self.strays.partition_point(|&stray| (stray as usize) < within.start);
        let stray = Some(*self.strays.get(first)? as usize).filter(|at| within.contains(at))?;
        Some(self.span(stray..stray + char::REPLACEMENT_CHARACTER.len_utf8()))
    }
}
