//! Errors and warnings as data, and the one renderer that prints them.

mod code;
mod render;
mod sink;

use std::sync::Arc;

pub use code::{Code, Severity};
pub(crate) use sink::Sink;

use crate::{FileId, NameKind, Source, Span, Witness};

/// One error or warning.
#[derive(Clone, Debug, PartialEq)]
pub struct Diagnostic {
    /// Which kind it is.
    pub code: Code,
    /// The code's own, unless warnings are denied.
    pub severity: Severity,
    /// What is wrong.
    pub message: String,
    /// Where. The first is the main place.
    pub labels: Vec<Label>,
    /// How to fix it.
    pub help: String,
    /// For `flicker` and `restarts`, values that show it.
    pub witness: Option<Box<Witness>>,
    /// For an unknown word, what a fix needs to know.
    pub slip: Option<Box<Slip>>,
}

/// A word at a diagnostic's main place that means nothing there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Slip {
    /// What a declaration would have to make it, if one would help.
    pub kind: Option<NameKind>,
    /// The word.
    pub written: String,
    /// A near one that would do.
    pub meant: Option<String>,
}

/// A place that a diagnostic is about.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The place.
    pub span: Span,
    /// Its part in the problem; may be empty.
    pub text: String,
}

impl Diagnostic {
    /// A diagnostic about one place.
    pub fn new(code: Code, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) -> Self {
        Self {
            code,
            severity: code.severity(),
            message: printable(message.as_ref()),
            labels: vec![Label { span, text: String::new() }],
            help: printable(help.as_ref()),
            witness: None,
            slip: None,
        }
    }

    pub(crate) fn slip(self, kind: Option<NameKind>, written: &str, meant: Option<&str>) -> Self {
        let slip = Slip { kind, written: written.into(), meant: meant.map(Into::into) };
        Self { slip: Some(slip.into()), ..self }
    }

    /// Adds another place that is involved.
    pub(crate) fn also(mut self, span: Span, text: impl AsRef<str>) -> Self {
        self.labels.push(Label { span, text: printable(text.as_ref()) });
        self
    }

    /// Notes the `include`s, outermost first, that lead to its main place.
    pub(crate) fn included_by(self, includes: &[Span]) -> Self {
        includes.iter().rev().fold(self, |diagnostic, &span| {
            let is_shown = diagnostic.labels.iter().any(|label| label.span == span);
            if is_shown { diagnostic } else { diagnostic.also(span, "included here") }
        })
    }

    /// The main place.
    pub fn span(&self) -> Span {
        self.labels[0].span
    }
}

/// Messages quote the file, which may hold terminal escapes or megabytes in one word.
fn printable(text: &str) -> String {
    const LONGEST: usize = 1000;
    let mut shown = String::new();
    for (count, character) in text.chars().enumerate() {
        match character {
            _ if count == LONGEST => return shown + "...",
            control if control.is_control() => shown.extend(control.escape_debug()),
            plain => shown.push(plain),
        }
    }
    shown
}

/// The diagnostics of one machine, in file order. `Display` prints them as rustc would.
#[derive(Clone, Debug)]
pub struct Report {
    /// The file that was asked for.
    pub source: Arc<Source>,
    /// The files that it includes.
    pub parts: Vec<Arc<Source>>,
    /// At most [`crate::limits::DIAGNOSTICS`].
    pub diagnostics: Vec<Diagnostic>,
    /// Whether more were found than are kept.
    pub truncated: bool,
    /// How many more. Errors are not counted, since reading stops at the first that is not kept.
    pub left_out: Option<usize>,
}

impl Report {
    /// A report on no file, with nothing in it.
    pub fn empty() -> Self {
        Sink::default().finish(Source::without_text(FileId::default(), ""))
    }

    /// A report with a single diagnostic.
    pub fn of(source: Arc<Source>, diagnostic: Diagnostic) -> Self {
        Self {
            source,
            parts: Vec::new(),
            diagnostics: vec![diagnostic],
            truncated: false,
            left_out: Some(0),
        }
    }

    /// The paths of the machine's parts.
    pub fn part_paths(&self) -> impl ExactSizeIterator<Item = &str> {
        self.parts.iter().map(|part| part.path())
    }

    /// The file that `span` is in.
    pub fn source_of(&self, span: Span) -> &Source {
        self.parts.iter().find(|part| part.file() == span.file()).unwrap_or(&self.source)
    }

    /// The same report with each warning made an error.
    #[must_use]
    pub fn into_errors(mut self) -> Self {
        for diagnostic in &mut self.diagnostics {
            diagnostic.severity = Severity::Error;
        }
        self
    }

    /// Whether there is nothing to report.
    pub fn is_empty(&self) -> bool {
        self.diagnostics.is_empty()
    }
}
