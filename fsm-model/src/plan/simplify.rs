//! Builds conditions with their constants folded away.

use alloc::vec::Vec;

use crate::Condition;

impl<T: Clone> Condition<T> {
    pub(super) fn settled(outcome: bool) -> Self {
        if outcome { Self::ALWAYS } else { Self::NEVER }
    }

    pub(super) fn all(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, true)
    }

    pub(super) fn any(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::join(parts, false)
    }

    fn join(parts: impl IntoIterator<Item = Self>, needs_all: bool) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match (&part, needs_all) {
                (Self::All(inner), true) | (Self::Any(inner), false) => {
                    kept.extend_from_slice(inner);
                }
                (Self::All(inner) | Self::Any(inner), _) if inner.is_empty() => return part,
                _ => kept.push(part),
            }
        }
        match kept.len() {
            1 => kept.remove(0),
            _ if needs_all => Self::All(kept.into()),
            _ => Self::Any(kept.into()),
        }
    }

    pub(super) fn negate(&self) -> Self {
        match self {
            Self::Test(test, expected) => Self::Test(test.clone(), !expected),
            Self::All(parts) => Self::any(parts.iter().map(Self::negate)),
            Self::Any(parts) => Self::all(parts.iter().map(Self::negate)),
        }
    }

    /// The parts that must all hold.
    pub(super) fn into_factors(self) -> Vec<Self> {
        if let Self::All(parts) = self { parts.to_vec() } else { Vec::from([self]) }
    }

    /// The same tree, with a condition in place of each test and the outcome wanted of it.
    pub fn substitute<U: Clone>(
        &self,
        replace: &mut impl FnMut(&T, bool) -> Condition<U>,
    ) -> Condition<U> {
        match self {
            Self::Test(test, wanted) => replace(test, *wanted),
            Self::All(parts) | Self::Any(parts) => {
                let parts: Vec<_> = parts.iter().map(|part| part.substitute(replace)).collect();
                Condition::join(parts, matches!(self, Self::All(_)))
            }
        }
    }
}
