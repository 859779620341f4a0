//! The game's side of a watched agent: it makes each call, obeys the viewer, and keeps the record.

use core::sync::atomic::Ordering::{AcqRel, Relaxed, Release};
use core::time::Duration;
use std::borrow::ToOwned;
use std::boxed::Box;
use std::sync::Arc;
use std::time::Instant;

use super::hub::{Agent, Hub};
use super::overrides::Overridden;
use super::record::Record;
use super::trail::Trail;
use crate::agent::{Edit, Status, View};
use crate::call::{Call, Outcome};
use crate::catalog::Catalog;
use crate::finally::Finally;
use crate::machine::view;
use crate::record::Log;
use crate::store::Read;
use crate::{Behavior, Dt, Snapshot, StateMachine};

/// An agent stays listed for so long without a probe, since a clone may be about to carry on.
const TIME_TO_TAKE_OVER: Duration = Duration::from_secs(1);

/// Watches one agent that runs on rules of the type `R`.
///
/// A clone is not listed until its first call. It then takes the original's place if that has been
/// dropped, as after a rollback, and is otherwise a new agent.
pub struct Probe<R> {
    agent: Arc<Agent>,
    writer: Option<Box<Writer>>,
    /// The rules that it was last called with.
    rules: R,
    /// In place of the machine's.
    name: Option<Arc<str>>,
}

#[derive(Default)]
struct Writer {
    log: Log,
    trail: Trail,
}

fn snapshot<S: Read<Value: Clone + Default>>(agent: View<'_, S, impl Catalog>) -> Snapshot {
    crate::snapshot::save(View { store: agent.store, catalog: agent.catalog }).map_values(drop)
}

impl<R: Catalog + Clone + PartialEq + Send + Sync + 'static> Probe<R> {
    pub(super) fn new(
        hub: &Arc<Hub>,
        kept: Duration,
        agent: View<'_, impl Read<Value: Clone + Default>, R>,
    ) -> Self {
        let rules = agent.catalog.clone();
        let mut record = Record::new(Arc::new(rules.clone()), snapshot(agent));
        let mut writer = Box::<Writer>::default();
        writer.log.assume(agent);
        writer.describe(agent, agent.name(), &mut record);
        Self { agent: hub.add(record, kept), writer: Some(writer), rules, name: None }
    }

    /// Lists the agent under this name, whatever the machine's is.
    pub fn rename(&mut self, name: &str) {
        self.name = Some(name.into());
        if self.writer.is_some() {
            name.clone_into(&mut self.agent.record().name);
        }
    }

    /// Tells the viewer now of a change that it would otherwise hear of at the next call.
    pub fn show(&mut self, machine: &impl StateMachine<Rules = R>) {
        self.jump(view(machine));
    }

    /// Makes a call on the machine, unless it is an update and the viewer holds the agent.
    ///
    /// # Errors
    ///
    /// Those of [`StateMachine::push`].
    #[inline]
    pub fn call<M: StateMachine<Rules = R>>(
        &mut self,
        call: Call<M::Base>,
        machine: &mut M,
        behavior: &mut (impl Behavior<M::Base> + ?Sized),
    ) -> Outcome {
        let has_same_rules = self.rules == *machine.parts().1;
        if !self
            .writer
            .as_ref()
            .is_some_and(|it| has_same_rules && it.trail.leads_to(view(machine)))
        {
            self.jump(view(machine));
        }
        let dt = if let Call::Update(dt) = call { Some(dt) } else { None };
        let (mut is_step, mut overridden) = (false, Overridden::default());
        if self.agent.is_steered.load(Relaxed) {
            let ((store, catalog), mut record) = (machine.parts_mut(), self.agent.record());
            match &mut record.controls {
                None => self.agent.is_steered.store(false, Relaxed),
                Some(controls) if dt.is_some() && controls.is_held() => return Ok(false),
                Some(controls) => {
                    is_step = dt.is_some() && controls.is_stepping();
                    overridden =
                        Overridden::apply(&mut controls.overrides, Edit { store, catalog });
                }
            }
        }
        let mut parts = (self, machine);
        let guard = Finally::new(&mut parts, |(probe, machine)| {
            probe.publish(view(&**machine), dt, is_step);
            let written = probe.writer.as_ref().map_or(&[][..], |writer| &writer.log.written);
            overridden.lift(machine.parts_mut().0, written);
        });
        let (probe, machine) = &mut *guard.held;
        probe.writer.get_or_insert_default().log.record(call, *machine, behavior)
    }

    /// Tells the record of a change that no call made, such as a restore or a reload.
    #[cold]
    fn jump(&mut self, agent: View<'_, impl Read<Value: Clone + Default>, R>) {
        self.rules = agent.catalog.clone();
        if self.writer.is_none() && self.agent.is_claimed.swap(true, AcqRel) {
            let mut twin = Self::new(&self.agent.hub, self.agent.kept, agent);
            (self.agent, self.writer) = (twin.agent.clone(), twin.writer.take());
            return;
        }
        let (writer, snapshot) = (self.writer.get_or_insert_default(), snapshot(agent));
        let mut record = self.agent.record();
        let recorded: &dyn core::any::Any = &*record.rules;
        if recorded.downcast_ref() == Some(agent.catalog) {
            record.past.cut(snapshot, true, agent.model());
        } else {
            record.reload(Arc::new(agent.catalog.clone()), snapshot);
        }
        writer.log.assume(agent);
        writer.describe(agent, self.name.as_deref().unwrap_or(agent.name()), &mut record);
        self.agent.trim(record);
    }

    #[inline]
    fn publish(
        &mut self,
        agent: View<'_, impl Read<Value: Clone + Default>, R>,
        dt: Option<Dt>,
        is_step: bool,
    ) {
        let Some(writer) = &mut self.writer else { return };
        let (hub, mut record) = (&self.agent.hub, self.agent.record());
        let is_full = record.past.add(&mut writer.log.journal, dt, hub.most_bytes_each());
        let has_gap = core::mem::take(&mut writer.log.has_gap);
        writer.describe(agent, self.name.as_deref().unwrap_or(agent.name()), &mut record);
        if let Some(controls) = &mut record.controls {
            controls.follow(writer.log.entered(), is_step, agent.model(), hub);
        }
        if is_full || has_gap {
            record.past.cut(snapshot(agent), has_gap, agent.model());
            self.agent.trim(record);
        }
    }
}

impl Writer {
    #[inline]
    fn describe(
        &mut self,
        agent: View<'_, impl Read, impl Catalog>,
        name: &str,
        record: &mut Record,
    ) {
        self.trail.copy(agent);
        if record.name != name {
            name.clone_into(&mut record.name);
        }
        record.leaves.clear();
        if !agent.status().has(Status::UNSTARTED) {
            record.leaves.extend(agent.leaves(agent.top()));
        }
    }
}

impl<R: Clone> Clone for Probe<R> {
    fn clone(&self) -> Self {
        let Self { agent, rules, name, .. } = self;
        Self { agent: agent.clone(), writer: None, rules: rules.clone(), name: name.clone() }
    }
}

impl<R> Probe<R> {
    /// Takes the agent off the list until the next call.
    pub fn unlist(&mut self) {
        self.release(None);
    }

    fn release(&mut self, lingers_until: Option<Instant>) {
        if self.writer.take().is_some() {
            self.agent.record().lingers_until = lingers_until;
            self.agent.is_claimed.store(false, Release);
        }
    }
}

impl<R> Drop for Probe<R> {
    fn drop(&mut self) {
        if self.writer.is_some() {
            self.release(Some(Instant::now() + TIME_TO_TAKE_OVER));
        }
    }
}
