//! Hands out an agent's slots.

use fsm_model::{Countdown, Kind, Lifetime, Memory, RuleId, Slot, Slots};

#[derive(Default)]
pub(super) struct Allocator {
    pub(super) slots: Vec<Slot>,
    pub(super) countdowns: Vec<Countdown>,
    pub(super) memories: Vec<Memory>,
    /// By the logarithm of their size.
    counts: [u32; 4],
    /// The size of the slots that the limit on an agent's size leaves out.
    exempt_bytes: usize,
}

impl Allocator {
    pub(super) fn one(&mut self, kind: Kind) -> Slot {
        self.many(kind, 1).first
    }

    pub(super) fn many(&mut self, kind: Kind, count: usize) -> Slots {
        if count == 0 {
            return Slots::NONE;
        }
        let next = &mut self.counts[kind.bytes().ilog2() as usize];
        let first = Slot { kind, cell: self.slots.len() as u32, index: *next };
        let slots = Slots { first, count: count as u32 };
        *next += slots.count;
        self.slots.extend(slots.each());
        slots
    }

    /// Slots that the limit on an agent's size leaves out, since the file does not choose their number.
    pub(super) fn allocate_exempt(&mut self, kind: Kind, count: usize) -> Slots {
        self.exempt_bytes += kind.bytes() * count;
        self.many(kind, count)
    }

    /// Makes `left` a slot that every update counts down.
    pub(super) fn add_countdown(&mut self, left: Slot) -> Countdown {
        let countdown = Countdown { left, excess: self.allocate_exempt(Kind::Wide, 1).first };
        self.countdowns.push(countdown);
        countdown
    }

    /// Has snapshots keep `slot` under a rule's `key`.
    pub(super) fn remember(&mut self, slot: Slot, rule: RuleId, key: &str, lifetime: Lifetime) {
        let excess = self.countdowns.last().filter(|it| it.left == slot).map(|it| it.excess);
        self.memories.push(Memory { slot, excess, rule, key: key.into(), lifetime });
    }

    pub(super) fn bytes(&self) -> usize {
        self.slots.iter().map(|slot| slot.kind.bytes()).sum::<usize>() - self.exempt_bytes
    }
}
