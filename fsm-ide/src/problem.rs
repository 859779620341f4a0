//! A file's errors and warnings, each at a place in that file.

use std::ops::Range;
use std::path::Path;

use fsm_lang::{Diagnostic, FileId, Severity, limits};

use crate::machine::Machine;
use crate::{Site, Workspace};

/// How much a problem matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// The file is refused.
    Error,
    /// It works, but probably not as meant.
    Warning,
    /// Only the editor knows of it.
    Note,
}

/// One diagnostic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Where. For one that lies in a part, this is the `include`.
    pub range: Range<usize>,
    /// How much it matters.
    pub level: Level,
    /// The name of its kind.
    pub code: &'static str,
    /// What is wrong, and on a second line how to mend it.
    pub message: String,
    /// Its other places, each with its part in it.
    pub related: Vec<(Site, String)>,
}

impl Workspace {
    /// What `fsm check` would say of the file, and the renames that old saves do not know of.
    pub fn problems(&self, path: &Path) -> Vec<Problem> {
        let Some(machine) = self.machine(path) else { return Vec::new() };
        let report = &machine.examined.report;
        let mut problems: Vec<_> =
            report.diagnostics.iter().map(|it| Problem::of(&machine, it)).collect();
        if report.truncated {
            let message = format!("only the first {} problems are shown", limits::DIAGNOSTICS);
            problems.push(Problem::note(0..0, "truncated", message));
        }
        problems.extend(self.forgotten_names(path).into_iter().map(|(problem, _)| problem));
        problems
    }
}

impl Problem {
    pub(crate) fn of(machine: &Machine, diagnostic: &Diagnostic) -> Self {
        let labels = &diagnostic.labels;
        let is_own = |place: &usize| labels[*place].span.file() == FileId::default();
        // The last of those in this file is the outermost `include`.
        let main = Some(0).filter(is_own).or_else(|| (0..labels.len()).rfind(is_own));
        let others = labels.iter().enumerate().filter(|&(place, _)| Some(place) != main);
        let related = others.map(|(_, label)| {
            (
                machine.site(label.span),
                if label.text.is_empty() { "here" } else { &label.text }.into(),
            )
        });
        let origin = if main == Some(0) { "" } else { "in this part: " };
        Self {
            range: main.map_or(0..0, |main| labels[main].span.range()),
            level: if diagnostic.severity == Severity::Error {
                Level::Error
            } else {
                Level::Warning
            },
            code: diagnostic.code.name(),
            message: format!("{origin}{}\nhelp: {}", diagnostic.message, diagnostic.help),
            related: related.collect(),
        }
    }

    pub(crate) fn note(range: Range<usize>, code: &'static str, message: String) -> Self {
        Self { range, level: Level::Note, code, message, related: Vec::new() }
    }
}
