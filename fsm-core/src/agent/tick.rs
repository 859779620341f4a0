//! What an update does to an agent before it chooses, with no callback.

use fsm_model::{Kind, RuleId, Slot, StateId, nanoseconds, shift_done_flags};

use super::view::known;
use super::{Edit, NO_FIELDS, View};
use crate::catalog::{Catalog, state_of};
use crate::handle::{Keyed, Parameter, Scalar};
use crate::role::Role;
use crate::store::Store;

/// An agent in an update, for its `heldFor` timers and its reactions to run on.
pub struct Tick<'a, S, C> {
    pub(crate) agent: Edit<'a, S, C>,
    pub(crate) dt: u64,
}

impl<S: Store, C: Catalog> Tick<'_, S, C> {
    /// Gives `run` each active leaf.
    #[inline]
    pub fn for_each_leaf<State: Keyed>(&mut self, mut run: impl FnMut(&mut Self, State)) {
        self.each_lane(|timers, leaf| run(timers, state_of(timers.agent.catalog, leaf)));
    }

    #[inline]
    pub(crate) fn each_lane(&mut self, mut run: impl FnMut(&mut Self, StateId)) {
        for lane in 0..self.agent.layout().lanes.count as usize {
            let leaf = self.agent.view().lane(lane);
            if leaf != StateId::NONE {
                run(self, leaf);
            }
        }
    }

    /// The timer in this cell gains `dt` if it `runs`, and otherwise returns to zero. If the cell
    /// holds done flags, `runs` is whether their state is done.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn run_while(&mut self, cell: usize, runs: impl FnOnce(View<'_, S, C>) -> bool) {
        let timer = self.agent.layout().slots[cell];
        let is_running = runs(self.agent.view());
        self.run_if(timer, is_running);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn run_if(&mut self, timer: Slot, is_running: bool) {
        if timer.kind == Kind::Byte {
            let flags = shift_done_flags(self.agent.store.read(timer), is_running);
            return self.agent.store.write(timer, flags);
        }
        let timer = known(Kind::Wide, timer);
        let gained = self.agent.store.read(timer).saturating_add(self.dt);
        let time = core::hint::select_unpredictable(is_running, gained, 0);
        self.agent.store.write(timer, time);
    }

    /// The agent, to ask.
    #[inline(always)]
    pub fn agent(&self) -> View<'_, S, C> {
        self.agent.view()
    }

    /// The update's seconds.
    #[inline(always)]
    pub fn dt(&self) -> f32 {
        fsm_model::seconds(self.dt)
    }

    /// Sets a parameter on the file's behalf, so also an `internal` one.
    #[inline(always)]
    pub fn set<K, T: Scalar>(&mut self, parameter: Parameter<K, T, impl Role>, value: T) {
        self.agent.set(parameter, value);
    }

    /// Sets a timer to `seconds`, less its excess.
    #[inline(always)]
    pub fn restart_timer<K>(&mut self, timer: Parameter<K, f32, impl Role>, seconds: f32) {
        if let Some(slot) = self.agent.catalog.slot(timer.key, Kind::Float) {
            self.agent.restart_timer(slot.cell as usize, nanoseconds(seconds.into()));
        }
    }

    /// [`Rules::react`](crate::rules::Rules::react), with no plan.
    #[inline(never)]
    pub(crate) fn react(&mut self) -> Option<RuleId> {
        let (model, mut next) = (self.agent.model(), 0);
        while let Some(id) = self.agent.view().next_reaction(next, None, NO_FIELDS) {
            if !model.is_quiet(&model.rules[id]) {
                return Some(id);
            }
            self.agent.assign(model.rules[id].assignments(), NO_FIELDS, self.dt);
            next = id + 1;
        }
        None
    }
}
