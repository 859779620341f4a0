//! Finds the first of some conditions that holds, with no branch that depends on the agent.
//!
//! Mispredicted branches are most of an interpreter's cost. So each condition is split into *terms*,
//! which are lists of probes that must all agree. Every probe is made, and strikes out the terms
//! that wanted the other outcome.

use std::vec;
use std::vec::Vec;

use fsm_model::plan::Check;
use fsm_model::{Condition, Model};

use super::probe::{Pair, Probe, Range, Waited};
use crate::agent::{NO_FIELDS, View};
use crate::catalog::Catalog;
use crate::store::Read;

/// One bit each.
const MOST_TERMS: usize = 64;
const MOST_TERMS_OF_ONE: usize = 8;
/// Longer lists of probes are not matched in length, since that would cost more than a wrong guess.
const MOST_PADDED: usize = 8;

/// A probe, with the terms that are left if it is false and if it is true.
#[derive(Clone, Copy)]
struct Sieve<P>(P, [u64; 2]);

/// Its first `NEAR` probes are in line, and take no loop.
pub(super) struct Matcher<T, const NEAR: usize> {
    near: [Sieve<Range>; NEAR],
    /// Whether there are any of the next three.
    has_more: bool,
    ranges: Vec<Sieve<Range>>,
    pairs: Vec<Sieve<Pair>>,
    waits: Vec<Sieve<Waited>>,
    /// A bit for each term.
    all: u64,
    /// Those whose probes are all that they ask. For the others, conditions are evaluated.
    whole: u64,
    /// By term, the entry that it is a part of.
    terms: Vec<usize>,
    entries: Vec<(Condition<Check>, T)>,
}

type Literals = Vec<(Check, bool)>;

impl<T: Copy, const NEAR: usize> Matcher<T, NEAR> {
    #[inline(always)]
    pub(super) fn first(&self, view: View<'_, impl Read, impl Catalog>) -> Option<T> {
        let left = self.sift(view.store);
        if left == 0 { None } else { self.settle(left, view) }
    }

    #[inline(always)]
    pub(super) fn is_empty(&self) -> bool {
        self.all == 0
    }

    /// Whether any holds. Unlike a choice, that may be so for any share of the agents.
    #[inline(always)]
    pub(super) fn any(&self, view: View<'_, impl Read, impl Catalog>) -> bool {
        let left = self.sift(view.store);
        if left & !self.whole == 0 { left != 0 } else { self.settle(left, view).is_some() }
    }

    #[inline(always)]
    fn sift(&self, store: &impl Read) -> u64 {
        let mut left = self.all;
        for Sieve(probe, kept) in &self.near {
            left &= kept[usize::from(probe.holds(store))];
        }
        if self.has_more {
            for Sieve(probe, kept) in &self.ranges {
                left &= kept[usize::from(probe.holds(store))];
            }
            for Sieve(probe, kept) in &self.pairs {
                left &= kept[usize::from(probe.holds(store))];
            }
            for Sieve(probe, kept) in &self.waits {
                left &= kept[usize::from(probe.holds(store))];
            }
        }
        left
    }

    #[inline(never)]
    fn settle(&self, left: u64, view: View<'_, impl Read, impl Catalog>) -> Option<T> {
        let term = left.trailing_zeros() as usize;
        let entries = &self.entries[self.terms[term]..];
        let holds =
            |entry: &&(Condition<Check>, T)| entry.0.holds(&|check| view.check(check, NO_FIELDS));
        let found =
            if self.whole >> term & 1 == 1 { entries.first() } else { entries.iter().find(holds) };
        found.map(|entry| entry.1)
    }

