//! Where an agent keeps one thing. Storage knows a slot's kind and place, and not what it means.

/// What a slot holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// A `u64` of nanoseconds that every update adds to, so a crowd can share the adding.
    Clock,
    /// Any other `u64`.
    Wide,
    /// An `f32`.
    Float,
    /// An `i32`.
    Int,
    /// A `u16`.
    Half,
    /// A `bool`.
    Bool,
    /// A `u8`.
    Byte,
}

impl Kind {
    /// Its size in a generated machine.
    #[inline(always)]
    pub const fn bytes(self) -> usize {
        match self {
            Self::Clock | Self::Wide => 8,
            Self::Float | Self::Int => 4,
            Self::Half => 2,
            Self::Bool | Self::Byte => 1,
        }
    }
}

/// One place in an agent's storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slot {
    /// What it holds.
    pub kind: Kind,
    /// Its place among all slots.
    pub cell: u32,
    /// Its place among the slots of its size, which only a generated machine's arrays go by.
    pub index: u32,
}

/// Consecutive slots of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Slots {
    /// The first, if there are any.
    pub first: Slot,
    /// How many there are.
    pub count: u32,
}

impl Slots {
    /// No slots.
    pub const NONE: Self = Self { first: Slot { kind: Kind::Byte, cell: 0, index: 0 }, count: 0 };

    /// The one at `offset`.
    #[inline(always)]
    pub const fn at(self, offset: usize) -> Slot {
        let Slot { kind, cell, index } = self.first;
        Slot { kind, cell: cell + offset as u32, index: index + offset as u32 }
    }

    /// Each of them.
    #[inline(always)]
    pub fn each(self) -> impl DoubleEndedIterator<Item = Slot> {
        (0..self.count as usize).map(move |offset| self.at(offset))
    }

    /// Whether `slot` is one of them.
    pub fn contains(self, slot: Slot) -> bool {
        slot.cell.wrapping_sub(self.first.cell) < self.count
    }
}
