//! How long a trigger stays set. Its slot is 0 when clear, and setting it always writes 1.

use fsm_model::counted_down;

use super::{Edit, Status};
use crate::catalog::Catalog;
use crate::store::Store;

/// This update has seen it, and will reset it.
const SEEN: u64 = 2;
/// An update has seen it, and its buffer has time left.
pub(crate) const WAITING: u64 = 4;

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// Marks the triggers that an update's round sees, and counts their buffers down.
    #[inline]
    pub(crate) fn see_triggers(&mut self, dt: u64) {
        let buffers = &self.layout().buffers;
        for buffer in buffers.iter() {
            let left = match self.store.read(buffer.trigger) {
                0 => 0,
                WAITING => self.store.read(buffer.left),
                _ => buffer.length,
            };
            self.store.write(buffer.left, counted_down(left, dt));
        }
        self.flag(Status::TRIGGERED, false);
        self.map_triggers(|trigger| if trigger == 0 { 0 } else { SEEN });
        for buffer in buffers.iter() {
            if self.store.read(buffer.left) > 0 {
                self.store.write(buffer.trigger, WAITING);
                self.flag(Status::TRIGGERED, true);
            }
        }
    }

    /// Those that have been set again since, or that wait, stay set.
    #[inline]
    pub(crate) fn reset_seen_triggers(&mut self) {
        self.map_triggers(|trigger| trigger & !SEEN);
    }
}
