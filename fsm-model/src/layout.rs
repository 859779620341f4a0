//! The slots of one agent.

use crate::{RuleId, Slot, Slots, Table, Text};

/// What one agent stores, and where. Parameters, history and timers name their own slots.
///
/// A frame has a *lane* for each leaf that can be active at once, holding the innermost active state
/// of one region, and a *clock* for each state that can. The active frame has slots of its own, so
/// that an update reads the same ones however deep the stack is.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Every slot, by cell.
    pub slots: Table<Slot>,
    /// Flags for whatever keeps the next update from being an ordinary one.
    pub status: Slot,
    /// The active frame's lanes.
    pub lanes: Slots,
    /// The active frame's clocks. One that no state is using holds anything.
    pub clocks: Slots,
    /// `stackDepth`.
    pub frames: usize,
    /// How many frames are paused, if any can be.
    pub top: Option<Slot>,
    /// The paused frames' lanes, from the bottom up.
    pub paused_lanes: Slots,
    /// What their clocks read.
    pub paused_clocks: Slots,
    /// A bit for each clock of each frame: whether its state is still to have its `enter`.
    pub owed: Slots,
    /// A bit for each state in each frame: whether a migration has left it without its `exit`. In a
    /// very large machine the upper frames share one set of bits.
    pub pending_exits: Slots,
    /// The triggers.
    pub triggers: Table<Slot>,
    /// The timers and cooldowns.
    pub countdowns: Table<Countdown>,
    /// What rules remember.
    pub memories: Table<Memory>,
    /// The triggers that wait to be used.
    pub buffers: Table<Buffer>,
    /// The active frame's evaluated durations, and then each paused frame's from the bottom up: the
    /// bits of an `f32` and a 1 above them, or zero for none.
    pub durations: Slots,
    /// Each [`State::done_flags`](crate::State::done_flags), by frame as `durations` are.
    pub done_flags: Slots,
    /// `defer_capacity` equal runs, oldest first: a message's index plus one, then its fields.
    pub deferred: Slots,
    /// `deferCapacity`.
    pub defer_capacity: usize,
    /// The generator, if anything draws.
    pub generator: Option<Generator>,
    /// The number of the agent's variant, if the file has any.
    pub variant: Option<Slot>,
}

/// A timer or a cooldown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Countdown {
    /// The nanoseconds that remain.
    pub left: Slot,
    /// The part of the last update's `dt` that was left over, if that update took `left` to zero.
    pub excess: Slot,
}

/// A trigger's `buffer`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Buffer {
    /// The trigger's own slot.
    pub trigger: Slot,
    /// The nanoseconds that it has left, once an update has seen it.
    pub left: Slot,
    /// The nanoseconds that setting it gives.
    pub length: u64,
}

/// Where an agent keeps its generator.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Generator {
    /// Its [`Dice`](crate::Dice).
    pub state: Slot,
    /// Who seeded it.
    pub origin: Slot,
}

/// A slot that a rule keeps something in, with all that a snapshot needs to know of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Memory {
    /// Where it is. Zero stands for nothing remembered.
    pub slot: Slot,
    /// Its [`Countdown::excess`], if it is a cooldown.
    pub excess: Option<Slot>,
    /// Whose it is.
    pub rule: RuleId,
    /// The key that it serves, which it is saved under.
    pub key: Text,
    /// When it is forgotten.
    pub lifetime: Lifetime,
}

/// How long a [`Memory`] lasts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lifetime {
    /// Until its rule's owner is exited or paused. Owners that are never active together share slots.
    Owner,
    /// Until the machine stops.
    Run,
}

impl Layout {
    /// The most states that are active at once.
    #[inline(always)]
    pub const fn width(&self) -> usize {
        self.clocks.count as usize
    }

    /// Whether more than one leaf can be active.
    #[inline(always)]
    pub const fn has_regions(&self) -> bool {
        self.lanes.count > 1
    }

    /// The slots of one deferred message: its index and the most fields that one can have.
    pub const fn get_deferred_stride(&self) -> usize {
        self.deferred.count as usize / self.defer_capacity
    }

    /// How many slots have this size.
    pub fn count(&self, bytes: usize) -> usize {
        self.slots.iter().filter(|slot| slot.kind.bytes() == bytes).count()
    }
}
