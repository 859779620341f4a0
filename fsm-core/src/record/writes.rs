//! A callback's store, which notes what is written to it. A value may be written that was there already.

use std::vec::Vec;

use fsm_model::Slot;

use crate::debug::AgentName;
use crate::store::{Read, Store};

pub(super) struct Noting<'a, T> {
    pub(super) store: &'a mut dyn Store<Value = T>,
    pub(super) written: &'a mut Vec<Slot>,
}

impl<T> Read for Noting<'_, T> {
    type Value = T;

    fn read(&self, slot: Slot) -> u64 {
        self.store.read(slot)
    }

    fn value(&self, frame: usize) -> &T {
        self.store.value(frame)
    }

    fn name(&self) -> &AgentName {
        self.store.name()
    }

    fn agent(&self) -> usize {
        self.store.agent()
    }
}

impl<T> Store for Noting<'_, T> {
    fn write(&mut self, slot: Slot, bits: u64) {
        self.written.push(slot);
        self.store.write(slot, bits);
    }

    fn value_mut(&mut self, frame: usize) -> &mut T {
        self.store.value_mut(frame)
    }

    fn name_mut(&mut self) -> &mut AgentName {
        self.store.name_mut()
    }

    fn note_change(&mut self) {
        self.store.note_change();
    }
}
