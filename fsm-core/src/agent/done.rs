//! When a state is done, and by how much it has overshot.

use fsm_model::{Duration, MAX_CARRIED_UPDATES, Slot, Slots, StateId, nanoseconds, wait_end};

use super::{Edit, NO_FIELDS, View};
use crate::catalog::Catalog;
use crate::store::{Read, Store};

/// Above a duration's bits, so that one of zero seconds differs from none.
const EVALUATED: u64 = 1 << 32;

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// `None` unless `id` is active and done. The machine is done when its `final` state is.
    pub(crate) fn overshoot(self, id: StateId) -> Option<u64> {
        let (model, state) = (self.model(), self.model().state(id));
        if state.duration.is_some() {
            let (seconds, time) = (self.duration(self.top(), id)?, self.time(self.top(), id)?);
            return (time >= wait_end(seconds)?)
                .then(|| time.saturating_sub(nanoseconds(seconds.into())));
        }
        if state.is_leaf() {
            self.time(self.top(), id).filter(|_| state.is_final)
        } else if state.parallel {
            model
                .children(id)
                .try_fold(u64::MAX, |least, region| Some(self.overshoot(region)?.min(least)))
        } else {
            let innermost = self.lane(state.lanes.0 as usize);
            let child =
                model.is_below(innermost, id).then(|| model.child_towards(id, innermost))?;
            model.state(child).is_final.then(|| self.overshoot(child))?
        }
    }

    /// The time that a `whenDone` transition of `owner` gives the states that it enters.
    pub(crate) fn get_carried_time(self, owner: StateId, dt: u64) -> u64 {
        // If it was done an update ago, the transition has been waiting for something else.
        let flags = self.model().state(owner).done_flags.map_or(0, |slot| self.store.read(slot));
        let overshoot = self.overshoot(owner).filter(|_| flags & 2 == 0);
        overshoot.unwrap_or(0).min(dt.saturating_mul(MAX_CARRIED_UPDATES))
    }

    /// Whether a state of `frame` that has a `whenDone` was done in its latest update.
    #[cfg(feature = "std")]
    pub(crate) fn was_done(self, frame: usize, state: StateId) -> bool {
        let all = self.layout().done_flags;
        self.model().state(state).done_flags.is_some_and(|slot| {
            self.store.read(self.get_frame_slot(all, frame, slot.cell - all.first.cell)) & 1 == 1
        })
    }

    /// The seconds that a state of `frame` lasts, if it has a duration yet.
    pub fn duration(self, frame: usize, state: StateId) -> Option<f32> {
        if let Duration::Fixed(seconds) = self.model().state(state).duration? {
            return Some(seconds);
        }
        let bits = self.store.read(self.duration_slot(frame, state)?);
        (bits != 0).then(|| f32::from_bits(bits as u32))
    }

    /// Where it is kept, if it is evaluated.
    #[inline]
    pub(crate) fn duration_slot(self, frame: usize, state: StateId) -> Option<Slot> {
        let Duration::Evaluated(_, offset) = self.model().state(state).duration? else {
            return None;
        };
        Some(self.get_frame_slot(self.layout().durations, frame, offset))
    }

    /// `all` holds the active frame's slots, and then those of each paused frame.
    #[inline]
    fn get_frame_slot(self, all: Slots, frame: usize, offset: u32) -> Slot {
        let run = if frame == self.top() { 0 } else { frame + 1 };
        all.at(run * (all.count as usize / self.layout().frames) + offset as usize)
    }
}

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// Sets what [`View::was_done`] gives for an active state.
    #[inline]
    pub(crate) fn set_was_done(&mut self, state: StateId, was_done: bool) {
        if self.layout().done_flags.count > 0
            && let Some(slot) = self.model().state(state).done_flags
        {
            self.store.write(slot, was_done.into());
        }
    }

    #[inline]
    pub(crate) fn set_duration(&mut self, frame: usize, state: StateId, seconds: Option<f32>) {
        if let Some(slot) = self.view().duration_slot(frame, state) {
            self.store.write(slot, seconds.map_or(0, |it| EVALUATED | u64::from(it.to_bits())));
        }
    }

    #[inline]
    pub(crate) fn evaluate_duration(&mut self, frame: usize, state: StateId) {
        if let Some(Duration::Evaluated(id, _)) = self.model().state(state).duration {
            let seconds = self.evaluate(id, NO_FIELDS, 0).float();
            self.set_duration(frame, state, Some(seconds));
        }
    }

    /// For states that an edit has given a duration, or whose `enter` has panicked.
    pub(crate) fn evaluate_missing_durations(&mut self) {
        let (model, lanes) = (self.model(), self.layout().lanes.count as usize);
        for frame in (0..=self.view().top()).take_while(|_| model.layout.durations.count > 0) {
            for lane in 0..lanes {
                for &state in model.state(self.view().lane_of(frame, lane)).path.iter() {
                    let view = self.view();
                    if view.duration(frame, state).is_none() && !view.is_owed(frame, state) {
                        self.evaluate_duration(frame, state);
                    }
                }
            }
        }
    }
}
