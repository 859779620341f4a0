//! Makes calls on one agent, and writes each down.

use core::fmt::Write;
use std::format;
use std::string::String;
use std::vec::Vec;

use fsm_model::{Effect, Model, StateId, quoted};

use super::inputs::Inputs;
use super::journal::Journal;
use super::tap::{Callback, Tap};
use crate::agent::{Edit, View};
use crate::call::{Call, Outcome, perform};
use crate::catalog::{Catalog, id_of};
use crate::finally::Finally;
use crate::machine::view;
use crate::outline::Outline;
use crate::store::Read;
use crate::{Behavior, Dt, StateMachine};

#[derive(Clone, Default)]
pub(crate) struct Log {
    pub(crate) journal: Journal,
    /// What a replay would have now.
    pub(super) known: Inputs,
    /// The same for the generator.
    known_seed: Option<u64>,
    pub(crate) has_gap: bool,
    /// The callbacks of the latest call.
    pub(super) called: Vec<Callback>,
    /// What they have set.
    pub(crate) written: Vec<fsm_model::Slot>,
    /// Its changes of state, which are written after it.
    pub(super) changes: Vec<String>,
}

/// A call, as it will be written.
enum Command {
    Update(Dt),
    Line(String),
    /// A move to a state that a reload has removed.
    Nothing,
}

impl Log {
    /// For a replay from the start, whose seed is 0.
    pub(super) fn new(model: &Model) -> Self {
        Self { known: Inputs::at_first(model), known_seed: Some(0), ..Self::default() }
    }

    pub(super) fn mark_gap(&mut self, what: &str) {
        self.has_gap = true;
        self.journal.line(format_args!("# {what} here, which a script cannot repeat."));
    }

    /// It was left by an earlier run, or set through a handle from before it became `internal`.
    #[cold]
    pub(super) fn mark_internal_change(&mut self) {
        self.mark_gap("An internal parameter was changed from outside");
    }

    /// A replay has all that `agent` has.
    #[inline]
    pub(crate) fn assume(&mut self, agent: View<'_, impl Read, impl Catalog>) {
        self.known.copy(agent);
        self.known_seed = agent.seed().map(|(seed, _)| seed);
    }

    /// Writes what the game has set since the last call.
    #[inline]
    pub(super) fn note_inputs(&mut self, agent: View<'_, impl Read, impl Catalog>) {
        if !self.known.catch_up(agent, |change| self.journal.set(change, agent.model())) {
            self.mark_internal_change();
        }
        if let Some((seed, _)) = agent.seed().filter(|&(seed, _)| Some(seed) != self.known_seed) {
            self.journal.line(format_args!("seed {seed}"));
        }
    }

    /// Makes one call, and writes it after what its callbacks did.
    #[inline]
    pub(crate) fn record<M: StateMachine>(
        &mut self,
        call: Call<M::Base>,
        machine: &mut M,
        behavior: &mut (impl Behavior<M::Base> + ?Sized),
    ) -> Outcome {
        let command = Command::of(&call, machine);
        if !matches!(command, Command::Nothing) && !matches!(call, Call::Stop | Call::Reset) {
            let (store, catalog) = machine.parts_mut();
            Edit { store, catalog }.reserve_seed();
        }
        self.note_inputs(view(machine));
        self.called.clear();
        self.written.clear();
        let mut parts = (machine, Tap { game: behavior, log: self, has_returned: true });
        let guard = Finally::new(&mut parts, |(machine, tap)| {
            tap.log.finish(&command, view(&**machine));
            if !tap.has_returned {
                tap.log.mark_gap("A callback panicked");
            }
        });
        perform(call, guard.held.0, &mut guard.held.1)
    }

    #[inline]
    fn finish(&mut self, command: &Command, agent: View<'_, impl Read, impl Catalog>) {
        match command {
            Command::Update(dt) => self.journal.update(*dt),
            Command::Line(line) => self.journal.line(line),
            Command::Nothing => {}
        }
        for change in self.changes.drain(..) {
            self.journal.line(format_args!("# {change}"));
        }
        self.assume(agent);
    }

    /// The states that the latest call entered.
    #[cfg(feature = "inspect")]
    pub(crate) fn entered(&self) -> impl Iterator<Item = StateId> {
        self.called.iter().filter_map(|&callback| match callback {
            Callback::Enter(state) => Some(state),
            _ => None,
        })
    }
}

impl Command {
    #[inline(always)]
    fn of<M: StateMachine>(call: &Call<M::Base>, machine: &M) -> Self {
        let catalog = machine.parts().1;
        let (effect, state) = match *call {
            Call::Update(dt) => return Self::Update(dt),
            Call::Send(ref message) => {
                // A message that a reload has removed does nothing but start the machine.
                let command = send_command(machine.outline(), message);
                return Self::Line(command.unwrap_or_else(|| "start".into()));
            }
            Call::Start | Call::Stop | Call::Reset | Call::Pop | Call::Clear => {
                return Self::Line(call.name().into());
            }
            Call::GoTo(state) | Call::GoToWith(state, _) => (Effect::To, state),
            Call::Push(state, _) => (Effect::Push, state),
            Call::ClearTo(state, _) => (Effect::Clear, state),
        };
        let command = |target| Self::Line(move_command(catalog.model(), effect, target));
        id_of(catalog, state).map_or(Self::Nothing, command)
    }
}

pub(super) fn move_command(model: &Model, effect: Effect, target: StateId) -> String {
    let verb = if effect == Effect::To { "goto" } else { effect.label() };
    if target == StateId::NONE {
        verb.into()
    } else {
        format!("{verb} {}", quoted(&model.state(target).name))
    }
}

pub(super) fn send_command<M: StateMachine>(
    outline: Outline<'_, M>,
    message: &M::Message,
) -> Option<String> {
    let info = outline.message(message)?;
    let mut command = format!("send {}", quoted(info.name()));
    for ((name, _), value) in info.fields().zip(info.values(message)) {
        let _ = write!(command, " {}={value}", quoted(name));
    }
    Some(command)
}
