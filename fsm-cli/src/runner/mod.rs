//! Runs a script on any machine.

mod claims;
mod deed;
mod event;
mod files;
mod hooks;
mod stand_in;
mod tally;

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use deed::{Deed, Names};
use fsm_core::__private::see_every_rule;
use fsm_core::{Dt, StateMachine};
use fsm_lang::script::{Command, Line, Script, Step, Word};
use fsm_lang::{Code, Diagnostic, Report};
use fsm_model::quoted;
use stand_in::StandIn;

pub use crate::output::Failure;
pub use event::Event;
pub(crate) use files::find;
pub(crate) use tally::{Recent, Tally};

/// What a run prints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// The debug lines.
    Changes,
    /// Each command, and under it each callback.
    Trace,
    /// Nothing: what happens is kept for [`Runner::take_events`].
    Events,
    /// Nothing: what happens is counted.
    Counts,
}

/// One agent, and the `on` commands that stand in for its game.
#[derive(Clone)]
pub struct Runner<M: StateMachine> {
    /// The agent.
    pub machine: M,
    game: StandIn<M::Base>,
    reload: Option<files::Reload<M>>,
    /// The machine's files, which `save` must spare.
    machine_files: Vec<PathBuf>,
    /// Whether something went wrong that did not stop the run.
    has_failed: bool,
    /// The seed that it is to have in place of 0, and of one that it restores.
    seed: Option<u64>,
}

impl<M: StateMachine> Runner<M> {
    /// A run that has had no command yet.
    ///
    /// An agent with no seed gets 0, so that the run is the same every time.
    pub fn new(mut machine: M, style: Style) -> Self {
        // A machine that never draws gets no default seed, which would end up in its saves.
        if !is_seeded(&machine) && machine.outline().has_chance() {
            machine.set_seed(0);
        }
        let mut game = StandIn::new(style);
        if style == Style::Counts {
            game.tally = Tally::new(machine.outline().__model());
        }
        Self {
            machine,
            game,
            reload: None,
            machine_files: Vec::new(),
            has_failed: false,
            seed: None,
        }
    }

    /// The same with another seed.
    pub(crate) fn seeded(mut self, seed: Option<u64>) -> Self {
        if self.machine.outline().has_chance() {
            self.machine.set_seed(seed.unwrap_or(0));
        }
        Self { seed, ..self }
    }

    /// The sum of the updates so far.
    pub(crate) fn elapsed(&self) -> Duration {
        self.game.elapsed
    }

    /// What a run of [`Style::Counts`] has done.
    pub(crate) fn into_counts(self) -> (Tally, Recent) {
        (self.game.tally, self.game.recent)
    }

    /// Enters the initial state, if no command has yet.
    pub fn start(&mut self) {
        self.machine.start(&mut self.game);
    }

