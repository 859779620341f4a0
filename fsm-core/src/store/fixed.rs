//! A generated machine's data: arrays of exactly the sizes that its file needs.

use core::array;

use fsm_model::Slot;

use super::{Read, Store};
use crate::debug::AgentName;

/// The numbers are those of its slots of 8, 4, 2 and 1 bytes, and of its frames.
#[derive(Clone)]
pub struct Fixed<
    T,
    const N8: usize,
    const N4: usize,
    const N2: usize,
    const N1: usize,
    const FRAMES: usize,
> {
    eights: [u64; N8],
    fours: [u32; N4],
    twos: [u16; N2],
    ones: [u8; N1],
    values: [T; FRAMES],
    name: AgentName,
}

impl<
    T: Default,
    const N8: usize,
    const N4: usize,
    const N2: usize,
    const N1: usize,
    const FRAMES: usize,
> Default for Fixed<T, N8, N4, N2, N1, FRAMES>
{
    #[inline]
    fn default() -> Self {
        Self {
            eights: [0; N8],
            fours: [0; N4],
            twos: [0; N2],
            ones: [0; N1],
            values: array::from_fn(|_| T::default()),
            name: AgentName::default(),
        }
    }
}

impl<T, const N8: usize, const N4: usize, const N2: usize, const N1: usize, const FRAMES: usize>
    Read for Fixed<T, N8, N4, N2, N1, FRAMES>
{
    type Value = T;

    #[inline]
    fn read(&self, slot: Slot) -> u64 {
        let index = slot.index as usize;
        match slot.kind.bytes() {
            8 => self.eights[index],
            4 => self.fours[index].into(),
            2 => self.twos[index].into(),
            _ => self.ones[index].into(),
        }
    }

    #[inline]
    fn value(&self, frame: usize) -> &T {
        &self.values[frame]
    }

    fn name(&self) -> &AgentName {
        &self.name
    }
}

impl<T, const N8: usize, const N4: usize, const N2: usize, const N1: usize, const FRAMES: usize>
    Store for Fixed<T, N8, N4, N2, N1, FRAMES>
{
    #[inline]
    fn write(&mut self, slot: Slot, bits: u64) {
        let index = slot.index as usize;
        match slot.kind.bytes() {
            8 => self.eights[index] = bits,
            4 => self.fours[index] = bits as u32,
            2 => self.twos[index] = bits as u16,
            _ => self.ones[index] = bits as u8,
        }
    }

    #[inline]
    fn value_mut(&mut self, frame: usize) -> &mut T {
        &mut self.values[frame]
    }

    fn name_mut(&mut self) -> &mut AgentName {
        &mut self.name
    }
}
