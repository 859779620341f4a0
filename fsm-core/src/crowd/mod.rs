//! Many agents of one definition, stored by column.

mod bits;
mod column_access;
mod columns;
mod kernel;
mod member;
mod method;
#[cfg(feature = "rayon")]
mod parallel;
mod reaction;
mod row;
mod scan;
mod simd;
mod sums;
mod sweep;
#[cfg(not(feature = "inspect"))]
mod unwatched;
#[cfg(feature = "inspect")]
mod watching;

use core::fmt;

use bits::BLOCK;
pub use column_access::ColumnError;
use columns::{Columns, Owned};
use kernel::{Findings, Kernel};
pub use member::Member;
use row::Row;
use sweep::{begin_with_kernel, sweep};
#[cfg(not(feature = "inspect"))]
use unwatched::{Probes, Run};
#[cfg(feature = "inspect")]
use watching::{Probes, Run};

use crate::agent::View;
use crate::catalog::{Catalog, state_of};
use crate::role::Settable;
use crate::snapshot::switch;
use crate::snapshot::transfer::Transfer;
use crate::store::{Store, copy};
use crate::{Behavior, Dt, Migration, Standalone, StateMachine, Trigger};

/// Many agents of one definition, stored by column and updated together.
///
/// ```
/// # use fsm_core::{Crowd, prelude::*};
/// # fsm_core::include_fsm!("doc/guard.fsm");
/// let mut crowd: Crowd<_> = (0..1000).map(|_| guard::Machine::new()).collect();
/// crowd.update(1.0 / 60.0, &mut ());
///
/// crowd.column_mut(guard::HEALTH)[7] = 10.0;
/// crowd.update(1.0 / 60.0, &mut ());
/// assert!(crowd.changed().eq([7]));
/// assert_eq!(crowd.state(7), guard::State::Flee);
/// ```
///
/// Each agent sees exactly the callbacks that it would see alone, and [`Context::agent`] says which
/// agent they serve. Methods that take an index panic if it is out of range, as a slice does.
///
/// [`Context::agent`]: crate::Context::agent
pub struct Crowd<M: Standalone<Value: 'static>> {
    /// None until the first agent brings the rules.
    group: Option<Group<M>>,
}

struct Group<M: StateMachine<Value: 'static>> {
    rules: M::Rules,
    columns: Columns<Owned, M::Value>,
    kernel: Option<(Kernel, Findings)>,
    probes: Probes<M::Rules>,
}

