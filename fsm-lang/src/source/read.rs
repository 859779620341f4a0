//! Refuses bytes that are too many, or are not text.

use std::fs::File;
use std::io;
use std::path::Path;

use super::span::{FileId, Span};
use super::text::Source;
use crate::Code;
use crate::diagnostic::Sink;
use crate::limits::{self, Limit};

impl Source {
    pub(crate) fn decode(
        file: FileId,
        path: &str,
        bytes: &[u8],
        limit: Limit,
        sink: &mut Sink,
    ) -> Self {
        let start = Span::new(file, 0, 0);
        if !sink.within(limit, bytes.len(), start) {
            return Self::without_text(file, path);
        }
        let source = Self::new(file, path, bytes);
        // One error, in place of one for every other character.
        if source.text().chars().take(2).any(|character| character == '\0') {
            let message = "the file is not UTF-8, nor UTF-16 with a byte order mark";
            sink.error(Code::Encoding, start, message, "save it as UTF-8");
            return Self::without_text(file, path);
        }
        source
    }

    /// Reports the first undecodable byte within `span`, and says whether there was one.
    pub(crate) fn reject_strays(&self, span: Span, sink: &mut Sink) -> bool {
        let Some(stray) = self.first_stray(span) else { return false };
        sink.error(
            Code::Encoding,
            stray,
            "this is not valid Unicode text",
            "save the file as UTF-8",
        );
        true
    }
}

/// Reads a machine or a part to its end, or just far enough to be refused as too large.
///
/// # Errors
///
/// The system's.
pub fn read_file(path: &(impl AsRef<Path> + ?Sized)) -> io::Result<Vec<u8>> {
    File::open(path).and_then(|file| limits::INPUT.read(file))
}
