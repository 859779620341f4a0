//! Shares the work out by steps and not by time, so that a faster computer finds the same scripts.

use std::cell::{Cell, RefCell};
use std::ops::ControlFlow;

use crate::Progress;

/// Steps between two reports of progress.
const STRIDE: u64 = 64;

type Watch<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Counts all the work, and hears when to stop.
pub(crate) struct Meter<'a> {
    watch: RefCell<Watch<'a>>,
    progress: Cell<Progress>,
    is_stopped: Cell<bool>,
}

/// Work that was cut short.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Spent;

/// What one attempt may use.
#[derive(Clone, Copy)]
pub(crate) struct Fuel<'m, 'a> {
    meter: &'m Meter<'a>,
    last_step: u64,
}

impl<'a> Meter<'a> {
    pub(crate) fn new(watch: Watch<'a>) -> Self {
        Self { watch: watch.into(), progress: Cell::default(), is_stopped: false.into() }
    }

    pub(crate) fn fuel(&self, steps: u64) -> Fuel<'_, 'a> {
        Fuel { meter: self, last_step: self.steps().saturating_add(steps) }
    }

    pub(crate) fn steps(&self) -> u64 {
        self.progress.get().steps
    }

    pub(crate) fn note_decided(&self) {
        self.progress.update(|it| Progress { decided: it.decided + 1, ..it });
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.is_stopped.get()
    }
}

impl Fuel<'_, '_> {
    pub(crate) fn spend(self) -> Result<(), Spent> {
        let Meter { watch, progress, is_stopped } = self.meter;
        if is_stopped.get() || progress.get().steps >= self.last_step {
            return Err(Spent);
        }
        progress.update(|it| Progress { steps: it.steps + 1, ..it });
        if progress.get().steps.is_multiple_of(STRIDE) {
            is_stopped.set(watch.borrow_mut()(progress.get()).is_break());
        }
        Ok(())
    }

    /// An eighth of what is left, for something that must not use it all.
    pub(crate) fn share(self) -> Self {
        let now = self.meter.steps();
        Self { last_step: now + self.last_step.saturating_sub(now) / 8, ..self }
    }

    /// As much as `steps`, whatever is left of this.
    pub(crate) fn renewed(self, steps: u64) -> Self {
        self.meter.fuel(steps)
    }
}
