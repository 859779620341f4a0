//! A machine that an inspector watches.

use core::fmt;
use core::ops::{Deref, DerefMut};

use super::Probe;
use crate::call::{Call, Outcome, methods_through_call};
use crate::machine::Parts;
use crate::{Behavior, Migration, RestoreError, Snapshot, StateMachine};

/// The machine `M` as [`Inspector::watch`](crate::Inspector::watch) gives it back: a [`StateMachine`]
/// with the same states and behaviors.
///
/// It dereferences to `M`, so `reloader.reload(&mut *ai)` and `*ai = saved` work. The viewer hears of
/// such a change at the next call, as a snapshot in the script.
///
/// A clone is listed from its first call. If the original has been dropped by then, as in a rollback,
/// it carries on as the same agent.
#[derive(Clone)]
pub struct Watched<M: StateMachine> {
    pub(super) machine: M,
    pub(super) probe: Probe<M::Rules>,
}

impl<M: StateMachine> Watched<M> {
    /// Stops watching.
    pub fn into_inner(self) -> M {
        self.machine
    }

    #[inline]
    fn call(
        &mut self,
        call: Call<M::Base>,
        behavior: &mut (impl Behavior<M::Base> + ?Sized),
    ) -> Outcome {
        self.probe.call(call, &mut self.machine, behavior)
    }
}

impl<M: StateMachine> Parts<M::Message, M::Value> for Watched<M> {
    type Store = M::Store;
    type Rules = M::Rules;

    #[inline(always)]
    fn parts(&self) -> (&M::Store, &M::Rules) {
        self.machine.parts()
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut M::Store, &M::Rules) {
        self.machine.parts_mut()
    }
}

impl<M: StateMachine> StateMachine for Watched<M> {
    type State = M::State;
    type Action = M::Action;
    type Message = M::Message;
    type Value = M::Value;
    type Marker = M::Marker;
    type Base = M::Base;

    methods_through_call!();

    fn named(mut self, name: impl Into<crate::debug::AgentName>) -> Self {
        self.machine = self.machine.named(name);
        self.probe.show(&self.machine);
        self
    }

    fn restore(&mut self, snapshot: &Snapshot<M::Value>) -> Result<Migration, RestoreError> {
        self.machine.restore(snapshot).inspect(|_| self.probe.show(&self.machine))
    }

    fn migrate(&mut self, snapshot: &Snapshot<M::Value>) -> Result<Migration, RestoreError> {
        self.machine.migrate(snapshot).inspect(|_| self.probe.show(&self.machine))
    }
}

impl<M: StateMachine> Deref for Watched<M> {
    type Target = M;

    fn deref(&self) -> &M {
        &self.machine
    }
}

impl<M: StateMachine> DerefMut for Watched<M> {
    fn deref_mut(&mut self) -> &mut M {
        &mut self.machine
    }
}

impl<M: StateMachine + fmt::Debug> fmt::Debug for Watched<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Watched").field(&self.machine).finish()
    }
}

impl<M: StateMachine + PartialEq> PartialEq for Watched<M> {
    fn eq(&self, other: &Self) -> bool {
        self.machine == other.machine
    }
}

/// Writes the machine alone. Read it back as an `M`, and watch that.
impl<M: StateMachine + serde::Serialize> serde::Serialize for Watched<M> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.machine.serialize(serializer)
    }
}
