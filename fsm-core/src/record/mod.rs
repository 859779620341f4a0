//! Writes down what a game does to one agent, as a script that `fsm run` replays.

mod inputs;
mod journal;
mod log;
mod tap;
mod writes;

use core::fmt;
use std::string::String;

use inputs::Inputs;
#[cfg(feature = "inspect")]
pub(crate) use journal::Journal;
pub(crate) use log::Log;

use crate::call::{Call, Outcome, methods_through_call, perform};
use crate::catalog::Catalog;
use crate::machine::{Parts, view};
use crate::standalone::Spawn;
use crate::{Behavior, Migration, RestoreError, Snapshot, Standalone, StateMachine};

/// Counted in memory, where a line of an update or a `set` takes 8 bytes.
const MAX_SCRIPT_BYTES: usize = 32 << 20;

/// The machine `M`, keeping a script of everything that the game and its callbacks do to it.
///
/// It is a [`StateMachine`] with the states and behaviors of `M`, so only the agent's type changes:
///
/// ```
/// # use fsm_core::{Recorded, prelude::*};
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// let mut ai = Recorded::new(guard::Machine::new());
/// ai.set(guard::CAN_SEE_PLAYER, true);
/// ai.update(0.5, &mut ());
///
/// let script = "set canSeePlayer true\nupdate 0.5\n# Patrol -> Chase (transition: canSeePlayer == true)\n";
/// assert_eq!(ai.script(), script); // write it to a file, for `fsm run` or `fsm view --script`
/// ```
///
/// A script has no frame values. It cannot repeat a `restore`, a reload with other rules, or what
/// happened before recording began: a comment marks each, and the replay may differ from there on.
///
/// Recording stops once the script takes 32 MiB of memory, about four million lines. For a longer
/// game, append [`Recorded::take_script`] to a file now and then.
///
/// A crowd keeps no scripts, so it refuses these:
///
/// ```compile_fail,E0080
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// fsm_core::Crowd::<fsm_core::Recorded<guard::Machine>>::new();
/// ```
#[derive(Clone)]
pub struct Recorded<M: StateMachine> {
    machine: M,
    log: Log,
    /// Whether the script has reached [`MAX_SCRIPT_BYTES`], which ends the recording.
    is_stopped: bool,
    has_taken_script: bool,
}

impl<M: StateMachine> Recorded<M> {
    /// Starts recording. The machine should not have started.
    pub fn new(machine: M) -> Self {
        let mut log = Log::new(machine.parts().1.model());
        if machine.is_started() {
            log.mark_gap("The machine was already running");
        }
        Self { machine, log, is_stopped: false, has_taken_script: false }
    }

    /// The script so far.
    pub fn script(&self) -> String {
        let (mut log, agent, mut script) = (self.log.clone(), view(&self.machine), String::new());
        if !self.is_stopped {
            log.note_inputs(agent);
        }
        log.journal.write(0, agent.model(), &mut script);
        script
    }

    /// Removes the script so far from memory, and returns it. The pieces joined in order are one script.
    pub fn take_script(&mut self) -> String {
        let mut script = String::new();
        core::mem::take(&mut self.log.journal).write(0, view(&self.machine).model(), &mut script);
        self.has_taken_script |= !script.is_empty();
        script
    }

    /// Whether a replay of the script is sure to do what this machine did.
    pub fn is_complete(&self) -> bool {
        !self.log.has_gap
    }

    /// Stops recording.
    pub fn into_inner(self) -> M {
        self.machine
    }

    fn call(
        &mut self,
        call: Call<M::Base>,
        behavior: &mut (impl Behavior<M::Base> + ?Sized),
    ) -> Outcome {
        if !self.is_stopped && self.log.journal.bytes() >= MAX_SCRIPT_BYTES {
            self.is_stopped = true;
            self.log.mark_gap("The recording reached its limit of 32 MiB and stopped");
            let name = view(&self.machine).name();
            ::log::warn!(target: "fsm", "{name}: recording stopped at 32 MiB; call `take_script` to free its memory");
        }
        if self.is_stopped {
            return perform(call, &mut self.machine, behavior);
        }
        self.log.record(call, &mut self.machine, behavior)
    }
}

impl<M: StateMachine> Parts<M::Message, M::Value> for Recorded<M> {
    type Store = M::Store;
    type Rules = M::Rules;

    fn parts(&self) -> (&M::Store, &M::Rules) {
        self.machine.parts()
    }

    fn parts_mut(&mut self) -> (&mut M::Store, &M::Rules) {
        self.machine.parts_mut()
    }
}

/// Setters need no wrapper, since parameters are compared before each call.
impl<M: StateMachine> StateMachine for Recorded<M> {
    type State = M::State;
    type Action = M::Action;
    type Message = M::Message;
    type Value = M::Value;
    type Marker = M::Marker;
    type Base = M::Base;

    methods_through_call!();

    fn restore(&mut self, snapshot: &Snapshot<M::Value>) -> Result<Migration, RestoreError> {
        self.machine.restore(snapshot).inspect(|_| self.log.mark_gap("A snapshot was restored"))
    }

    fn migrate(&mut self, snapshot: &Snapshot<M::Value>) -> Result<Migration, RestoreError> {
        self.machine.migrate(snapshot).inspect(|_| self.log.mark_gap("A snapshot was restored"))
    }
}

impl<M: Standalone> Spawn for Recorded<M> {
    const IS_LIVE: bool = M::IS_LIVE;
    const IS_RECORDED: bool = true;

    fn compiled_rules() -> Option<M::Rules> {
        M::compiled_rules()
    }

    fn visit_types(visitor: &mut impl crate::generated::TypeVisitor) {
        M::visit_types(visitor);
    }

    fn with_rules(rules: &M::Rules) -> Self {
        Self::new(M::with_rules(rules))
    }

    #[cfg(feature = "load")]
    fn adopt(definition: &crate::Definition) -> Option<Result<M::Rules, crate::LoadError>> {
        M::adopt(definition)
    }

    fn replace_with(&mut self, migrated: Self) {
        let (old, new) = (self.machine.parts().1.model(), migrated.machine.parts().1.model());
        if old != new {
            if self.log.journal.len() > 0 || self.has_taken_script {
                self.log.journal.settle(old);
                self.log.mark_gap("The rules were edited");
            }
            self.log.known = Inputs::at_first(new);
        }
        self.machine = migrated.machine;
    }
}

impl<M: StateMachine + Default> Default for Recorded<M> {
    fn default() -> Self {
        Self::new(M::default())
    }
}

impl<M: StateMachine + fmt::Debug> fmt::Debug for Recorded<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Recorded").field(&self.machine).finish()
    }
}

#[cfg(feature = "load")]
impl<T: Clone + Default> Recorded<crate::LoadedMachine<T>> {
    /// As [`LoadedMachine::reload`](crate::LoadedMachine::reload).
    pub fn reload(&mut self, definition: &crate::Definition) -> Migration {
        crate::snapshot::switch(self, definition)
    }
}

/// Compares the machines, and not their scripts.
impl<M: StateMachine + PartialEq> PartialEq for Recorded<M> {
    fn eq(&self, other: &Self) -> bool {
        self.machine == other.machine
    }
}

/// Writes the machine alone, so saved games are the same with and without recording.
#[cfg(feature = "serde")]
impl<M: StateMachine + serde::Serialize> serde::Serialize for Recorded<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.machine.serialize(serializer)
    }
}

#[cfg(feature = "serde")]
impl<'de, M: StateMachine + serde::Deserialize<'de>> serde::Deserialize<'de> for Recorded<M> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        M::deserialize(deserializer).map(Self::new)
    }
}
