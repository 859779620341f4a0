//! What the page shows of a machine, whichever run it shows on it.

use fsm_core::Definition;
use serde_json::{Value as Json, json};

use super::describe::{self, Look};
use super::folded::Folded;
use super::timeline::Timeline;

pub(super) struct Stage {
    /// The definition that the page has been told of.
    shown: Definition,
    folded: Folded,
    /// The errors of the file as it is now, or else its warnings.
    pub(super) diagnostics: Vec<Json>,
    /// What the last reload did to the run.
    pub(super) notice: String,
    /// Counts the changes to all that, so that the page knows when to fetch it again.
    version: u64,
}

impl Stage {
    pub(super) fn new(definition: Definition) -> Self {
        Self {
            diagnostics: describe::diagnostics(definition.warnings().report()),
            shown: definition,
            folded: Folded::default(),
            notice: String::new(),
            // A page that was left open must not take a new server for the old one.
            version: u64::from(std::process::id()) << 16,
        }
    }

    pub(super) fn shown(&self) -> &Definition {
        &self.shown
    }

    pub(super) fn show(&mut self, definition: &Definition) {
        if self.shown != *definition {
            self.shown = definition.clone();
            self.version += 1;
        }
    }

    /// Makes the page fetch the machine again. It would take an old notice for a new one.
    pub(super) fn renew(&mut self, notice: &str) {
        self.notice = notice.into();
        self.version += 1;
    }

    pub(super) fn fold(&mut self, state: String, is_folded: bool) -> Result<(), String> {
        self.folded.set(&self.shown, state, is_folded)?;
        self.renew("");
        Ok(())
    }

    /// What changes only with the file, or with a fold.
    pub(super) fn describe(&self, file: &str, tuning: &Json) -> Json {
        let diagram = crate::graph::svg(&self.shown, &self.folded.folds(&self.shown));
        json!({
            "version": self.version,
            "file": file,
            "outline": describe::outline(&self.shown, &self.folded),
            "diagram": diagram.as_ref().ok(),
            "diagram_error": diagram.as_ref().err(),
            "diagnostics": self.diagnostics,
            "notice": self.notice,
            "tuning": tuning,
        })
    }

    /// The agent at the playhead, and the timeline around it.
    pub(super) fn moment(&self, timeline: &Timeline, look: &Look) -> Json {
        json!({
            "version": self.version,
            "agent": describe::agent(timeline.now(), look),
            "timeline": describe::timeline(timeline, look),
        })
    }
}
