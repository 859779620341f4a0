//! Keeps the requests to an entity that waits for its asset.

use std::fmt;
use std::sync::Mutex;

use bevy_ecs::prelude::*;

use crate::request::Request;
use crate::{Fsm, FsmMachine};

/// So many kept requests suggest a file that will never load.
const SUSPICIOUS: usize = 1000;

/// On an entity whose machine waits for its asset, and is not updated. Only the plugin inserts it.
#[derive(Component)]
pub struct FsmWaiting<M: FsmMachine>(pub(crate) Vec<Kept<M>>);

#[cfg_attr(not(feature = "assets"), expect(dead_code, reason = "only assets are waited for"))]
pub(crate) struct Kept<M: FsmMachine> {
    /// The lock is never contended. It lets a request be `Send` without being `Sync`.
    request: Mutex<Request<M>>,
    /// As systems had left it by then, so that their writes can take their places among the requests.
    machine: Option<M>,
}

impl<M: FsmMachine> fmt::Debug for FsmWaiting<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("FsmWaiting").field("requests", &self.0.len()).finish()
    }
}

#[cfg(feature = "assets")]
impl<M: FsmMachine> FsmWaiting<M> {
    pub(crate) fn put_first(&mut self, request: Request<M>) {
        self.0.insert(0, Kept { request: Mutex::new(request), machine: None });
    }

    /// For when the machine that they were made on has been overwritten.
    pub(crate) fn drop_direct_writes(&mut self) {
        for kept in &mut self.0 {
            kept.machine = None;
        }
    }

    /// Empties the requests that may hold another file's handles, which would panic.
    pub(crate) fn drop_handles(&mut self, entity: Entity) {
        for kept in &mut self.0 {
            let request = kept.request.get_mut().unwrap_or_else(std::sync::PoisonError::into_inner);
            let lost = match request {
                Request::Call(call) if crate::request::is_move(call) => Some(call.name()),
                // It was also made at once, so it goes on as a direct write does.
                Request::Write(_) if kept.machine.is_some() => None,
                _ => continue,
            };
            if let Some(command) = lost {
                log::warn!("`{command}` was dropped, since {entity} has moved to another file");
            }
            *request = Request::Write(Box::new(|_| {}));
        }
    }
}

pub(crate) fn keep<M: FsmMachine>(entity: &mut EntityWorldMut<'_>, request: Request<M>) {
    let machine = entity.get_mut::<Fsm<M>>().map(|mut fsm| {
        // Also at once, so that a direct write of the old value then shows as a change.
        if let Request::Write(write) = &request {
            write(fsm.machine_mut());
        }
        fsm.machine_mut().clone()
    });
    let id = entity.id();
    let Some(mut waiting) = entity.get_mut::<FsmWaiting<M>>() else { return };
    waiting.0.push(Kept { request: Mutex::new(request), machine });
    if waiting.0.len() == SUSPICIOUS {
        log::warn!("{id} has kept {SUSPICIOUS} requests for an asset that has not loaded");
    }
}

/// Carries out the kept requests, with each direct write between the two that it was made between.
#[cfg(feature = "assets")]
pub(crate) fn stop_waiting<M: FsmMachine>(world: &mut World, entity: Entity) {
    use fsm_core::__private::{repeat_writes, switch_unused};

    let Ok(mut found) = world.get_entity_mut(entity) else { return };
    let Some(FsmWaiting::<M>(kept)) = found.take() else { return };
    let latest = world.get::<Fsm<M>>(entity).map(|fsm| M::clone(fsm));
    let mut shown = latest.clone();
    let mut show = |world: &mut World, machine: Option<M>| {
        if let (Some(before), Some(mut after)) = (&mut shown, machine)
            && let Some(mut fsm) = world.get_mut::<Fsm<M>>(entity)
        {
            switch_unused(&mut after, before.parts().1);
            repeat_writes(fsm.machine_mut(), before, &after);
            *before = after;
        }
    };
    for Kept { request, machine } in kept {
        show(world, machine);
        let request = request.into_inner().unwrap_or_else(std::sync::PoisonError::into_inner);
        crate::request::request(world, entity, request);
    }
    show(world, latest);
}
