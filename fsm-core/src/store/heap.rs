//! A loaded machine's data, allocated once when it is spawned.

use std::boxed::Box;
use std::vec;

use fsm_model::{Kind, Layout, Slot, Slots};

use super::{Read, Store, rank};
use crate::debug::AgentName;

#[derive(Clone)]
pub struct Heap<T> {
    /// One for each slot, after [`rank`], so that the interpreter need not ask their kinds. Two more
    /// hold whether there is an unused seed, and its value.
    cells: Box<[u64]>,
    values: Box<[T]>,
    name: AgentName,
}

impl<T: Clone + Default> Heap<T> {
    /// With zero in every slot.
    pub(crate) fn blank(layout: &Layout) -> Self {
        Self {
            cells: vec![0; layout.slots.len() + 2].into(),
            values: vec![T::default(); layout.frames].into(),
            name: AgentName::default(),
        }
    }
}

impl<T> Read for Heap<T> {
    type Value = T;

    #[inline]
    fn read(&self, slot: Slot) -> u64 {
        match slot.kind {
            Kind::Float | Kind::Int => (self.ranked(slot) as u32).into(),
            _ => self.ranked(slot),
        }
    }

    #[inline]
    fn ranked(&self, slot: Slot) -> u64 {
        self.cells[slot.cell as usize]
    }

    #[inline]
    fn value(&self, frame: usize) -> &T {
        &self.values[frame]
    }

    fn name(&self) -> &AgentName {
        &self.name
    }

    fn get_unused_seed(&self) -> Option<u64> {
        let &[is_present, seed] = self.cells.last_chunk()?;
        (is_present != 0).then_some(seed)
    }
}

impl<T> Store for Heap<T> {
    #[inline]
    fn write(&mut self, slot: Slot, bits: u64) {
        self.cells[slot.cell as usize] = rank(slot.kind, bits);
    }

    #[inline]
    fn run_clocks(&mut self, clocks: Slots, dt: u64) {
        let first = clocks.first.cell as usize;
        for clock in &mut self.cells[first..first + clocks.count as usize] {
            *clock = clock.saturating_add(dt);
        }
    }

    #[inline]
    fn value_mut(&mut self, frame: usize) -> &mut T {
        &mut self.values[frame]
    }

    fn name_mut(&mut self) -> &mut AgentName {
        &mut self.name
    }

    fn set_unused_seed(&mut self, seed: Option<u64>) {
        if let Some(cells) = self.cells.last_chunk_mut() {
            *cells = [seed.is_some().into(), seed.unwrap_or(0)];
        }
    }
}
