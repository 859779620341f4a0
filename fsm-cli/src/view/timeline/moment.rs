//! The agent after some number of steps.

use std::borrow::Cow;
use std::io;
use std::time::Duration;

use fsm_core::{Definition, Effect, LoadedMachine, StateMachine};
use fsm_lang::script::{Command, Line};
use fsm_lang::{Code, Report};

use super::input::Input;
use crate::runner::{Event, Failure, Runner, Style, leaves_of};

/// Everything that decides the run's future, so a clone is a point to come back to.
#[derive(Clone)]
pub(in crate::view) struct Moment {
    runner: Runner<LoadedMachine>,
    pub(in crate::view) step: usize,
    pub(in crate::view) clock: Duration,
    /// How many of the steps were updates.
    pub(super) updates: usize,
    /// The transitions of the latest step that changed the state.
    pub(in crate::view) last_transitions: Vec<usize>,
}

impl Moment {
    pub(super) fn first(definition: &Definition) -> Self {
        Self {
            runner: Runner::reloadable(definition.spawn(), Style::Events),
            step: 0,
            clock: Duration::ZERO,
            updates: 0,
            last_transitions: Vec::new(),
        }
    }

    pub(in crate::view) fn definition(&self) -> &Definition {
        self.runner.machine.definition()
    }

    /// The agent as `why` and `expect` would find it. The run itself starts it no sooner than
    /// `fsm run` does, since an `on enter` may be still to come.
    pub(in crate::view) fn started(&self) -> Cow<'_, LoadedMachine> {
        if self.runner.machine.is_started() {
            return Cow::Borrowed(&self.runner.machine);
        }
        let mut runner = self.runner.clone();
        runner.start();
        Cow::Owned(runner.machine)
    }

    /// The seed that, set here, would change nothing. So it is read before a start that is still to
    /// come, which may draw.
    pub(in crate::view) fn seed(&self) -> u64 {
        self.runner.machine.seed().unwrap_or(0)
    }

    /// The names of the active leaves.
    pub(in crate::view) fn leaves(&self) -> Vec<String> {
        leaves_of(&*self.started())
    }

    /// Takes one step of `input`. If that fails, the step is counted and nothing else changes.
    pub(super) fn advance(&mut self, input: &Input) -> Result<Vec<Event>, Report> {
        self.step += 1;
        if input.uses_file() || matches!(input.line().command, Command::Snapshot(_)) {
            return self.jump(input);
        } else if let Some(dt) = input.dt() {
            self.updates += 1;
            self.run(input, &Line { span: input.line().span, command: Command::Update(dt, 1) })?;
        } else {
            self.run(input, input.line())?;
        }
        self.clock = self.runner.elapsed();
        let events = self.runner.take_events();
        let changes = events.iter().filter_map(|event| match event {
            Event::Change { transition, .. } => Some(*transition),
            _ => None,
        });
        let changes: Vec<_> = changes.collect();
        if !changes.is_empty() {
            self.last_transitions = changes.into_iter().flatten().collect();
        }
        Ok(events)
    }

    /// `restore`, `snapshot` and `reload` change the state with no callback, so the log is told here.
    fn jump(&mut self, input: &Input) -> Result<Vec<Event>, Report> {
        let from = self.leaves().join(" + ");
        self.run(input, input.line())?;
        if !matches!(input.line().command, Command::Save(_)) {
            self.last_transitions.clear();
        }
        let is_snapshot = matches!(input.line().command, Command::Snapshot(_));
        let reason = if is_snapshot { "a snapshot".into() } else { input.text(1).into() };
        let to = self.leaves().join(" + ");
        // An agent's past begins with a snapshot, and not in the initial state.
        let has_moved = from != to && !(is_snapshot && self.step == 1);
        let change = Event::Change { from, to, effect: Effect::To, reason, transition: None };
        Ok(has_moved.then_some(change).into_iter().collect())
    }

    fn run(&mut self, input: &Input, line: &Line) -> Result<(), Report> {
        // Only these can fail after they have had an effect.
        let before = matches!(
            line.command,
            Command::Expect(_)
                | Command::Assert(_)
                | Command::UpdateUntil(..)
                | Command::UpdateWhile(..)
        )
        .then(|| self.runner.clone());
        self.runner.step(&input.script, line, &mut io::sink()).map_err(|failure| {
            if let Some(before) = before {
                self.runner = before;
            }
            match failure {
                Failure::Diagnostics(report) => report,
                _ => input.refuse(Code::BadCommand, "this line failed", "`fsm run` says why"),
            }
        })
    }
}
