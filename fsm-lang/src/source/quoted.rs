//! Strings with their places.

use std::fmt;
use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use super::offsets::Offsets;
use super::span::Span;
use super::text::Source;

/// A string or a key, which knows where each of its bytes was written.
#[derive(Clone)]
pub(crate) struct Quoted {
    /// Most strings are a part of the file's text, and share it to save an allocation each.
    written: Rc<Written>,
    part: Range<u32>,
    span: Span,
}

struct Written {
    text: Box<str>,
    /// Offsets in `text` and in the source's text, at the start and after each escape.
    anchors: Box<[(u32, u32)]>,
    /// None for a string that was worked out, and not written as it is.
    offsets: Option<Arc<Offsets>>,
}

impl fmt::Debug for Quoted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text().fmt(f)
    }
}

impl Quoted {
    pub(crate) fn new(text: &str, span: Span, source: &Source, anchors: Vec<(u32, u32)>) -> Self {
        let offsets = Some(source.offsets().clone());
        Self::all_of(Written { text: text.into(), anchors: anchors.into(), offsets }, span)
    }

    /// A string whose every part is blamed on the whole of `span`.
    pub(crate) fn whole(text: &str, span: Span) -> Self {
        Self::all_of(Written { text: text.into(), anchors: Box::new([]), offsets: None }, span)
    }

    fn all_of(written: Written, span: Span) -> Self {
        Self { part: 0..written.text.len() as u32, written: Rc::new(written), span }
    }

    /// A file's whole text, to take parts of.
    pub(crate) fn file(source: &Source) -> Self {
        Self::new(source.text(), source.span(0..0), source, vec![(0, 0)])
    }

    /// The string that stands at `span` of a [`Quoted::file`], and whose text is `inside`.
    pub(crate) fn part(&self, inside: Range<usize>, span: Span) -> Self {
        Self { written: self.written.clone(), part: inside.start as u32..inside.end as u32, span }
    }

    pub(crate) fn text(&self) -> &str {
        &self.written.text[self.part.start as usize..self.part.end as usize]
    }

    pub(crate) fn span(&self) -> Span {
        self.span
    }

    /// Where the bytes from `start` to `end` of the text were written.
    pub(crate) fn span_of(&self, start: usize, end: usize) -> Span {
        let Written { anchors, offsets, .. } = &*self.written;
        let locate = |offset: usize| {
            let offset = self.part.start as usize + offset;
            let before = anchors.partition_point(|&(inside, _)| inside as usize <= offset);
            let (inside, outside) = anchors[before.checked_sub(1)?];
            Some(outside as usize + offset - inside as usize)
        };
        let located = || Some(offsets.as_ref()?.span(locate(start)?..locate(end)?));
        located().unwrap_or(self.span)
    }
}
