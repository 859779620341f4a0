//! A set of the agents in a block, a bit for each.

use core::num::NonZero;
use core::ops::{BitAnd, BitOr, Not};

pub(super) const BLOCK: usize = 512;
pub(super) const WORDS: usize = BLOCK / 64;

/// Stored as bytes, so that it can be written in pieces of any size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(align(64))]
pub struct Bits(pub(super) [[u8; 8]; WORDS]);

impl Bits {
    pub(super) const NOBODY: Self = Self([[0; 8]; WORDS]);
    pub(super) const EVERYONE: Self = Self([[u8::MAX; 8]; WORDS]);

    /// The first `count` agents, or everyone.
    #[inline]
    pub(super) fn first(count: usize) -> Self {
        if count >= BLOCK {
            return Self::EVERYONE;
        }
        let word = |word: usize| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32);
        Self(core::array::from_fn(|index| word(index).to_le_bytes()))
    }

    #[inline]
    pub(super) fn count(&self) -> u32 {
        (0..WORDS).map(|word| self.word(word).count_ones()).sum()
    }

    /// The bits of 64 agents.
    #[inline(always)]
    pub(super) fn word(&self, word: usize) -> u64 {
        u64::from_le_bytes(self.0[word % WORDS])
    }

    #[inline(always)]
    pub(super) fn contains(&self, agent: usize) -> bool {
        self.word(agent / 64) >> (agent % 64) & 1 == 1
    }

    #[inline(always)]
    pub(super) fn set(&mut self, agent: usize, is_in: bool) {
        let (word, bit) = (self.word(agent / 64), 1 << (agent % 64));
        self.0[agent / 64 % WORDS] = (if is_in { word | bit } else { word & !bit }).to_le_bytes();
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        let mut any = 0;
        for word in 0..WORDS {
            any |= self.word(word);
        }
        any == 0
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = join(self.word(word), other.word(word)).to_le_bytes();
        }
        self
    }

    /// Those for which `keeps` is true.
    #[inline(always)]
    pub(super) fn filter(mut self, keeps: impl Fn(usize) -> bool) -> Self {
        for word in 0..WORDS {
            let (mut left, mut kept) = (self.word(word), 0);
            while left != 0 {
                let bit = left.trailing_zeros();
                kept |= u64::from(keeps(64 * word + bit as usize)) << bit;
                left &= left - 1;
            }
            self.0[word] = kept.to_le_bytes();
        }
        self
    }

    /// In ascending order.
    pub(super) fn agents(self) -> impl Iterator<Item = usize> {
        (0..WORDS).flat_map(move |word| {
            let rests = core::iter::successors(NonZero::new(self.word(word)), |rest| {
                NonZero::new(rest.get() & (rest.get() - 1))
            });
            rests.map(move |rest| 64 * word + rest.trailing_zeros() as usize)
        })
    }

    /// In ascending order. The loops are bounded, so that they vanish if `visit` does nothing.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize)) {
        for word in 0..WORDS {
            let mut bits = self.word(word);
            for _ in 0..64 {
                if bits == 0 {
                    break;
                }
                visit(64 * word + bits.trailing_zeros() as usize);
                bits &= bits.wrapping_sub(1);
            }
        }
    }
}

impl BitAnd for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.zip(other, u64::bitand)
    }
}

impl BitOr for Bits {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.zip(other, u64::bitor)
    }
}

impl Not for Bits {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.zip(self, |word, _| !word)
    }
}