    pub(super) fn new(model: &Model, entries: Vec<(Condition<Check>, T)>) -> Self {
        let (ranges, pairs, waits, terms) = Default::default();
        let mut matcher = Self {
            ranges,
            pairs,
            waits,
            near: [Sieve(Range::any(model), [u64::MAX; 2]); NEAR],
            has_more: false,
            all: 0,
            whole: 0,
            terms,
            entries: Vec::new(),
        };
        for (entry, (condition, _)) in entries.iter().enumerate() {
            let split = terms_of(condition);
            if matcher.terms.len() + split.as_ref().map_or(1, Vec::len) >= MOST_TERMS {
                matcher.add(model, entry, &[], false);
                break;
            }
            match split {
                Some(terms) => terms.iter().for_each(|term| matcher.add(model, entry, term, true)),
                None => matcher.add(model, entry, &[], false),
            }
        }
        let count = matcher.ranges.len().min(NEAR);
        matcher
            .near
            .iter_mut()
            .zip(matcher.ranges.drain(..count))
            .for_each(|(near, sieve)| *near = sieve);
        matcher.note_more();
        Self { entries, ..matcher }
    }

    fn note_more(&mut self) {
        self.has_more = self.ranges.len() + self.pairs.len() + self.waits.len() > 0;
    }

    fn add(&mut self, model: &Model, entry: usize, literals: &[(Check, bool)], mut is_whole: bool) {
        let bit = 1 << self.terms.len();
        for &(check, wanted) in literals {
            match Probe::of(model, check) {
                Some((Probe::Range(probe), sense)) => {
                    require(&mut self.ranges, probe, sense == wanted, bit);
                }
                Some((Probe::Pair(probe), sense)) => {
                    require(&mut self.pairs, probe, sense == wanted, bit);
                }
                Some((Probe::Waited(probe), sense)) => {
                    require(&mut self.waits, probe, sense == wanted, bit);
                }
                None => is_whole = false,
            }
        }
        self.terms.push(entry);
        self.all |= bit;
        self.whole |= if is_whole { bit } else { 0 };
    }

    /// Gives all the same numbers of probes, so that the ends of the loops are predicted.
    pub(super) fn align(matchers: &mut [&mut Self]) {
        pad(matchers.iter_mut().map(|matcher| &mut matcher.ranges).collect());
        pad(matchers.iter_mut().map(|matcher| &mut matcher.pairs).collect());
        pad(matchers.iter_mut().map(|matcher| &mut matcher.waits).collect());
        for matcher in matchers {
            matcher.note_more();
        }
    }
}

fn require<P: PartialEq>(sieves: &mut Vec<Sieve<P>>, probe: P, outcome: bool, term: u64) {
    let index = sieves.iter().position(|sieve| sieve.0 == probe).unwrap_or_else(|| {
        sieves.push(Sieve(probe, [u64::MAX; 2]));
        sieves.len() - 1
    });
    sieves[index].1[usize::from(!outcome)] &= !term;
}

fn pad<P: Clone>(lists: Vec<&mut Vec<Sieve<P>>>) {
    let Some(Sieve(any, _)) = lists.iter().find_map(|list| list.first()).cloned() else { return };
    let length = lists.iter().map(|list| list.len()).filter(|&length| length <= MOST_PADDED).max();
    for list in lists {
        list.resize(list.len().max(length.unwrap_or(0)), Sieve(any.clone(), [u64::MAX; 2]));
    }
}

/// The condition as an `or` of `and`s, unless that is long.
fn terms_of(condition: &Condition<Check>) -> Option<Vec<Literals>> {
    let is_short = |terms: &Vec<Literals>| {
        terms.len() <= MOST_TERMS_OF_ONE && terms.iter().all(|term| term.len() <= MOST_TERMS)
    };
    match condition {
        Condition::Test(check, wanted) => Some(vec![vec![(*check, *wanted)]]),
        Condition::Any(parts) => parts.iter().try_fold(Vec::new(), |terms, part| {
            Some([terms, terms_of(part)?].concat()).filter(is_short)
        }),
        Condition::All(parts) => parts.iter().try_fold(vec![Vec::new()], |terms, part| {
            let more = terms_of(part)?;
            let joined = terms
                .iter()
                .flat_map(|term| more.iter().map(move |more| [&term[..], more].concat()));
            Some(joined.collect()).filter(is_short)
        }),
    }
}
