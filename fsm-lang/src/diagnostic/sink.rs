//! Collects diagnostics while a file is read.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Code, Diagnostic, Report, Severity};
use crate::index::{Index, Mention};
use crate::limits::{DIAGNOSTICS, Limit};
use crate::trail::Trail;
use crate::{NameKind, Source, Span};

#[derive(Default)]
pub(crate) struct Sink {
    diagnostics: Vec<Diagnostic>,
    /// Counts repeats too, so that a phase can tell whether it added any.
    errors: usize,
    /// How many came when there was no more room.
    left_out: usize,
    over_limit: bool,
    keeps: Keeps,
    /// Text whose errors would only follow from one that is reported.
    explained: Span,
    /// Names that text which could not be read may have declared.
    excused: HashSet<Box<str>>,
    /// The `include`s that lead to what is being read, outermost first.
    pub(crate) includes: Vec<Span>,
    /// Where names are noted, if an editor has asked for that.
    pub(crate) index: Option<Index>,
}

#[derive(Default)]
enum Keeps {
    #[default]
    UpToTheLimit,
    All,
    #[cfg(feature = "editor")]
    None,
}

impl Sink {
    /// One for warnings that are still to be merged, and only then cut short.
    pub(crate) fn keeping_all() -> Self {
        Self { keeps: Keeps::All, ..Self::default() }
    }

    /// One that never closes, for reading that must reach the end.
    #[cfg(feature = "editor")]
    pub(crate) fn deaf() -> Self {
        Self { keeps: Keeps::None, ..Self::default() }
    }

    pub(crate) fn trail(&mut self) -> Option<&mut Trail> {
        self.index.as_mut()?.trail.as_mut()
    }

    /// Notes that the value at `span` is worked out from those at `parts`.
    pub(crate) fn derive(&mut self, span: Span, parts: &[Span]) {
        if let Some(trail) = self.trail() {
            trail.parts.entry(span).or_default().extend(parts);
        }
    }

    /// Notes that the `local` named at `span` stands for the value at `origin`.
    pub(crate) fn alias(&mut self, span: Span, origin: Span) {
        if let Some(trail) = self.trail() {
            trail.locals.insert(span, origin);
        }
    }

    /// Notes what a name means, or the last piece of one with dots.
    pub(crate) fn mention(&mut self, kind: NameKind, written: &str, span: Span, declaration: Span) {
        self.mention_piece(kind, (written, 0), span, declaration);
    }

    pub(crate) fn mention_piece(
        &mut self,
        kind: NameKind,
        (written, pieces_after): (&str, usize),
        span: Span,
        declaration: Span,
    ) {
        if let Some(index) = &mut self.index {
            index.mentions.push(Mention {
                kind,
                written: written.into(),
                pieces_after,
                span,
                declaration,
            });
        }
    }

    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        match self.keeps {
            Keeps::UpToTheLimit => {}
            Keeps::All => return self.diagnostics.push(diagnostic),
            #[cfg(feature = "editor")]
            Keeps::None => return,
        }
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        let is_explained =
            diagnostic.span().starts_within(self.explained) && diagnostic.code != Code::Limit;
        // A mistake in a constant is found again at each use.
        let is_repeat = |old: &Diagnostic| {
            (old.code, &old.message, &old.help)
                == (diagnostic.code, &diagnostic.message, &diagnostic.help)
                && old.labels.starts_with(&diagnostic.labels)
        };
        if self.is_closed() || is_explained || self.diagnostics.iter().any(is_repeat) {
            return;
        }
        let diagnostic = diagnostic.included_by(&self.includes);
        self.over_limit = diagnostic.code == Code::Limit;
        if self.is_full() {
            self.left_out += 1;
        } else {
            self.diagnostics.push(diagnostic);
        }
    }

    /// Reports `cause` in place of all other errors within `text`.
    pub(crate) fn explain(&mut self, text: Span, cause: Diagnostic) {
        if !self.is_closed() {
            self.diagnostics.retain(|old| !old.span().starts_within(text));
            self.explained = Span::default();
            self.push(cause);
            self.explained = text;
        }
    }

    /// Keeps `name` from being reported as unknown, since an error may hide its declaration.
    pub(crate) fn excuse(&mut self, name: &str) {
        self.excused.insert(name.into());
    }

    pub(crate) fn error(
        &mut self,
        code: Code,
        span: Span,
        message: impl AsRef<str>,
        help: impl AsRef<str>,
    ) {
        self.push(Diagnostic::new(code, span, message, help));
    }

    /// Reports that `what`, such as a key, is at `span` as well as at `first`.
    pub(crate) fn twice(&mut self, what: &str, span: Span, first: Span) {
        let message = format!("{what} is given twice");
        let error = Diagnostic::new(Code::Duplicate, span, message, "keep one of them");
        self.push(error.also(first, "first given here"));
    }

    /// Reports an unknown name with the nearest of `known`.
    pub(crate) fn unknown<'a>(
        &mut self,
        noun: &str,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'a str> + Clone,
    ) {
        self.report_unknown((noun, None), name, span, known);
    }

    /// The same where the machine has no such name, so that an editor may offer to declare it.
    pub(crate) fn undeclared<'a>(
        &mut self,
        kind: NameKind,
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'a str> + Clone,
    ) {
        let is_declarable =
            matches!(kind, NameKind::State | NameKind::Parameter | NameKind::Message);
        self.report_unknown((kind.noun(), is_declarable.then_some(kind)), name, span, known);
    }

    fn report_unknown<'a>(
        &mut self,
        (noun, declarable): (&str, Option<NameKind>),
        name: &str,
        span: Span,
        known: impl Iterator<Item = &'a str> + Clone,
    ) {
        // Looking for a near match is slow, and a constant may repeat one mistake very often.
        let is_repeat = |old: &Diagnostic| old.code == Code::UnknownName && old.span() == span;
        let is_excused = self.has_errors() && self.excused.contains(name);
        if self.is_closed() || is_excused || self.diagnostics.iter().any(is_repeat) {
            self.errors += 1;
        } else {
            let (meant, help) = crate::suggest::guess(name, known);
            let error =
                Diagnostic::new(Code::UnknownName, span, format!("unknown {noun} `{name}`"), help);
            self.push(error.slip(declarable, name, meant));
        }
    }

    /// Whether `count` is within `limit`. If not, the file is refused.
    pub(crate) fn within(&mut self, limit: Limit, count: usize, span: Span) -> bool {
        if count > limit.most {
            self.push(limit.exceeded(span));
        }
        count <= limit.most
    }

    pub(crate) fn errors(&self) -> usize {
        self.errors
    }

    pub(crate) fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether one more diagnostic would only be counted, and not shown.
    pub(crate) fn is_full(&self) -> bool {
        self.diagnostics.len() == DIAGNOSTICS
    }

    /// Whether the file is refused and nothing more will be shown, so that reading on is pointless.
    pub(crate) fn is_closed(&self) -> bool {
        self.over_limit || (self.left_out > 0 && self.has_errors())
    }

    /// In the order that they came.
    pub(crate) fn into_diagnostics(self) -> Vec<Diagnostic> {
        self.diagnostics
    }

    pub(crate) fn finish(mut self, source: impl Into<Arc<Source>>) -> Report {
        self.diagnostics.sort_by_key(Diagnostic::span);
        let truncated = self.left_out > 0;
        let left_out = (!truncated || !self.has_errors()).then_some(self.left_out);
        Report {
            source: source.into(),
            parts: Vec::new(),
            diagnostics: self.diagnostics,
            truncated,
            left_out,
        }
    }
}
