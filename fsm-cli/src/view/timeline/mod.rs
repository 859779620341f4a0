//! A run that can be scrubbed.
//!
//! The run is its inputs, and every moment is what the engine makes of them. So no input is ever
//! dropped, an edit of the file plays them again, and as a script they lead to what the page shows.

mod happening;
mod input;
mod log;
mod moment;
mod skipped;
mod track;

use std::fmt::Write;
use std::sync::Arc;

use fsm_core::Definition;
use fsm_lang::script::{Command, Script};
use fsm_lang::{Code, Report};
pub(super) use happening::Happening;
use input::{Input, Outcome, Placed};
pub(super) use log::Entry;
use log::Log;
pub(super) use moment::Moment;
use skipped::{Skip, Skipped};
use track::Track;

const MOST_STEPS: usize = 1_000_000;
/// Leaves room for the last `expect` in what `fsm run` reads.
const MOST_BYTES: usize = fsm_lang::limits::SCRIPT.most - (1 << 20);
/// Steps between the moments that are kept for seeking.
const CHECKPOINT_SPACING: usize = 1024;
const MOST_UPDATES_IN_A_PLAY: usize = 1000;

pub(super) struct Timeline {
    inputs: Vec<Placed>,
    /// The moment at each multiple of the spacing, from step 0.
    checkpoints: Vec<Moment>,
    /// The playhead.
    now: Moment,
    log: Log,
    track: Track,
    skipped: Skipped,
}

impl Timeline {
    pub(super) fn new(definition: &Definition) -> Self {
        let now = Moment::first(definition);
        let (checkpoints, track) = (vec![now.clone()], Track::starting_at(&now));
        let (inputs, log, skipped) = Default::default();
        Self { inputs, checkpoints, now, log, track, skipped }
    }

    pub(super) fn now(&self) -> &Moment {
        &self.now
    }

    pub(super) fn log(&self) -> &Log {
        &self.log
    }

    pub(super) fn track(&self) -> &Track {
        &self.track
    }

    pub(super) fn skipped(&self) -> impl Iterator<Item = &Skip> {
        self.skipped.0.iter()
    }

    pub(super) fn steps(&self) -> usize {
        self.inputs.last().map_or(0, |last| last.start + last.input.steps)
    }

    pub(super) fn reset(&mut self) {
        *self = Self::new(self.checkpoints[0].definition());
    }

    /// Gives the same inputs to other rules, and keeps the playhead's step.
    pub(super) fn replay_on(&mut self, definition: &Definition) {
        let old = std::mem::replace(self, Self::new(definition));
        old.inputs.into_iter().for_each(|placed| self.record(placed.input));
        self.seek(old.now.step);
    }

    /// Checks that every line would run at the playhead, and that none would touch a file.
    pub(super) fn rehearse(&self, script: &Arc<Script>) -> Result<(), Report> {
        self.check_room(script)?;
        let mut trial = self.now.clone();
        Input::all(script).try_for_each(|input| {
            if input.uses_file() {
                let message = "the page cannot read or write files";
                return Err(input.refuse(Code::BadCommand, message, "use `--script`"));
            }
            (0..input.steps).try_for_each(|_| trial.advance(&input).map(drop))
        })
    }

    /// Runs `script` at the playhead, in place of whatever came after it, unless it does not fit.
    pub(super) fn append(&mut self, script: &Arc<Script>) -> Result<(), Report> {
        self.check_room(script)?;
        self.forget_future();
        Input::all(script).for_each(|input| self.record(input));
        Ok(())
    }