impl<M: Standalone<Value: 'static>> Crowd<M> {
    /// A crowd with no agents.
    pub fn new() -> Self {
        const { assert!(!M::IS_RECORDED, "a crowd cannot record; keep that agent outside it") };
        Self { group: None }
    }

    /// The number of agents.
    pub fn len(&self) -> usize {
        self.group.as_ref().map_or(0, |group| group.columns.len())
    }

    /// Whether there are no agents.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Adds an agent as it is, started or not, and returns its index.
    ///
    /// All agents share the first one's definition. A later one on another is migrated onto it, and
    /// whatever that changes is logged as a warning.
    pub fn push(&mut self, mut machine: M) -> usize {
        let index = self.len();
        self.group.take_if(|group| index == 0 && group.rules != *machine.parts().1);
        let Group { rules, columns, .. } =
            self.group.get_or_insert_with(|| Group::new(machine.parts().1));
        let migration = switch(&mut machine, rules);
        if !migration.is_empty() {
            log::warn!(target: "fsm", "agent {index} joined a crowd that runs other rules:\n{migration}");
        }
        columns.grow(index + 1);
        let row = &mut Row { columns, index };
        copy(machine.parts().0, row, &rules.model().layout);
        row.note_change();
        index
    }

    /// Takes an agent out, with no callback. The last agent takes over its index, as in
    /// [`Vec::swap_remove`](std::vec::Vec::swap_remove).
    pub fn swap_remove(&mut self, index: usize) -> M {
        let machine = self.machine(index);
        let Group { columns, probes, .. } = self.group_mut(index);
        probes.swap_remove(index, columns.len() - 1);
        columns.swap_remove(index);
        machine
    }

    /// A copy of an agent, to inspect or to save.
    pub fn machine(&self, index: usize) -> M {
        let Group { rules, columns, .. } = self.group(index);
        let mut machine = M::with_rules(rules);
        copy(&Row { columns, index }, machine.parts_mut().0, &rules.model().layout);
        machine
    }

    /// A copy of every agent, in order. Collecting them makes the crowd again.
    pub fn machines(&self) -> impl ExactSizeIterator<Item = M> {
        (0..self.len()).map(|index| self.machine(index))
    }

    /// An agent in place, with every method of a machine.
    #[inline]
    pub fn member(&mut self, index: usize) -> Member<'_, M> {
        let group = self.group_mut(index);
        Member {
            row: Row { columns: &mut group.columns, index },
            rules: &group.rules,
            #[cfg(feature = "inspect")]
            probes: group.probes.run(),
        }
    }

    /// An agent's first active leaf: see [`StateMachine::state`].
    #[inline]
    pub fn state(&self, index: usize) -> M::State {
        let Group { rules, columns, .. } = self.group(index);
        let view = View { store: &Row { columns, index }, catalog: rules };
        state_of(rules, view.first_leaf(view.top()))
    }

    /// Sets a trigger of one agent.
    #[inline]
    pub fn trigger(&mut self, index: usize, trigger: Trigger<M::Marker, impl Settable>) {
        self.member(index).trigger(trigger);
    }

    /// Sends a message to one agent: see [`StateMachine::send`].
    pub fn send<B: Behavior<M::Base> + ?Sized>(
        &mut self,
        index: usize,
        message: impl Into<M::Message>,
        behavior: &mut B,
    ) -> bool {
        self.member(index).send(message, behavior)
    }

    /// Updates every agent: see [`StateMachine::update`].
    ///
    /// One agent's callbacks are never interleaved with another's. Agents go in blocks of 512, in
    /// order of index. Within a block the order is the same on every run and platform, but it is
    /// not that of index.
    pub fn update<B: Behavior<M::Base> + ?Sized>(&mut self, dt: impl Into<Dt>, behavior: &mut B) {
        let Some(Group { rules, columns, kernel, probes }) = &mut self.group else { return };
        let dt = dt.into();
        probes.set_apart(columns, rules);
        let kernel = kernel.as_mut().filter(|_| begin_with_kernel(columns, dt));
        let kernel = kernel.map(|(kernel, findings)| (&*kernel, findings));
        sweep(columns, rules, behavior, kernel, probes.run(), dt);
    }

    /// The agents that changed state in the last update or since the one before it, in ascending
    /// order. Joining the crowd, starting and re-entering a state all count.
    pub fn changed(&self) -> impl Iterator<Item = usize> {
        let blocks = self.group.iter().flat_map(|group| group.columns.blocks.iter().enumerate());
        blocks.flat_map(|(count, block)| {
            block.listed.agents().map(move |agent| BLOCK * count + agent)
        })
    }

    /// Moves every agent onto the rules that `fresh` runs, such as a newly spawned agent of a
    /// reloaded definition. If they are on those already, this compares a pointer.
    ///
    /// The result lists each change once, however many agents it concerned.
    pub fn reload_like(&mut self, fresh: &M) -> Migration {
        let rules = fresh.parts().1;
        let Some(old) = self.group.as_mut().filter(|group| group.rules != *rules) else {
            return Migration::default();
        };
        let (transfer, mut new) =
            (Transfer::between(old.rules.model(), rules), Group::<M>::new(rules));
        let mut migration = Migration::default();
        new.columns.grow(old.columns.len());
        for index in 0..old.columns.len() {
            let from = View { store: &Row { columns: &old.columns, index }, catalog: &old.rules };
            migration.merge(transfer.apply(from, &mut Row { columns: &mut new.columns, index }));
        }
        migration.merge(transfer.common_changes());
        new.probes = core::mem::take(&mut old.probes);
        *old = new;
        migration
    }

    #[inline]
    #[track_caller]
    fn group(&self, index: usize) -> &Group<M> {
        self.group
            .as_ref()
            .filter(|_| index < self.len())
            .unwrap_or_else(|| out_of_range(index, self.len()))
    }

    #[inline]
    #[track_caller]
    fn group_mut(&mut self, index: usize) -> &mut Group<M> {
        let len = self.len();
        self.group.as_mut().filter(|_| index < len).unwrap_or_else(|| out_of_range(index, len))
    }
}

#[cold]
fn out_of_range(index: usize, len: usize) -> ! {
    panic!("there is no agent {index} in a crowd of {len}")
}

impl<M: StateMachine<Value: 'static>> Group<M> {
    fn new(rules: &M::Rules) -> Self {
        let kernel = Kernel::new(rules.model()).map(|kernel| {
            let findings = kernel.findings();
            (kernel, findings)
        });
        let columns = Columns::new(&rules.model().layout);
        Self { rules: rules.clone(), columns, kernel, probes: Probes::default() }
    }
}

impl<M: Standalone<Value: 'static>> Default for Crowd<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Standalone<Value: 'static>> Clone for Crowd<M> {
    fn clone(&self) -> Self {
        let group = self.group.as_ref().map(|Group { rules, columns, kernel, probes }| Group {
            rules: rules.clone(),
            columns: columns.clone(),
            kernel: kernel.clone(),
            probes: probes.clone(),
        });
        Self { group }
    }
}

impl<M: Standalone<Value: 'static>> Extend<M> for Crowd<M> {
    fn extend<I: IntoIterator<Item = M>>(&mut self, machines: I) {
        for machine in machines {
            self.push(machine);
        }
    }
}

impl<M: Standalone<Value: 'static>> FromIterator<M> for Crowd<M> {
    fn from_iter<I: IntoIterator<Item = M>>(machines: I) -> Self {
        let mut crowd = Self::new();
        crowd.extend(machines);
        crowd
    }
}

impl<M: Standalone<Value: 'static>> fmt::Debug for Crowd<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Crowd").field("len", &self.len()).finish_non_exhaustive()
    }
}
