//! One line of the run.

use std::borrow::Cow;
use std::sync::Arc;

use fsm_lang::script::{Command, Line, Script, Step};
use fsm_lang::{Code, Diagnostic, Report};

use super::Moment;

/// A script line. It takes one step, or one for each of its updates.
#[derive(Clone)]
pub(super) struct Input {
    pub(super) script: Arc<Script>,
    index: usize,
    pub(super) steps: usize,
}

/// An input in its place on the timeline.
pub(super) struct Placed {
    pub(super) input: Input,
    /// The steps before it.
    pub(super) start: usize,
    /// The size of the script that ends with it, or a little more.
    pub(super) bytes: usize,
    pub(super) outcome: Outcome,
}

pub(super) enum Outcome {
    Ran,
    /// It failed, and changed nothing.
    Skipped,
    /// It used a file, which scrubbing must not touch again, and led to this.
    Led(Box<Moment>),
}

impl Input {
    pub(super) fn all(script: &Arc<Script>) -> impl Iterator<Item = Self> {
        let inputs = script.lines.iter().enumerate().map(|(index, line)| {
            let steps = match line.command {
                Command::Update(_, count) => count.try_into().unwrap_or(usize::MAX),
                _ => 1,
            };
            Self { script: script.clone(), index, steps }
        });
        inputs.filter(|input| input.steps > 0)
    }

    pub(super) fn line(&self) -> &Line {
        &self.script.lines[self.index]
    }

    /// The time step, if it is an `update`.
    pub(super) fn dt(&self) -> Option<Step> {
        match self.line().command {
            Command::Update(dt, _) => Some(dt),
            _ => None,
        }
    }

    pub(super) fn uses_file(&self) -> bool {
        matches!(self.line().command, Command::Save(_) | Command::Restore(_) | Command::Reload(_))
    }

    /// The line that takes the first `steps` of it.
    pub(super) fn text(&self, steps: usize) -> Cow<'_, str> {
        match self.dt() {
            Some(dt) if steps == 1 => format!("update {dt}").into(),
            Some(dt) => format!("update {dt} {steps}").into(),
            None => self.script.text(self.line()).into(),
        }
    }

    /// Its share of a script, with room for a longer count or a comment mark.
    pub(super) fn bytes(&self) -> usize {
        self.text(1).len() + 10
    }

    pub(super) fn refuse(&self, code: Code, message: &str, help: &str) -> Report {
        let diagnostic = Diagnostic::new(code, self.line().span, message, help);
        Report::of(self.script.source.clone(), diagnostic)
    }
}
