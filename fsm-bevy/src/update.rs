//! The system that updates machines.

use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::query::QueryItem;
use bevy_tasks::ComputeTaskPool;
use bevy_time::Time;
use bevy_utils::Parallel;
use fsm_core::__private::Call;
use fsm_core::Dt;

use crate::lifecycle::Seat;
use crate::relay::Relay;
use crate::scribe::Desk;
use crate::{Bindings, Fsm, FsmMachine, FsmWaiting};

/// Fewer machines than this are done sooner than another thread wakes.
const BATCH: usize = 2048;

type Agent<M, B> = (Entity, &'static mut Fsm<M>, &'static mut Seat<M>, <B as Bindings<M>>::Data);

pub(crate) fn update<M: FsmMachine, B: Bindings<M>>(
    InMut(bindings): InMut<'_, B>,
    time: Res<Time>,
    mut agents: Query<Agent<M, B>, Without<FsmWaiting<M>>>,
    mut relay: ResMut<Relay<M>>,
    mut desks: Local<Parallel<Desk<M>>>,
) {
    let tick = Tick { dt: time.delta().into(), bindings: &*bindings, relay: &relay };
    let has_threads = ComputeTaskPool::try_get().is_some_and(|pool| pool.thread_num() > 1);
    if has_threads && agents.count() >= 2 * BATCH {
        let (batches, desks) = (BatchingStrategy::new().min_batch_size(BATCH), &*desks);
        agents.par_iter_mut().batching_strategy(batches).for_each_init(
            || (desks.borrow_local_mut(), B::Found::default()),
            |(desk, found), agent| tick.update(agent, desk, found),
        );
    } else {
        let (desk, found) = (&mut *desks.borrow_local_mut(), &mut B::Found::default());
        // Of the ways to go through a query, only this one comes out as a plain loop.
        agents.iter_mut().fold(
            (),
            #[inline(always)]
            |(), agent| tick.update(agent, desk, found),
        );
    }
    relay.collect(desks.iter_mut());
}

struct Tick<'a, M: FsmMachine, B> {
    dt: Dt,
    bindings: &'a B,
    relay: &'a Relay<M>,
}

impl<M: FsmMachine, B: Bindings<M>> Tick<'_, M, B> {
    #[inline(always)]
    fn update(
        &self,
        agent: QueryItem<'_, '_, Agent<M, B>>,
        desk: &mut Desk<M>,
        found: &mut B::Found,
    ) {
        let (entity, mut component, mut seat, inputs) = agent;
        let fsm = component.bypass_change_detection();
        let mut is_changed = fsm.apply_inspector_edits();
        if fsm.stamp != seat.stamp {
            self.relay.scribe(entity, desk).take_over(fsm, &mut seat);
            is_changed = true;
        }
        desk.baseline.capture::<M>(fsm);
        self.bindings.write(fsm.machine_mut(), inputs, found);
        if !fsm.is_stopped {
            let update = Call::Update(self.dt);
            seat.bypass_change_detection().call(update, fsm.machine_mut(), &mut desk.events);
            if !desk.events.is_empty() || fsm.is_done() != fsm.was_done {
                std::hint::cold_path();
                self.relay.scribe(entity, desk).report(fsm);
                seat.restamp(fsm, &mut desk.stamps);
                is_changed = true;
            }
        }
        if is_changed || desk.baseline.has_changed::<M>(fsm, self.dt) {
            component.set_changed();
        }
    }
}
