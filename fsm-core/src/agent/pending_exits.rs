//! The states that a migration has left, which get their `exit` at the next call.

use fsm_model::{Model, Slot, StateId};

use super::{Edit, Status, View};
use crate::catalog::Catalog;
use crate::store::{Read, Store};

/// How many frames, from the bottom, have bits for pending exits.
pub(crate) fn count_exit_frames(model: &Model) -> usize {
    let slots = model.layout.pending_exits;
    slots.count as usize * 8 * slots.first.kind.bytes() / (model.states.len() - 1)
}

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// `None` for a frame that has no bits of its own.
    fn get_exit_bit(self, frame: usize, state: StateId) -> Option<(Slot, u64)> {
        let (slots, state_count) = (self.layout().pending_exits, self.model().states.len() - 1);
        let slot_bits = 8 * slots.first.kind.bytes();
        let index = frame * state_count + state.position();
        (frame < count_exit_frames(self.model()))
            .then(|| (slots.at(index / slot_bits), 1 << (index % slot_bits)))
    }

    pub(crate) fn is_exit_pending(self, frame: usize, state: StateId) -> bool {
        self.get_exit_bit(frame, state).is_some_and(|(slot, bit)| self.store.read(slot) & bit != 0)
    }
}

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// If `frame` has that exit pending already, as when a dropped frame held the same state, the
    /// highest frame that has not takes it.
    #[cfg(feature = "std")]
    pub(crate) fn add_pending_exit(&mut self, frame: usize, state: StateId) {
        let view = self.view();
        let frames = [frame].into_iter().chain((0..=view.top()).rev());
        let mut bits = frames.filter_map(|frame| view.get_exit_bit(frame, state));
        if let Some((slot, bit)) = bits.find(|&(slot, bit)| view.store.read(slot) & bit == 0) {
            self.store.write(slot, self.store.read(slot) | bit);
            self.flag(Status::PENDING_EXITS, true);
        }
    }

    pub(crate) fn remove_pending_exit(&mut self, frame: usize, state: StateId) {
        if let Some((slot, bit)) = self.view().get_exit_bit(frame, state) {
            self.store.write(slot, self.store.read(slot) & !bit);
        }
        let has_more = self.layout().pending_exits.each().any(|slot| self.store.read(slot) != 0);
        self.flag(Status::PENDING_EXITS, has_more);
    }
}
