//! One agent of a crowd, as storage that the engine runs on.

use core::ops::Deref;

use fsm_model::{Kind, Slot};

use super::bits::BLOCK;
use super::columns::{Column, Columns, HORIZON, Holder};
use crate::debug::AgentName;
use crate::store::{Read, Store};

/// `C` is a reference to the columns.
pub struct Row<C> {
    pub(super) columns: C,
    pub(super) index: usize,
}

/// A shared or an exclusive reference to columns.
pub trait Borrowed: Deref<Target = Columns<Self::Holder, Self::Value>> {
    type Holder: Holder;
    type Value: 'static;
}

impl<H: Holder, T: 'static, C: Deref<Target = Columns<H, T>>> Borrowed for C {
    type Holder = H;
    type Value = T;
}

impl<C: Borrowed> Read for Row<C> {
    type Value = C::Value;

    /// It cannot panic, so that a loop over agents folds away where nothing uses what it reads.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn read(&self, slot: Slot) -> u64 {
        let Self { columns, index } = self;
        let bits = match (slot.kind, columns.slots.get(slot.cell as usize)) {
            (Kind::Clock, Some(Column::Clock(array))) => {
                array.get(*index).map(|&since| columns.clock.wrapping_sub(since))
            }
            (Kind::Wide, Some(Column::Wide(array))) => array.get(*index).copied(),
            (Kind::Float, Some(Column::Float(array))) => {
                array.get(*index).map(|value| value.to_bits().into())
            }
            (Kind::Int, Some(Column::Int(array))) => {
                array.get(*index).map(|value| value.cast_unsigned().into())
            }
            (Kind::Half, Some(Column::Half(array))) => array.get(*index).map(|&value| value.into()),
            (Kind::Bool, Some(Column::Bool(array))) => array.get(*index).map(|&value| value.into()),
            (Kind::Byte, Some(Column::Byte(array))) => array.get(*index).map(|&value| value.into()),
            _ => None,
        };
        debug_assert!(bits.is_some(), "{MATCHED}");
        bits.unwrap_or(0)
    }

    #[inline]
    fn value(&self, frame: usize) -> &C::Value {
        &self.columns.values[self.index * self.columns.frames + frame]
    }

    fn name(&self) -> &AgentName {
        &self.columns.names[self.index]
    }

    fn get_unused_seed(&self) -> Option<u64> {
        self.columns.unused_seeds[self.index]
    }

    #[inline]
    fn agent(&self) -> usize {
        self.columns.first + self.index
    }
}

const MATCHED: &str = "a crowd has a column for each slot of its layout";

impl<H: Holder, T> Store for Row<&mut Columns<H, T>> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn write(&mut self, slot: Slot, bits: u64) {
        let (Columns { slots, clock, blocks, .. }, index) = (&mut *self.columns, self.index);
        match (slot.kind, &mut slots[slot.cell as usize]) {
            (Kind::Clock, Column::Clock(array)) => {
                array[index] = clock.wrapping_sub(bits);
                if bits > HORIZON {
                    blocks[index / BLOCK].has_long_time = true;
                }
            }
            (Kind::Wide, Column::Wide(array)) => array[index] = bits,
            (Kind::Float, Column::Float(array)) => array[index] = f32::from_bits(bits as u32),
            (Kind::Int, Column::Int(array)) => array[index] = (bits as u32).cast_signed(),
            (Kind::Half, Column::Half(array)) => array[index] = bits as u16,
            (Kind::Bool, Column::Bool(array)) => array[index] = bits != 0,
            (Kind::Byte, Column::Byte(array)) => array[index] = bits as u8,
            _ => unreachable!("{MATCHED}"),
        }
    }

    #[inline]
    fn value_mut(&mut self, frame: usize) -> &mut T {
        let at = self.index * self.columns.frames + frame;
        &mut self.columns.values[at]
    }

    fn name_mut(&mut self) -> &mut AgentName {
        &mut self.columns.names[self.index]
    }

    fn set_unused_seed(&mut self, seed: Option<u64>) {
        self.columns.unused_seeds[self.index] = seed;
    }

    #[inline]
    fn note_change(&mut self) {
        self.columns.blocks[self.index / BLOCK].changed.set(self.index % BLOCK, true);
    }
}
