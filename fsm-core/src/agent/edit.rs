//! Changes to an agent's slots.

use fsm_model::{Kind, Layout, Model, Slot, StateId, Type, nanoseconds};

use super::view::{known, retyped};
use super::{Status, View};
use crate::catalog::Catalog;
use crate::handle::{Parameter, Scalar, Trigger};
use crate::role::Role;
use crate::store::Store;

/// An agent's data, changed through its definition.
pub(crate) struct Edit<'a, S: ?Sized, C: ?Sized> {
    pub(crate) store: &'a mut S,
    pub(crate) catalog: &'a C,
}

/// Makes a blank store an agent that has not started.
#[inline]
pub fn initialised<S: Store>(mut store: S, catalog: &impl Catalog) -> S {
    let mut agent = Edit { store: &mut store, catalog };
    agent.set_defaults();
    agent.set_status(Status::UNSTARTED);
    store
}

impl<'a, S: Store + ?Sized, C: Catalog + ?Sized> Edit<'a, S, C> {
    #[inline(always)]
    pub(crate) fn view(&self) -> View<'_, S, C> {
        View { store: self.store, catalog: self.catalog }
    }

    #[inline(always)]
    pub(crate) fn reborrow(&mut self) -> Edit<'_, S, C> {
        Edit { store: self.store, catalog: self.catalog }
    }

    #[inline(always)]
    pub(crate) fn model(&self) -> &'a Model {
        self.catalog.model()
    }

    #[inline(always)]
    pub(crate) fn layout(&self) -> &'a Layout {
        &self.model().layout
    }

    /// Sets a parameter, unless its handle is to be ignored.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set<K, T: Scalar>(&mut self, parameter: Parameter<K, T, impl Role>, value: T) {
        let kind = T::TYPE.kind();
        match self.catalog.slot(parameter.key, kind) {
            Some(slot) if T::TYPE == Type::Enum => {
                if let Some(index) =
                    self.catalog.value_position(parameter.key, value.encode() as u32)
                {
                    self.store.write(known(kind, slot), index.into());
                }
            }
            Some(slot) if slot.kind == kind => self.store.write(known(kind, slot), value.encode()),
            Some(timer) if timer.kind == Kind::Wide => {
                let length = nanoseconds(f32::decode(value.encode()).into());
                self.write_parameter(timer.cell as usize, length);
            }
            Some(slot) => self.store.write(slot, retyped(value.encode(), slot.kind)),
            None => {}
        }
    }

    /// The same for a trigger.
    #[inline]
    pub(crate) fn set_trigger<K>(&mut self, trigger: Trigger<K, impl Role>, is_set: bool) {
        if let Some(slot) = self.catalog.slot(trigger.key, Kind::Byte) {
            self.store.write(known(Kind::Byte, slot), is_set.into());
            self.flag(Status::TRIGGERED, true);
        }
    }

    #[inline]
    pub(crate) fn map_triggers(&mut self, map: impl Fn(u64) -> u64) {
        for slot in self.layout().triggers.iter().map(|&slot| known(Kind::Byte, slot)) {
            self.store.write(slot, map(self.store.read(slot)));
        }
    }

    #[inline]
    pub(crate) fn set_defaults(&mut self) {
        for parameter in self.model().parameters.iter() {
            self.store.write(parameter.slot, parameter.default.bits());
        }
        for preset in self.model().presets(self.view().variant()) {
            let slot = self.model().parameters[usize::from(preset.parameter)].slot;
            self.store.write(slot, preset.value.bits());
        }
    }

    #[inline]
    pub(crate) fn set_status(&mut self, status: Status) {
        self.store.write(known(Kind::Byte, self.layout().status), status.0.into());
    }

    #[inline]
    pub(crate) fn flag(&mut self, flags: Status, are_set: bool) {
        self.set_status(self.view().status().with(flags, are_set));
    }

    /// Runs every clock, in use or not, since that takes no branch.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn pass_time(&mut self, dt: u64) {
        self.store.run_clocks(self.layout().clocks, dt);
        self.advance_countdowns(dt);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn set_lane(&mut self, lane: usize, innermost: StateId) {
        self.store.write(self.layout().lanes.at(lane), innermost.0.into());
    }

    /// Makes `state` active, with this time. Its parent must be.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn activate(&mut self, state: StateId, nanoseconds: u64) {
        let (model, view) = (self.model(), self.view());
        let lane = if model.layout.has_regions() { model.state(state).lanes.0 } else { 0 };
        self.store.write(view.clock(view.top(), state), nanoseconds);
        self.set_lane(lane as usize, state);
    }

    /// Timers are zeroed on the way out, so they are zero for whichever state comes in.
    #[inline]
    pub(crate) fn reset_timers(&mut self, owner: StateId) {
        let model = self.model();
        if model.uses.holds {
            model
                .state(owner)
                .timers
                .each()
                .for_each(|timer| self.store.write(known(Kind::Wide, timer), 0));
        }
    }

    /// Whether an active state is still to have its `enter`.
    pub(crate) fn set_owed(&mut self, state: StateId, is_owed: bool) {
        let (slot, bit) = self.view().owed_bit(self.view().top(), state);
        let others = self.store.read(slot) & !bit;
        self.store.write(slot, if is_owed { others | bit } else { others });
    }

    /// Exchanges the active frame's states, times, durations and done flags with those in the place of a paused one.
    #[inline]
    pub(crate) fn swap_frames(&mut self, paused: usize) {
        let layout = self.layout();
        for lane in 0..layout.lanes.count as usize {
            self.swap(
                layout.lanes.at(lane),
                layout.paused_lanes.at(paused * layout.lanes.count as usize + lane),
            );
        }
        for clock in 0..layout.width() {
            let saved = layout.paused_clocks.at(paused * layout.width() + clock);
            self.swap(known(Kind::Clock, layout.clocks.at(clock)), known(Kind::Wide, saved));
        }
        for slots in [layout.durations, layout.done_flags] {
            let stride = slots.count as usize / layout.frames;
            for offset in 0..stride {
                self.swap(slots.at(offset), slots.at((paused + 1) * stride + offset));
            }
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn swap(&mut self, a: Slot, b: Slot) {
        let (in_a, in_b) = (self.store.read(a), self.store.read(b));
        self.store.write(a, in_b);
        self.store.write(b, in_a);
    }

    #[inline]
    pub(crate) fn set_top(&mut self, frame: usize) {
        if let Some(top) = self.layout().top {
            self.store.write(top, frame as u64);
        }
    }

    /// Puts an empty frame on the stack.
    #[inline]
    pub(crate) fn push_frame(&mut self, value: S::Value) {
        let top = self.view().top();
        self.swap_frames(top);
        self.set_top(top + 1);
        *self.store.value_mut(top + 1) = value;
    }
}

impl<S: Store<Value: Default> + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// Takes an empty frame off the stack.
    #[inline]
    pub(crate) fn pop_frame(&mut self) {
        let top = self.view().top();
        self.swap_frames(top - 1);
        self.set_top(top - 1);
        *self.store.value_mut(top) = S::Value::default();
    }

    /// Forgets all but the name, the variant, the game's seed and the parameters other than triggers,
    /// as if it had not started.
    pub(crate) fn forget_run(&mut self) {
        let (model, layout) = (self.model(), self.layout());
        for frame in 0..=self.view().top() {
            *self.store.value_mut(frame) = S::Value::default();
        }
        let runs = [
            layout.lanes,
            layout.clocks,
            layout.paused_lanes,
            layout.owed,
            layout.pending_exits,
            layout.durations,
            layout.done_flags,
            layout.deferred,
        ];
        let memories = layout.memories.iter().map(|memory| memory.slot);
        let records =
            model.states.iter().take_while(|_| model.uses.history).filter_map(|state| state.record);
        for slot in runs.into_iter().flat_map(fsm_model::Slots::each).chain(memories).chain(records)
        {
            self.store.write(slot, 0);
        }
        self.drop_excesses();
        self.map_triggers(|_| 0);
        self.set_top(0);
        self.forget_seed();
        self.set_status(Status::UNSTARTED);
        self.store.note_change();
    }
}
