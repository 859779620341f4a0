//! An agent's generator, and the draw of a `choose`.

use core::sync::atomic::{AtomicU32, Ordering};

use arrayvec::ArrayVec;
use fsm_model::{Chance, Dice, MOST_OPTIONS, Rule, RuleId};

use super::{Edit, Fields, Status, View};
use crate::catalog::Catalog;
use crate::store::{Read, Store};

/// Who has seeded a generator, if anyone has.
const BY_GAME: u64 = 1;
const BY_ITSELF: u64 = 2;

/// Neighbouring counts are mixed, or their agents would make the same draws one step apart.
fn fresh_seed() -> u64 {
    static TAKEN: AtomicU32 = AtomicU32::new(0);
    #[cfg(target_has_atomic = "32")]
    let count = TAKEN.fetch_add(1, Ordering::Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    let count = TAKEN.load(Ordering::Relaxed);
    #[cfg(not(target_has_atomic = "32"))]
    TAKEN.store(count.wrapping_add(1), Ordering::Relaxed);
    Dice(get_first_count().wrapping_add(count.into())).draw()
}

/// Random, so that two launches of an unseeded game differ.
#[cfg(feature = "std")]
fn get_first_count() -> u64 {
    use std::hash::{BuildHasher, RandomState};
    static FIRST: std::sync::LazyLock<u64> =
        std::sync::LazyLock::new(|| RandomState::new().hash_one(()));
    *FIRST
}

#[cfg(not(feature = "std"))]
fn get_first_count() -> u64 {
    0
}

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// A copy of the generator, to draw with and then hand to [`Edit::keep_dice`].
    #[inline]
    pub(crate) fn dice(self) -> Dice {
        Dice(self.layout().generator.map_or(0, |generator| self.store.read(generator.state)))
    }

    /// The generator's state and whether the game seeded it, if anyone has.
    pub(crate) fn seed(self) -> Option<(u64, bool)> {
        let origin = self.store.read(self.layout().generator?.origin);
        (origin != 0).then(|| (self.dice().0, origin == BY_GAME))
    }

    /// The options that a draw would choose from, with their weights. `open` is any open one.
    pub(crate) fn contenders(
        self,
        open: &Rule,
        fields: Fields<'_>,
    ) -> ArrayVec<(RuleId, f32), MOST_OPTIONS> {
        let (rules, mut found) = (&self.model().rules, ArrayVec::new());
        let mut has_fresh = false;
        for id in open.chance.map_or(0..0, |chance| chance.options.indices()) {
            let Some(Chance { weight, repeats, own_gates, .. }) = rules[id].chance else {
                continue;
            };
            let mut gates = rules[id].gates.iter().rev().take(own_gates.into());
            let is_fresh = repeats.is_none_or(|it| self.store.read(it.count) < it.most);
            if (is_fresh || !has_fresh) && gates.all(|gate| self.passes(&rules[id], gate, fields)) {
                if is_fresh && !core::mem::replace(&mut has_fresh, true) {
                    found.clear();
                }
                found.push((id, self.compute(weight, fields).float()));
            }
        }
        found
    }

    /// The option that is taken, given the first that is open.
    #[inline(never)]
    pub(crate) fn draw(self, open: RuleId, fields: Fields<'_>, dice: &mut Dice) -> RuleId {
        let contenders = self.contenders(&self.model().rules[open], fields);
        let total = contenders.iter().fold(0.0, |sum, (_, weight)| sum + weight);
        let (mark, mut sum, mut drawn) = (dice.fraction() * total, 0.0, open);
        for &(option, weight) in &contenders {
            (drawn, sum) = (option, sum + weight);
            if sum > mark {
                break;
            }
        }
        drawn
    }
}

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    #[inline]
    pub(crate) fn keep_dice(&mut self, dice: Option<Dice>) {
        if let Some((generator, dice)) = self.layout().generator.zip(dice) {
            self.store.write(generator.state, dice.0);
        }
    }

    pub(crate) fn set_seed(&mut self, seed: u64, is_games: bool) {
        if let Some(generator) = self.layout().generator {
            self.store.write(generator.state, seed);
            self.store.write(generator.origin, if is_games { BY_GAME } else { BY_ITSELF });
        } else if is_games {
            self.store.set_unused_seed(Some(seed));
        }
    }

    /// Gives an agent that nobody has seeded a seed of its own.
    #[inline]
    pub(crate) fn ensure_seed(&mut self) {
        if self.layout().generator.is_some() && self.view().seed().is_none() {
            self.set_seed(fresh_seed(), false);
        }
    }

    /// The same ahead of a start, so that the order of starts does not decide who gets which.
    #[inline]
    pub(crate) fn reserve_seed(&mut self) {
        if self.layout().generator.is_some() && self.view().status().has(Status::UNSTARTED) {
            self.ensure_seed();
        }
    }

    /// Clears the RNG state unless `set_seed` set it.
    pub(crate) fn forget_seed(&mut self) {
        if let Some(generator) = self.layout().generator
            && self.store.read(generator.origin) != BY_GAME
        {
            self.store.write(generator.state, 0);
            self.store.write(generator.origin, 0);
        }
    }
}
