//! With `prune_markers`, enables a typed marker once the game has registered its component.
//!
//! Every query, observer and hook registers its components, and the plugin registers none of these.

use std::marker::PhantomData;
use std::sync::Arc;

use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;

use super::Marker;
use crate::letter::Letter;
use crate::queue::Envelope;
use crate::relay::{Relay, deliver};
use crate::{Fsm, FsmMachine};

#[derive(Resource)]
pub(crate) struct Demand<M: FsmMachine> {
    unused: Vec<Marker>,
    /// How many components the world had at the last look.
    registered: usize,
    /// Counted only as far as it takes for the schedules of every frame to have been built.
    updates: u8,
    machine: PhantomData<fn() -> M>,
}

const UPDATES_OF_START_UP: u8 = 2;

impl<M: FsmMachine> Demand<M> {
    pub(crate) fn new(unused: Vec<Marker>) -> Self {
        Self { unused, registered: 0, updates: 0, machine: PhantomData }
    }
}

pub(crate) fn follow_demand_each_update<M: FsmMachine>(world: &mut World) {
    // A panic in an observer may have cut a delivery short.
    world.resource::<Relay<M>>().queue().current = None;
    follow_demand::<M>(world);
    let mut demand = world.resource_mut::<Demand<M>>();
    demand.updates = UPDATES_OF_START_UP.min(demand.updates + 1);
}

pub(crate) fn follow_demand<M: FsmMachine>(world: &mut World) {
    let registered = world.components().num_registered();
    let Some(mut demand) = world.get_resource_mut::<Demand<M>>() else { return };
    if std::mem::replace(&mut demand.registered, registered) == registered {
        return;
    }
    let (unused, is_late) =
        (std::mem::take(&mut demand.unused), demand.updates == UPDATES_OF_START_UP);
    let is_named = |marker: &Marker| world.components().get_id(marker.switch.component).is_some();
    let (named, unused): (Vec<_>, _) = unused.into_iter().partition(is_named);
    world.resource_mut::<Demand<M>>().unused = unused;
    for marker in named {
        if put_to_use::<M>(world, &marker) > 0 && is_late {
            let kind = marker.subject.name();
            log::warn!(
                "the marker of the {kind} `{}` was first named after entities were due it, so that \
                 query may have missed them; give it to `FsmPlugin::keep_marker`",
                marker.name
            );
        }
    }
    deliver::<M>(world);
}

/// Says how many entities are due the marker already.
fn put_to_use<M: FsmMachine>(world: &mut World, marker: &Marker) -> usize {
    let mut relay = world.resource_mut::<Relay<M>>();
    Arc::make_mut(&mut relay.markers).add(marker.clone());
    let markers = relay.markers.clone();
    let mut machines = world.query_filtered::<(Entity, &Fsm<M>), Allow<Disabled>>();
    let due = machines.iter(world).filter(|(_, fsm)| markers.is_due::<M>(fsm, marker.switch));
    let mut letters: Vec<_> =
        due.map(|(entity, _)| Envelope::new(entity, Letter::mark(marker.switch, true))).collect();
    let count = letters.len();
    world.resource::<Relay<M>>().queue().post(&mut letters);
    count
}
