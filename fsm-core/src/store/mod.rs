//! Where one agent's data lives. A store holds the slots of a layout, and does not know what they
//! mean.

mod fixed;
#[cfg(feature = "std")]
mod heap;

pub use fixed::Fixed;
use fsm_model::{Kind, Slot, Slots};
#[cfg(feature = "std")]
pub use heap::Heap;

use crate::debug::AgentName;

/// One agent's data.
pub trait Read {
    /// What each frame of the stack carries.
    type Value;

    /// The bits in a slot.
    fn read(&self, slot: Slot) -> u64;
    /// The value of a frame, counted from the bottom.
    fn value(&self, frame: usize) -> &Self::Value;
    /// What debug lines call the agent.
    fn name(&self) -> &AgentName;

    /// The agent's index in its crowd.
    #[inline(always)]
    fn agent(&self) -> usize {
        0
    }

    /// The game's seed while the rules make no draw, since a reload may add one. A generated machine
    /// cannot be reloaded, and has no room for it.
    #[inline(always)]
    fn get_unused_seed(&self) -> Option<u64> {
        None
    }

    /// The bits in a slot after `rank`, which a store may have done beforehand.
    #[inline(always)]
    fn ranked(&self, slot: Slot) -> u64 {
        rank(slot.kind, self.read(slot))
    }
}

/// The setters for [`Read`].
#[expect(missing_docs, reason = "each mirrors a getter")]
pub trait Store: Read {
    fn write(&mut self, slot: Slot, bits: u64);
    fn value_mut(&mut self, frame: usize) -> &mut Self::Value;
    fn name_mut(&mut self) -> &mut AgentName;

    #[inline(always)]
    fn set_unused_seed(&mut self, _seed: Option<u64>) {}

    /// Adds `dt` to each of these clocks, saturating.
    #[inline]
    fn run_clocks(&mut self, clocks: Slots, dt: u64) {
        for offset in 0..clocks.count as usize {
            let clock = Slot { kind: Kind::Clock, ..clocks.at(offset) };
            self.write(clock, self.read(clock).saturating_add(dt));
        }
    }

    /// The active states have changed, which a crowd lists.
    #[inline(always)]
    fn note_change(&mut self) {}
}

/// Puts a number's place in order above its bits. A comparison of any kind with a constant is then
/// one wrapping range.
#[inline(always)]
pub(crate) fn rank(kind: Kind, bits: u64) -> u64 {
    let signed = (bits as u32).cast_signed();
    let place = match kind {
        Kind::Int => signed,
        Kind::Float => signed ^ (signed >> 31 & i32::MAX),
        _ => return bits,
    };
    u64::from(place.cast_unsigned()) << 32 | bits
}

/// Makes `to` the same agent as `from`.
#[cfg(feature = "std")]
pub(crate) fn copy<T: Clone>(
    from: &impl Read<Value = T>,
    to: &mut impl Store<Value = T>,
    layout: &fsm_model::Layout,
) {
    layout.slots.iter().for_each(|&slot| to.write(slot, from.read(slot)));
    (0..layout.frames).for_each(|frame| to.value_mut(frame).clone_from(from.value(frame)));
    to.name_mut().clone_from(from.name());
    to.set_unused_seed(from.get_unused_seed());
}
