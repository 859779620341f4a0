//! Machines that come, go, or are overwritten.

use std::any::type_name;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy_ecs::lifecycle::HookContext;
use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use fsm_core::__private::{Call, perform, renew_seed};
use fsm_core::Events;

use crate::markers::{Spelling, follow_demand};
use crate::relay::{Relay, deliver, deliver_to};
use crate::scribe::{Desk, Scribe};
use crate::{Fsm, FsmMachine};

/// Names one stretch of a machine's life in which its states stay the same.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp(u32);

impl Stamp {
    pub(crate) const NONE: Self = Self(0);
}

/// Gives out stamps that no other has given, and rarely needs an atomic operation for it.
#[derive(Default)]
pub(crate) struct Stamps(u32);

impl Stamps {
    const RUN: u32 = 256;

    #[inline]
    fn next(&mut self) -> Stamp {
        static RUNS: AtomicU32 = AtomicU32::new(0);
        if self.0.is_multiple_of(Self::RUN) {
            // The first of a run may be `Stamp::NONE`.
            self.0 = RUNS.fetch_add(Self::RUN, Ordering::Relaxed) + 1;
        }
        let stamp = Stamp(self.0);
        self.0 = self.0.wrapping_add(1);
        stamp
    }
}

/// What the plugin knows of an entity's machine. No hook tells of an assignment to an `Fsm`, so this
/// lies outside it, and their stamps then differ.
#[derive(Component)]
#[component(clone_behavior = Ignore)]
pub(crate) struct Seat<M: FsmMachine> {
    /// That of the machine whose states the markers show.
    pub(crate) stamp: Stamp,
    /// Whether that machine had started.
    pub(crate) is_started: bool,
    /// Those of the entity's source, if it has one.
    pub(crate) rules: Option<M::Rules>,
    #[cfg(feature = "inspect")]
    pub(crate) probe: Option<Box<fsm_core::__private::Probe<M::Rules>>>,
}

impl<M: FsmMachine> Default for Seat<M> {
    fn default() -> Self {
        Self {
            stamp: Stamp::NONE,
            is_started: false,
            rules: None,
            #[cfg(feature = "inspect")]
            probe: None,
        }
    }
}

impl<M: FsmMachine> Seat<M> {
    /// Makes a call on the entity's machine, where the inspector sees it. A refusal is an event.
    #[inline(always)]
    #[cfg_attr(not(feature = "inspect"), expect(clippy::unused_self))]
    pub(crate) fn call(
        &mut self,
        call: Call<M::Base>,
        machine: &mut M,
        events: &mut Events<M::Base>,
    ) {
        #[cfg(feature = "inspect")]
        if let Some(probe) = &mut self.probe {
            let _ = probe.call(call, machine, events);
            return;
        }
        let _ = perform(call, machine, events);
    }

    pub(crate) fn restamp(&mut self, fsm: &mut Fsm<M>, stamps: &mut Stamps) {
        (self.stamp, self.is_started) = (stamps.next(), fsm.is_started());
        fsm.stamp = self.stamp;
    }
}

/// Whether the plugin for `M` has been added. If not, this says so in the log.
pub(crate) fn has_plugin<M: FsmMachine>(world: &World, entity: Entity) -> bool {
    let has_plugin = world.contains_resource::<Relay<M>>();
    if !has_plugin {
        log::error!(
            "the machine of {entity} will not run; add `FsmPlugin::<{}>` first",
            type_name::<M>()
        );
    }
    has_plugin
}

pub(crate) fn inserted<M: FsmMachine>(mut world: DeferredWorld<'_>, context: HookContext) {
    let entity = context.entity;
    if !has_plugin::<M>(&world, entity) {
        return;
    }
    #[cfg(feature = "assets")]
    crate::attach::attach_later::<M>(&mut world, entity, crate::attach::Occasion::MachineInserted);
    let mut found = world.entity_mut(entity);
    let Ok((mut fsm, mut seat)) = found.get_components_mut::<(&mut Fsm<M>, &mut Seat<M>)>() else {
        return;
    };
    seat.restamp(&mut fsm, &mut Stamps::default());
    // Machines start on many threads, which would race for seeds.
    renew_seed(fsm.machine_mut());
    let (is_started, rules) = (fsm.is_started(), fsm.parts().1.clone());
    world.resource_mut::<Spelling<M>>().look_in(&rules);
    #[cfg(feature = "inspect")]
    crate::inspector::watch::<M>(&mut world, entity);
    if is_started {
        world.commands().queue(move |world: &mut World| {
            follow_demand::<M>(world);
            Relay::<M>::call(&mut world.into(), entity, |fsm, scribe| scribe.mark_all(fsm));
            deliver::<M>(world);
        });
    }
}

/// Updates only the markers of a machine that was assigned to. The next update or command despawns
/// its scoped entities, which a scene that is being written may still refer to.
pub(crate) fn sync_markers<M: FsmMachine>(world: &mut World, entity: Entity) {
    follow_demand::<M>(world);
    let Some(markers) = world.get_resource::<Relay<M>>().map(|it| it.markers.clone()) else {
        return;
    };
    let mut desk = Desk::default();
    if let Ok(mut found) = world.get_entity_mut(entity)
        && let Ok((fsm, mut seat)) = found.get_components_mut::<(&Fsm<M>, &mut Seat<M>)>()
        && fsm.stamp != seat.stamp
    {
        Scribe::<M> { entity, markers: &markers, desk: &mut desk }.mark_all(fsm);
        // The markers no longer show the machine that has the old stamp.
        seat.stamp = desk.stamps.next();
    }
    world.resource::<Relay<M>>().queue().post(&mut desk.letters);
    deliver::<M>(world);
}

/// A hook cannot run observers without `unsafe`, so after a despawn they come too late to read the
/// entity.
pub(crate) fn discarded<M: FsmMachine>(mut world: DeferredWorld<'_>, context: HookContext) {
    let entity = context.entity;
    Relay::<M>::call_seated(&mut world, entity, |fsm, seat, scribe| {
        if fsm.is_started() {
            seat.call(Call::Stop, fsm.machine_mut(), &mut scribe.desk.events);
        }
        // The seat may outlast the machine.
        #[cfg(feature = "inspect")]
        seat.probe.iter_mut().for_each(|probe| probe.unlist());
    });
    if world.get_resource::<Relay<M>>().is_some_and(|relay| !relay.queue().is_empty()) {
        world.commands().queue(move |world: &mut World| deliver_to::<M>(world, entity));
    }
}
