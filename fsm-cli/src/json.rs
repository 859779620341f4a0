//! Diagnostics for editors and CI.

use fsm_lang::{Diagnostic, Report, Severity};
use serde_json::{Map, Value as Json, json};

use crate::output::{self, Failure};

/// `--message-format`
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For people
    #[default]
    Human,
    /// One object a line, on standard output
    Json,
}

pub(crate) fn print(object: &Json) -> Result<(), Failure> {
    output::print(format!("{object}\n").as_bytes())
}

/// Each diagnostic, and then a record of those that there was no room for.
pub(crate) fn report(report: &Report) -> impl Iterator<Item = Json> {
    let shown = report.diagnostics.iter().map(|each| diagnostic(each, report));
    shown.chain(truncation(report))
}

fn truncation(report: &Report) -> Option<Json> {
    let note = report.truncation_note()?;
    Some(json!({
        "severity": severity(report.diagnostics.last()?),
        "name": "truncated",
        "message": note.trim_start_matches("note: "),
        "file": report.source.path(),
        "line": 1,
        "column": 1,
        "places": [],
        "help": "mend or allow these to see the rest",
        "rendered": note,
        "left_out": report.left_out,
    }))
}

fn severity(diagnostic: &Diagnostic) -> &'static str {
    if diagnostic.severity == Severity::Error { "error" } else { "warning" }
}

fn diagnostic(diagnostic: &Diagnostic, report: &Report) -> Json {
    let places = diagnostic.labels.iter().map(|label| {
        let source = report.source_of(label.span);
        let (start, end) = (source.position(label.span.start()), source.position(label.span.end()));
        json!({
            "file": source.path(),
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
            "label": label.text,
        })
    });
    let source = report.source_of(diagnostic.span());
    let start = source.position(diagnostic.span().start());
    let mut object = json!({
        "severity": severity(diagnostic),
        "name": diagnostic.code.name(),
        "message": diagnostic.message,
        "file": source.path(),
        "line": start.line,
        "column": start.column,
        "places": places.collect::<Vec<_>>(),
        "help": diagnostic.help,
        "rendered": diagnostic.render(report, false),
    });
    if let Some(witness) = &diagnostic.witness {
        let parameters: Map<_, _> =
            witness.parameters.iter().map(|(name, each)| (name.clone(), value(each))).collect();
        object["witness"] = json!({ "state": witness.state, "parameters": parameters });
        if let Some(variant) = &witness.variant {
            object["witness"]["variant"] = json!(variant);
        }
    }
    object
}

/// A failure with no place in a file, such as one that cannot be read.
pub(crate) fn unplaced(file: &str, message: &str) -> Json {
    json!({
        "severity": "error",
        "name": "unreadable",
        "message": message,
        "file": file,
        "line": 1,
        "column": 1,
        "places": [],
        "help": "check the path",
        "rendered": format!("error: {message}"),
    })
}

/// Text keeps 1.1 from becoming 1.100000023841858. NaN, infinity and an enum's value stay text.
fn value(text: &str) -> Json {
    serde_json::from_str(text).unwrap_or_else(|_| text.into())
}
