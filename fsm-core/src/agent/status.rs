//! Whatever keeps an agent's next update from being an ordinary one.

/// Flags in one byte, so that an ordinary update tests for them all by comparing it with zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Status(pub(crate) u8);

impl Status {
    pub(crate) const UNSTARTED: Self = Self(1);
    /// A migration or a panic has put states in place that have not been entered.
    pub(crate) const OWES_ENTER: Self = Self(2);
    /// One has dropped the frames above the one that is now on top.
    pub(crate) const OWES_RESUME: Self = Self(4);
    /// A migration has left states that have not had their `exit`.
    pub(crate) const PENDING_EXITS: Self = Self(16);
    /// A deferred message may be deliverable. Between calls, only after a panic or a restore.
    pub(crate) const PENDING_MESSAGES: Self = Self(32);
    /// Any of those.
    pub(crate) const BEHIND: Self = Self(1 | 2 | 4 | 16 | 32);
    /// A trigger may be set. The flag outlasts one that was cleared.
    pub(crate) const TRIGGERED: Self = Self(8);

    /// Whether it has any of `flags`.
    #[inline(always)]
    pub(crate) fn has(self, flags: Self) -> bool {
        self.0 & flags.0 != 0
    }

    /// Without the flags that only say that there may be something to do.
    pub(crate) fn without_hints(self) -> Self {
        self.with(Self::TRIGGERED, false).with(Self::PENDING_MESSAGES, false)
    }

    #[inline(always)]
    pub(crate) fn with(self, flags: Self, are_set: bool) -> Self {
        Self(if are_set { self.0 | flags.0 } else { self.0 & !flags.0 })
    }
}
