//! The machines that scripts test, each loaded once.

use std::path::{Path, PathBuf};

use fsm_core::Definition;
use fsm_lang::script::{Script, get_default_machine_path};
use fsm_lang::{Code, Diagnostic, Report, Span, Spans};
use fsm_model::{Effect, Model, RuleId, StateId};

use crate::output::{self, Failure};
use crate::runner::{self, Tally};

pub(super) struct Subject {
    /// The same for every path to the file.
    identity: PathBuf,
    pub(super) definition: Definition,
    pub(super) spans: Spans,
    /// Of all its runs.
    pub(super) tally: Tally,
    pub(super) runs: usize,
}

#[derive(Default)]
pub(super) struct Subjects(Vec<Subject>);

impl Subjects {
    pub(super) fn iter(&self) -> impl Iterator<Item = &Subject> {
        self.0.iter()
    }

    pub(super) fn of(&mut self, script: &Script) -> Result<&mut Subject, Failure> {
        let (path, identity) = machine_of(script)?;
        let place = self.0.iter().position(|known| known.identity == identity);
        if place.is_none() {
            let (accepted, spans) = output::compile(&path)?;
            output::print_report(&accepted.warnings);
            let tally = Tally::new(&accepted.model);
            self.0.push(Subject { identity, definition: accepted.into(), spans, tally, runs: 0 });
        }
        let place = place.unwrap_or(self.0.len() - 1);
        Ok(&mut self.0[place])
    }
}

/// Its path, as given and as [`output::true_path`] has it.
fn machine_of(script: &Script) -> Result<(PathBuf, PathBuf), Report> {
    let (path, span, help) = if let Some(file) = script.machine() {
        (runner::find(script, file), file.span, "the path starts at the script's folder")
    } else {
        let path = get_default_machine_path(Path::new(script.source.path()));
        let help = "name the script after its machine, as in `guard.flee.script`, or start it with `machine FILE`";
        (path, script.lines[0].span, help)
    };
    let identity = output::true_path(&path).map_err(|error| {
        let message = format!("cannot read this script's machine, {}: {error}", path.display());
        Report::of(script.source.clone(), Diagnostic::new(Code::BadCommand, span, message, help))
    })?;
    Ok((path, identity))
}

impl Subject {
    pub(super) fn model(&self) -> &Model {
        self.definition.outline().__model()
    }

    pub(super) fn path(&self) -> &str {
        self.definition.warnings().report().source.path()
    }

    pub(super) fn place(&self, span: Span) -> String {
        output::place(span, self.definition.warnings().report())
    }

    /// `Chase`, `any state` or `any state in Combat`.
    pub(super) fn origin(&self, id: RuleId) -> String {
        let rule = &self.model().rules[id];
        match (&self.model().state(rule.owner).name, rule.owner) {
            (_, StateId::MACHINE) => "any state".into(),
            (name, _) if rule.any_state => format!("any state in {name}"),
            (name, _) => name.to_string(),
        }
    }

    /// `Attack`, `push Stunned` or `pop`.
    pub(super) fn outcome(&self, id: RuleId) -> String {
        let (model, rule) = (self.model(), &self.model().rules[id]);
        match rule.effect {
            Effect::Push => format!("push {}", model.state(rule.target).name),
            Effect::Pop => "pop".into(),
            Effect::Stay => rule
                .action()
                .map_or("stay".into(), |it| format!("action {}", model.actions[usize::from(it)])),
            _ => model.state(rule.target).name.to_string(),
        }
    }
}