    /// Goes on for one update, and then until the clock shows `until` seconds. It follows what is
    /// recorded and stops at its end; only from the end does it append `update`.
    pub(super) fn play(&mut self, until: f64, update: &Arc<Script>) -> Result<(), Report> {
        let is_live = self.now.step == self.steps();
        for _ in 0..MOST_UPDATES_IN_A_PLAY {
            if is_live {
                self.append(update)?;
            } else {
                let ahead = &self.inputs[self.count_until(self.now.step + 1).saturating_sub(1)..];
                let next = ahead.iter().find(|placed| placed.input.dt().is_some());
                self.seek(next.map_or(self.steps(), |next| next.start.max(self.now.step) + 1));
            }
            if self.now.clock.as_secs_f64() >= until {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn seek(&mut self, step: usize) {
        let step = step.min(self.steps());
        let checkpoint = &self.checkpoints[step / CHECKPOINT_SPACING];
        if !(checkpoint.step..=step).contains(&self.now.step) {
            self.now = checkpoint.clone();
        }
        while self.now.step < step {
            let placed = &self.inputs[self.count_until(self.now.step + 1) - 1];
            match &placed.outcome {
                Outcome::Ran => drop(self.now.advance(&placed.input)),
                Outcome::Skipped => self.now.step += 1,
                Outcome::Led(moment) => self.now.clone_from(moment),
            }
        }
    }

    /// The inputs up to the playhead, and an `expect` of where they lead.
    pub(super) fn script(&self) -> String {
        let mut text = String::new();
        for Placed { input, start, outcome, .. } in self.past() {
            let mark = if matches!(outcome, Outcome::Skipped) { "# " } else { "" };
            let _ = writeln!(text, "{mark}{}", input.text(input.steps.min(self.now.step - start)));
        }
        text + &crate::runner::expect_line(&self.now.leaves())
    }

    /// How many inputs have begun within the first `steps`.
    fn count_until(&self, steps: usize) -> usize {
        self.inputs.partition_point(|placed| placed.start < steps)
    }

    fn past(&self) -> &[Placed] {
        &self.inputs[..self.count_until(self.now.step)]
    }

    fn check_room(&self, script: &Arc<Script>) -> Result<(), Report> {
        let mut steps = self.now.step;
        let mut bytes = self.past().last().map_or(0, |last| last.bytes);
        Input::all(script).try_for_each(|input| {
            steps = steps.saturating_add(input.steps);
            bytes += input.bytes();
            if steps <= MOST_STEPS && bytes <= MOST_BYTES {
                return Ok(());
            }
            let message = format!(
                "the timeline is full: it holds {MOST_STEPS} steps, or {} MiB of commands",
                MOST_BYTES >> 20
            );
            Err(input.refuse(Code::Limit, &message, "shorten the run, or reset it"))
        })
    }

    fn forget_future(&mut self) {
        let step = self.now.step;
        self.inputs.truncate(self.count_until(step));
        if let Some(last) = self.inputs.last_mut() {
            last.input.steps = step - last.start;
        }
        self.checkpoints.truncate(step / CHECKPOINT_SPACING + 1);
        self.log.forget_after(step);
        self.track.forget_after(&self.now);
        self.skipped.forget_after(step);
    }

    /// Runs `input` at the end of the timeline, where the playhead is.
    fn record(&mut self, input: Input) {
        let (start, mut outcome) = (self.now.step, Outcome::Ran);
        for _ in 0..input.steps {
            match self.now.advance(&input) {
                Ok(events) => {
                    for happening in Happening::all(&input, events) {
                        self.log.add(happening, &self.now);
                    }
                    // These move nothing, and a recording can begin with thousands of them.
                    if !matches!(input.line().command, Command::Once(..)) {
                        self.track.note(&self.now);
                    }
                    if input.uses_file() {
                        outcome = Outcome::Led(self.now.clone().into());
                    }
                }
                Err(report) => {
                    outcome = Outcome::Skipped;
                    self.skipped.add(self.now.step, report);
                }
            }
            if self.now.step.is_multiple_of(CHECKPOINT_SPACING) {
                self.checkpoints.push(self.now.clone());
            }
        }
        match self.inputs.last_mut() {
            Some(last) if input.dt().is_some() && last.input.dt() == input.dt() => {
                last.input.steps += input.steps;
            }
            last => {
                let bytes = last.map_or(0, |last| last.bytes) + input.bytes();
                self.inputs.push(Placed { input, start, bytes, outcome });
            }
        }
    }
}
