//! The file, its run, and the orders that the page gives.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fsm_core::outline::Value;
use fsm_core::{Definition, LoadError, StateMachine, Watcher};
use fsm_lang::Report;
use fsm_lang::script::{Command, Script};
use fsm_model::quoted;
use serde_json::Value as Json;

use super::control::Control;
use super::describe::{self, Look, causes};
use super::routes::Subject;
use super::stage::Stage;
use super::timeline::Timeline;
use super::tune::{self, Tuner};
use crate::output::{self, Failure};

/// What diagnostics call the lines that come from the page.
const PAGE: &str = "<viewer>";

#[derive(serde::Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Order {
    /// Runs script lines at the playhead, in place of whatever came after it.
    Run(String),
    /// The same for one of the page's controls.
    Control(Control),
    /// Moves the playhead to this step.
    Seek(usize),
    /// Goes on for one update, and then until the clock shows `until` seconds.
    Play { until: f64, dt: f32 },
    /// Empties the timeline, but for the choice of variant.
    Reset,
    /// Hides or shows the inside of a state in the diagram.
    Fold { state: String, is_folded: bool },
    /// Writes a value into the file.
    Tune { id: tune::Id, value: String },
    /// Takes the last of those back.
    Undo,
}

pub(super) struct Simulator {
    path: PathBuf,
    watcher: Watcher,
    timeline: Timeline,
    stage: Stage,
    tuner: Tuner,
}

impl Simulator {
    pub(super) fn open(path: &Path) -> Result<Self, Failure> {
        let mut watcher = Watcher::new(path);
        let definition = watcher.poll().unwrap_or_else(|| Definition::load(path))?;
        output::print_report(definition.warnings().report());
        Ok(Self {
            path: path.into(),
            watcher,
            timeline: Timeline::new(&definition),
            stage: Stage::new(definition),
            tuner: Tuner::open(path),
        })
    }

    /// A line that fails is skipped and shown, since a failing run is the one worth looking at.
    pub(super) fn play_script(&mut self, script: Script) -> Result<(), Report> {
        self.timeline.append(&Arc::new(script))
    }

    /// Takes on the file if it has been saved. A broken one leaves the last good version running.
    fn follow_file(&mut self) {
        let Some(loaded) = self.watcher.poll() else { return };
        self.stage.renew("");
        self.tuner.read_again(&self.path);
        self.stage.diagnostics = match loaded {
            Ok(definition) => {
                self.replay_on(&definition);
                describe::diagnostics(definition.warnings().report())
            }
            Err(LoadError::Invalid(errors)) => describe::diagnostics(errors.report()),
            Err(other) => {
                vec![crate::json::unplaced(&self.path.to_string_lossy(), &other.to_string())]
            }
        };
    }

    fn replay_on(&mut self, definition: &Definition) {
        let before = self.timeline.now().leaves();
        self.timeline.replay_on(definition);
        let after = self.timeline.now().leaves();
        self.stage.notice = if before == after {
            "Reloaded.".into()
        } else {
            let (before, after) = (before.join(", "), after.join(", "));
            format!("Reloaded. The same inputs now lead to {after} instead of {before}.")
        };
    }

    fn follow_tuning(&mut self, remark: &str) -> String {
        // A new watcher reads at once, so the page never shows the old value again.
        self.watcher = Watcher::new(&self.path);
        self.follow_file();
        format!("{remark} {}", std::mem::take(&mut self.stage.notice)).trim_end().into()
    }

    fn run(&mut self, lines: &str) -> Result<Option<String>, Report> {
        let script = parse(lines)?;
        self.timeline.rehearse(&script)?;
        let later_steps = self.timeline.steps() - self.timeline.now().step;
        let commands = || script.lines.iter().map(|line| &line.command);
        // At the end of the run a check costs nothing, and makes the download a better test.
        let only_looks = commands().all(|command| match command {
            Command::Why => true,
            Command::Expect(_) | Command::Assert(_) => later_steps > 0,
            Command::Update(_, count) => *count == 0,
            _ => false,
        });
        if only_looks && commands().any(|command| matches!(command, Command::Why)) {
            return Ok(Some(describe::why_in_words(&self.timeline.now().started())));
        } else if only_looks {
            return Ok(Some("That holds. The run is as it was.".into()));
        }
        self.timeline.append(&script)?;
        let lost = output::counted(later_steps, "later step");
        Ok((later_steps > 0).then(|| format!("That input has replaced {lost}.")))
    }

    /// The variant stays, as in the engine's `reset`. It is how the page, whose agent has started
    /// by the time that a variant is chosen, gets at the variant's defaults.
    fn reset(&mut self) -> Result<(), Report> {
        let machine = self.timeline.now().started();
        let variant = machine.variant().and_then(|variant| machine.outline().variant(variant));
        let variant = variant.map(|variant| variant.name().to_owned());
        self.timeline.reset();
        // It may have come with a script's `reload`, which is now undone.
        let definition = self.timeline.now().definition();
        match variant.filter(|name| definition.variant(name).is_ok()) {
            Some(name) => self.run(&format!("variant {}", quoted(&name))).map(drop),
            None => Ok(()),
        }
    }
}

impl Subject for Simulator {
    type Order = Order;

    fn catch_up(&mut self) {
        self.follow_file();
        // A script's `reload` can make it another than the file's.
        self.stage.show(self.timeline.now().definition());
    }

    fn obey(&mut self, order: Order) -> Result<Option<String>, String> {
        match order {
            Order::Run(lines) => return self.run(&lines).map_err(causes),
            Order::Control(control) => {
                let line = control.line(self.timeline.now().definition())?;
                return self.run(&line).map_err(causes);
            }
            Order::Seek(step) => self.timeline.seek(step),
            Order::Play { until, dt } => {
                let update = parse(&format!("update {}", Value::Float(dt))).map_err(causes)?;
                self.timeline.play(until, &update).map_err(causes)?;
            }
            Order::Reset => self.reset().map_err(causes)?,
            Order::Fold { state, is_folded } => self.stage.fold(state, is_folded)?,
            Order::Tune { id, value } => {
                let remark = self.tuner.tune(id, &value)?;
                return Ok(Some(self.follow_tuning(&remark)));
            }
            Order::Undo => {
                // One that is refused may leave less to undo.
                self.stage.renew("");
                let remark = self.tuner.undo()?;
                return Ok(Some(self.follow_tuning(&remark)));
            }
        }
        Ok(None)
    }

    fn machine(&self) -> Json {
        self.stage.describe(
            &self.path.to_string_lossy(),
            &self.tuner.describe(self.tuner.holds(self.stage.shown())),
        )
    }

    fn moment(&self, look: &Look) -> Json {
        self.stage.moment(&self.timeline, look)
    }

    fn script(&self) -> String {
        self.timeline.script()
    }
}

fn parse(text: &str) -> Result<Arc<Script>, Report> {
    Script::parse(PAGE, text.as_bytes()).map(Arc::new)
}
