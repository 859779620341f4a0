//! A machine's file that may be edited during play, and the banner that shows its mistakes.

use std::path::{Path, PathBuf};

use fsm_core::{Reloader, Standalone};
use macroquad::prelude::*;

use crate::{FIELD, paint};

const MISTAKE_LINES: usize = 8;
const MISTAKE_GROUND: Color = Color::new(0.35, 0.05, 0.08, 0.9);

/// The last good rules of one file.
#[derive(Debug)]
pub struct RulesFile<M: Standalone> {
    path: PathBuf,
    rules: Reloader<M>,
    mistake: Option<String>,
}

impl<M: Standalone + Default> RulesFile<M> {
    /// Starts from the rules that were compiled in.
    pub fn watch(path: impl AsRef<Path>) -> Self {
        Self { path: path.as_ref().into(), rules: Reloader::watch(path), mistake: None }
    }

    /// A new agent, on the last good rules.
    pub fn spawn(&self) -> M {
        self.rules.spawn()
    }

    /// Moves `agent` onto the file's rules, if it has been saved and has no errors.
    pub fn reload(&mut self, agent: &mut M) {
        if let Some(outcome) = self.rules.poll() {
            self.mistake = outcome.err().map(|error| error.to_string());
        }
        self.rules.reload(agent);
    }

    /// The file's errors, until it is mended.
    pub fn mistake(&self) -> Option<&str> {
        self.mistake.as_deref()
    }

    /// Draws the start of any errors over the top of the field.
    pub fn draw_mistake(&self) {
        let Some(errors) = self.mistake() else { return };
        let errors = errors.replace(concat!(env!("CARGO_MANIFEST_DIR"), "/"), "");
        let name = self.path.file_name().unwrap_or_default().display();
        let heading = format!("{name} was not applied. The last good version is still running.");
        let lines = errors.lines().take(MISTAKE_LINES).map(|line| (line, WHITE));
        let mut corner = Vec2::ZERO;
        for (line, color) in [(&*heading, GOLD)].into_iter().chain(lines) {
            paint::rectangle(corner, vec2(FIELD.x, paint::LABEL_HEIGHT), MISTAKE_GROUND);
            paint::text(line, corner + vec2(14.0, 13.0), color);
            corner.y += paint::LABEL_HEIGHT;
        }
    }
}
