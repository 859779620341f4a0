//! Timers and cooldowns. Restarting one subtracts its excess, so its rate is the same at any frame rate.

use fsm_model::{Countdown, Kind, counted_down, get_excess, subtract_excess};

use super::Edit;
use super::view::known;
use crate::catalog::Catalog;
use crate::store::Store;

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn advance_countdowns(&mut self, dt: u64) {
        for countdown in self.layout().countdowns.iter() {
            let slot = known(Kind::Wide, countdown.left);
            let left = self.store.read(slot);
            self.store.write(slot, counted_down(left, dt));
            self.store.write(known(Kind::Wide, countdown.excess), get_excess(left, dt));
        }
    }

    #[inline]
    pub(crate) fn restart_countdown(&mut self, Countdown { left, excess }: Countdown, length: u64) {
        self.store.write(left, subtract_excess(length, self.store.read(excess)));
        self.store.write(excess, 0);
    }

    /// The same for the timer parameter with this index.
    #[inline]
    pub(super) fn restart_timer(&mut self, index: usize, length: u64) {
        let parameter = &self.model().parameters[index];
        if let Some(excess) = parameter.excess {
            self.restart_countdown(Countdown { left: parameter.slot, excess }, length);
        }
    }

    pub(super) fn drop_excesses(&mut self) {
        self.layout().countdowns.iter().for_each(|it| self.store.write(it.excess, 0));
    }

    /// Writes exactly `bits` to the parameter with this index, which drops a timer's excess.
    #[inline]
    pub(crate) fn write_parameter(&mut self, index: usize, bits: u64) {
        let parameter = &self.model().parameters[index];
        self.store.write(parameter.slot, bits);
        if let Some(excess) = parameter.excess {
            self.store.write(excess, 0);
        }
    }
}
