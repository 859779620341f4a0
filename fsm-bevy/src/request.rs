//! Carries out a request.

use std::any::type_name;

use bevy_ecs::prelude::*;
use fsm_core::__private::{Call, MOST_REQUESTS, renew_seed};
use fsm_core::{Events, Fault};

use crate::binding::Bound;
use crate::lifecycle::Seat;
use crate::markers::follow_demand;
use crate::relay::{Relay, deliver, deliver_to};
use crate::scoped::Stack;
use crate::scribe::Scribe;
use crate::waiting::keep;
use crate::{Fsm, FsmMachine, FsmWaiting};

type Job<M> =
    Box<dyn FnOnce(&mut M, &mut Events<<M as fsm_core::StateMachine>::Base>) + Send + 'static>;

pub(crate) enum Request<M: FsmMachine> {
    /// One that changes no state.
    Write(Box<dyn Fn(&mut M) + Send>),
    Call(Call<M::Base>),
    /// One that may change state with no callbacks.
    Run(Job<M>),
}

impl<M: FsmMachine> Request<M> {
    fn carry_out(self, fsm: &mut Fsm<M>, seat: &mut Seat<M>, scribe: &mut Scribe<'_, M>) {
        let (entity, was_started) = (scribe.entity, fsm.is_started());
        let events = &mut scribe.desk.events;
        match self {
            Self::Write(write) => write(fsm.machine_mut()),
            // It is usual to go on hitting what has just died.
            Self::Call(Call::Send(message)) if fsm.is_stopped => {
                log::debug!("{message:?} was dropped, since the machine of {entity} is stopped");
            }
            Self::Call(call) if fsm.is_stopped && is_move(&call) => log::warn!(
                "`{}` was dropped, since the machine of {entity} is stopped; `start` it first",
                call.name()
            ),
            Self::Call(call) => {
                fsm.is_stopped |= matches!(call, Call::Stop);
                seat.call(call, fsm.machine_mut(), events);
            }
            Self::Run(call) => {
                let before = Stack::<M>::of(fsm);
                call(fsm.machine_mut(), events);
                // A save of a machine that was done is no news.
                fsm.was_done |= events.is_empty() && fsm.is_done();
                scribe.report(fsm);
                scribe.catch_up(Some(before), fsm);
            }
        }
        fsm.is_stopped &= !fsm.is_started();
        if was_started || fsm.seed().is_none() {
            // As at a spawn, so that threads do not race for it.
            renew_seed(fsm.machine_mut());
        }
    }
}

/// Whether it acts on a running machine, and does not begin or end its run.
pub(crate) fn is_move<M: fsm_core::StateMachine>(call: &Call<M>) -> bool {
    !matches!(call, Call::Start | Call::Stop | Call::Reset)
}

pub(crate) fn request<M: FsmMachine>(world: &mut World, entity: Entity, request: Request<M>) {
    follow_demand::<M>(world);
    // It is usual for one system to despawn what another has just sent a message to.
    let Ok(mut found) = world.get_entity_mut(entity) else { return };
    if found.contains::<FsmWaiting<M>>() {
        return keep(&mut found, request);
    }
    if !found.contains::<Fsm<M>>() {
        return log::warn!(
            "a request was dropped, since {entity} has no `Fsm<{}>`",
            type_name::<M>()
        );
    }
    if !matches!(request, Request::Write(_)) {
        Bound::<M>::write_to(&mut found);
    }
    let earlier =
        world.get_resource::<Relay<M>>().map_or(0, |relay| relay.queue().requests_of(entity));
    let mut has_stopped = false;
    Relay::<M>::call_seated(&mut world.into(), entity, |fsm, seat, scribe| {
        if earlier < MOST_REQUESTS {
            request.carry_out(fsm, seat, scribe);
            has_stopped = !fsm.is_started();
        } else if earlier == MOST_REQUESTS {
            log::warn!("the observers of {entity}: {}", Fault::Runaway);
            scribe.fault(fsm, Fault::Runaway);
        }
    });
    if has_stopped {
        deliver_to::<M>(world, entity);
    } else {
        deliver::<M>(world);
    }
}
