//! Prints diagnostics as rustc does.

use std::fmt;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostic, Label, Report, Severity};
use crate::limits::DIAGNOSTICS;
use crate::{Position, Source};

/// Longer lines are quoted in part, which keeps a minified file quick to report on.
const LONGEST_LINE: usize = 2000;
/// Places further apart than this many bytes get an excerpt each.
const WIDEST_EXCERPT: usize = 20_000;

impl Report {
    /// Every diagnostic with its source lines, with ANSI colours if asked.
    pub fn render(&self, colour: bool) -> String {
        let mut parts: Vec<_> =
            self.diagnostics.iter().map(|each| each.render(self, colour)).collect();
        parts.extend(self.truncation_note());
        parts.join("\n\n")
    }

    /// What to add after the diagnostics if there were too many to keep.
    pub fn truncation_note(&self) -> Option<String> {
        let path = self.source.path();
        let count = self.left_out.map_or_default(|count| format!(", with {count} more left out"));
        self.truncated.then(|| {
            format!("note: only the first {DIAGNOSTICS} problems in {path} are shown{count}")
        })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl Diagnostic {
    /// The message, the lines of the files in `report` and the help, with ANSI colours if asked.
    pub fn render(&self, report: &Report, colour: bool) -> String {
        let level = match self.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut group = Group::with_title(level.primary_title(&self.message).id(self.code.name()));
        let mut rest: Vec<_> = self.labels.iter().enumerate().collect();
        while let Some(&(_, first)) = rest.first() {
            let source = report.source_of(first.span);
            if !is_quotable(source, first) {
                group = place_only(group, source, first);
                rest.remove(0);
                continue;
            }
            let near = |(_, label): &(usize, &Label)| {
                label.span.file() == first.span.file()
                    && label.span.start().abs_diff(first.span.start()) <= WIDEST_EXCERPT
                    && is_quotable(source, label)
            };
            let together;
            (together, rest) = rest.into_iter().partition::<Vec<_>, _>(near);
            group = group.element(excerpt(source, &together));
        }
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group.element(Level::HELP.message(&self.help))])
    }

    /// As [`Diagnostic::render`], for a compiler that prints its own `error:` in front.
    pub fn render_for_compiler(&self, report: &Report) -> String {
        let rendered = self.render(report, false);
        let body = rendered.split_once('\n').map_or("", |(_, body)| body);
        format!("{} [{}]\n{body}", self.message, self.code.name())
    }
}

fn is_quotable(source: &Source, label: &Label) -> bool {
    !source.text().is_empty() && source.line(source.line_of(label.span)).len() <= LONGEST_LINE
}

fn excerpt<'a>(
    source: &'a Source,
    labels: &[(usize, &'a Label)],
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let lines = labels.iter().map(|(_, label)| source.line_of(label.span));
    let (first, last) = (lines.clone().min().unwrap_or(1), lines.max().unwrap_or(1));
    let start = source.line(first).start;
    let annotations = labels.iter().map(|&(index, label)| {
        let kind = if index == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
        // A table may run for pages; its first line says which one is meant.
        let place = source.text_range(label.span);
        let end = place.end.min(source.line(source.line_of(label.span)).end);
        let text = Some(label.text.as_str()).filter(|text| !text.is_empty());
        kind.span(place.start - start..end - start).label(text)
    });
    let end = (source.line(last).end + 1).min(source.text().len());
    let text = &source.text()[start..end];
    Snippet::source(text).line_start(first).path(source.path()).annotations(annotations)
}

fn place_only<'a>(group: Group<'a>, source: &'a Source, label: &Label) -> Group<'a> {
    let Position { line, column } = source.position(label.span.start());
    let group = group.element(Origin::path(source.path()).line(line).char_column(column));
    let rest = source.text().get(source.text_range(label.span).start..).unwrap_or_default();
    let quoted: String = rest.chars().take_while(|c| !c.is_control()).take(60).collect();
    if quoted.is_empty() {
        return group;
    }
    let note = format!("at `{quoted}` {}", label.text);
    group.element(Level::NOTE.message(note.trim_end().to_owned()))
}

#[cfg(test)]
mod tests {
    use crate::diagnostic::Sink;
    use crate::{Code, Diagnostic, FileId, Report, Source, limits};

    #[test]
    fn each_place_is_quoted_from_its_own_file() {
        let decode = |id, path, text: &str| {
            Source::decode(FileId(id), path, text.as_bytes(), limits::INPUT, &mut Sink::default())
        };
        let host = decode(0, "host.fsm", "Jab = { include = 'swing.fsm' }");
        let part = decode(1, "swing.fsm", "\u{FEFF}{\r\n  to = 'Idel'\r\n}");
        let error = Diagnostic::new(Code::UnknownName, part.span(9..15), "unknown", "mend it");
        let error = error.also(host.span(8..15), "included here");
        let report = Report { parts: vec![part.into()], ..Report::of(host.into(), error) };
        let expected = "\
error[unknown-name]: unknown
 --> swing.fsm:2:8
  |
2 |   to = 'Idel'
  |        ^^^^^^
  |
 ::: host.fsm:1:9
  |
1 | Jab = { include = 'swing.fsm' }
  |         ------- included here
  |
  = help: mend it";
        assert_eq!(report.to_string(), expected);
    }
}