    /// What has happened since the last call, in a run of [`Style::Events`].
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.game.events)
    }

    /// Runs every line.
    ///
    /// # Errors
    ///
    /// At the first line that fails.
    pub fn run(&mut self, script: &Script, out: &mut dyn Write) -> Result<(), Failure> {
        script.lines.iter().try_for_each(|line| self.step(script, line, out))?;
        if self.has_failed { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Runs one line of `script`.
    ///
    /// # Errors
    ///
    /// If the line names something that the machine lacks, or is an `expect` that does not hold.
    pub fn step(
        &mut self,
        script: &Script,
        line: &Line,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if self.game.style == Style::Trace {
            writeln!(out, "> {}", script.text(line)).map_err(Failure::Output)?;
        }
        let names = Names { outline: self.machine.outline(), source: &script.source };
        match &line.command {
            Command::Act(act) => {
                Deed::resolve(act, &names)?.perform(&mut self.machine, &mut self.game);
            }
            Command::On(callback, subject, act) | Command::Once(_, callback, subject, act) => {
                let (subject, deed) =
                    (names.subject(*callback, subject)?, Deed::resolve(act, &names)?);
                let nth =
                    if let Command::Once(count, ..) = line.command { Some(count) } else { None };
                self.game.hooks.add((*callback, subject), nth, deed);
            }
            Command::Machine(_) => {}
            Command::Start => self.start(),
            Command::Stop => self.machine.stop(&mut self.game),
            Command::Reset => self.machine.reset(&mut self.game),
            Command::Update(step, count) => {
                (0..*count).try_for_each(|_| self.update(*step, out))?;
            }
            Command::UpdateUntil(step, count, claim) => {
                self.watch((*step, *count), (claim, false), script, out)?;
            }
            Command::UpdateWhile(step, count, claim) => {
                self.watch((*step, *count), (claim, true), script, out)?;
            }
            Command::Assert(claim) => self.assert(claim, script, out)?,
            Command::Seed(seed) => self.machine.set_seed(*seed),
            Command::Save(file) => {
                // The file may be standard output.
                out.flush().map_err(Failure::Output)?;
                self.save(script, file)?;
            }
            Command::Restore(file) => {
                self.restore(script, file)?;
                if let Some(seed) = self.seed.filter(|_| self.machine.outline().has_chance()) {
                    self.machine.set_seed(seed);
                }
            }
            Command::Snapshot(json) => {
                self.restore_from(&json.text, "the snapshot", script, json)?;
            }
            Command::Reload(file) => {
                let had_seed = is_seeded(&self.machine);
                self.game.tally.is_cut_short = true;
                self.reload(script, file)?;
                if !had_seed && self.machine.outline().has_chance() {
                    self.machine.set_seed(self.seed.unwrap_or(0));
                }
            }
            Command::Why => {
                self.start();
                self.game.flush(out)?;
                let explanations = self.machine.explain();
                if explanations.is_empty() {
                    writeln!(out, "the active states have no transitions")
                        .map_err(Failure::Output)?;
                }
                explanations
                    .iter()
                    .try_for_each(|each| writeln!(out, "{each}"))
                    .map_err(Failure::Output)?;
            }
            Command::Expect(states) => {
                states.iter().try_for_each(|state| names.state(state).map(drop))?;
                self.start();
                self.game.flush(out)?;
                self.expect(states, script, line)?;
            }
        }
        self.game.flush(out)
    }

    fn update(&mut self, step: Step, out: &mut dyn Write) -> Result<(), Failure> {
        let dt = match step {
            Step::Seconds(seconds) => Dt::from(seconds),
            Step::Nanoseconds(count) => Duration::from_nanos(count).into(),
        };
        if self.game.style == Style::Counts {
            self.count_time(dt.duration().as_secs_f64());
        }
        self.game.elapsed = self.game.elapsed.saturating_add(dt.duration());
        self.machine.update(dt, &mut self.game);
        self.game.flush(out)
    }

    /// An update's time passes in the states that it finds, before any transition.
    fn count_time(&mut self, seconds: f64) {
        self.start();
        see_every_rule(&mut self.machine);
        let Some(tally) = self.game.open_tally() else { return };
        tally.seconds += seconds;
        for state in self.machine.active().filter_map(|it| self.machine.outline().state(it)) {
            tally.seconds_in[state.index()] += seconds;
        }
    }

    fn expect(&self, states: &[Word], script: &Script, line: &Line) -> Result<(), Report> {
        let word = |name: &str| quoted(name).to_string();
        let leaves: Vec<_> = leaves_of(&self.machine).iter().map(|leaf| word(leaf)).collect();
        let expected: Vec<_> = states.iter().map(|state| word(&state.text)).collect();
        if leaves.iter().all(|leaf| expected.contains(leaf))
            && expected.iter().all(|each| leaves.contains(each))
        {
            return Ok(());
        }
        let message =
            format!("expected {}, but the machine is in {}", expected.join(" "), leaves.join(" "));
        let is_parent = |word: &&Word| {
            self.machine.outline().states().any(|it| it.name() == word.text && !it.is_leaf())
        };
        let help = states.iter().find(is_parent).map_or(
            "`expect` lists every active leaf; `fsm run --trace` shows each step that led here"
                .into(),
            |parent| format!("`{0}` is not a leaf; write `assert isIn({0})`", parent.text),
        );
        Err(Report::of(
            script.source.clone(),
            Diagnostic::new(Code::FailedExpect, line.span, message, help),
        ))
    }
}

/// The names of the active leaves.
pub(crate) fn leaves_of(machine: &impl StateMachine) -> Vec<String> {
    let active = machine.active().filter_map(|state| machine.outline().state(state));
    active.filter(|state| state.is_leaf()).map(|leaf| leaf.name().into()).collect()
}

/// The line of a script that holds a machine to these leaves.
pub(crate) fn expect_line(leaves: &[String]) -> String {
    let words: Vec<_> = leaves.iter().map(|leaf| quoted(leaf).to_string()).collect();
    format!("expect {}\n", words.join(" "))
}

fn is_seeded(machine: &impl StateMachine) -> bool {
    machine.seed().or(fsm_core::__private::Read::get_unused_seed(machine.parts().0)).is_some()
}
