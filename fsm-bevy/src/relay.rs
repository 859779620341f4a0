//! Takes letters from machines to the world.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;

use crate::lifecycle::Seat;
use crate::markers::Markers;
use crate::queue::Queue;
use crate::scribe::{Desk, Scribe};
use crate::{Fsm, FsmMachine};

#[derive(Resource)]
pub(crate) struct Relay<M: FsmMachine> {
    pub(crate) markers: Arc<Markers>,
    /// Shared, since a lock that nobody contends is quicker than finding a resource for each letter.
    queue: Arc<Mutex<Queue<M>>>,
    /// For requests.
    desk: Desk<M>,
}

impl<M: FsmMachine> Relay<M> {
    pub(crate) fn new(markers: Markers) -> Self {
        Self { markers: Arc::new(markers), queue: Arc::default(), desk: Desk::default() }
    }

    pub(crate) fn queue(&self) -> MutexGuard<'_, Queue<M>> {
        lock(&self.queue)
    }

    pub(crate) fn scribe<'a>(&'a self, entity: Entity, desk: &'a mut Desk<M>) -> Scribe<'a, M> {
        Scribe { entity, markers: &self.markers, desk }
    }

    /// Makes one call on an entity's machine, and posts its letters.
    pub(crate) fn call(
        world: &mut DeferredWorld<'_>,
        entity: Entity,
        call: impl FnOnce(&mut Fsm<M>, &mut Scribe<'_, M>),
    ) {
        Self::call_seated(world, entity, |fsm, _, scribe| call(fsm, scribe));
    }

    pub(crate) fn call_seated(
        world: &mut DeferredWorld<'_>,
        entity: Entity,
        call: impl FnOnce(&mut Fsm<M>, &mut Seat<M>, &mut Scribe<'_, M>),
    ) {
        let Some(mut relay) = world.get_resource_mut::<Self>() else { return };
        let (mut desk, markers) = (std::mem::take(&mut relay.desk), relay.markers.clone());
        if let Ok(mut found) = world.get_entity_mut(entity)
            && let Ok((mut fsm, mut seat)) =
                found.get_components_mut::<(&mut Fsm<M>, &mut Seat<M>)>()
        {
            let mut scribe = Scribe { entity, markers: &markers, desk: &mut desk };
            if fsm.stamp != seat.stamp {
                scribe.take_over(&mut fsm, &mut seat);
            }
            call(&mut fsm, &mut seat, &mut scribe);
            scribe.report(&mut fsm);
            seat.restamp(&mut fsm, &mut desk.stamps);
        }
        let mut relay = world.resource_mut::<Self>();
        relay.collect([&mut desk].into_iter());
        relay.desk = desk;
    }

    /// Posts the desks' letters as one batch, and clears the desks.
    pub(crate) fn collect<'a>(&mut self, desks: impl Iterator<Item = &'a mut Desk<M>>) {
        let mut desks = desks.map(|Desk { letters, switches, .. }| {
            switches.clear();
            letters
        });
        if let Some(first) = desks.next() {
            desks.for_each(|letters| first.append(letters));
            self.queue().post(first);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Delivers every letter, unless a delivery further up the stack is about to.
pub(crate) fn deliver<M: FsmMachine>(world: &mut World) {
    if world.get_resource::<Relay<M>>().is_some_and(|relay| relay.queue().current.is_none()) {
        deliver_each::<M>(world, Queue::next);
    }
}

/// Delivers the letters of a machine that has stopped ahead of the others. Its entity, or that
/// entity's own observers, may be about to go.
pub(crate) fn deliver_to<M: FsmMachine>(world: &mut World, entity: Entity) {
    deliver_each::<M>(world, |queue| queue.next_for(entity));
    deliver::<M>(world);
}

fn deliver_each<M: FsmMachine>(world: &mut World, next: impl Fn(&mut Queue<M>) -> Option<usize>) {
    let Some(shared) = world.get_resource::<Relay<M>>().map(|it| it.queue.clone()) else { return };
    let outer = lock(&shared).current;
    loop {
        let mut queue = lock(&shared);
        let Some(place) = next(&mut queue) else {
            queue.current = outer;
            return;
        };
        let ((entity, letter), has_scoped) = (queue.open(place), queue.has_scoped);
        drop(queue);
        if let Some(letter) = letter {
            letter.deliver(world, entity, has_scoped);
        }
    }
}
