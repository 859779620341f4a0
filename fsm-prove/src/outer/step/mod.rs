//! One update or message on a situation, in the order of `fsm-core`'s engine.
//!
//! Where bounds leave a question open, an oracle answers it and the bounds are narrowed to match.
//! Every real step follows one of the paths that come of this. A seeded test holds it to that.

mod call;
mod gates;
mod knowledge;
mod passage;
mod round;
mod time;
mod wishes;

use std::collections::VecDeque;

use fsm_model::{Expression, RuleId};
use knowledge::Knowledge;
pub(crate) use time::Pace;
pub(crate) use wishes::Place;

use super::oracle::Oracle;
use super::{Precision, Situation};
use crate::fuel::{Fuel, Spent};
use crate::interval::Interval;
use crate::program::Program;

/// A call from the game.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Act {
    Update(Pace),
    Send(u16),
    /// By itself, so that the first states are entered with other inputs than the next call has.
    Start,
}

#[derive(Clone)]
pub(crate) struct Step<'p> {
    program: &'p Program<'p>,
    precision: Precision,
    situation: Situation,
    oracle: Oracle,
    /// Whether the oracle's answers have turned out to contradict each other.
    is_impossible: bool,
    knowledge: Knowledge<'p>,
    pace: Pace,
    /// The least and the most nanoseconds of each clock or timer that anything is known of, by cell.
    times: Vec<(u32, (u64, u64))>,
    /// Those of the message in flight.
    fields: Vec<Interval>,
    /// The game's values that the file has since written over, as far as they were narrowed by then.
    overwritten: Vec<(Place, Interval)>,
    /// The variables that have been written since the update saw its triggers.
    renewed: Vec<usize>,
    /// Whether a rule is enabled, so that two leaves of one round agree.
    verdicts: Vec<(RuleId, bool)>,
    requests: VecDeque<u16>,
    asked: usize,
}

impl<'p> Step<'p> {
    pub(crate) fn new(
        program: &'p Program<'p>,
        precision: Precision,
        situation: Situation,
    ) -> Self {
        Self {
            program,
            precision,
            times: situation.zeroes.iter().map(|&cell| (cell, (0, 0))).collect(),
            situation,
            oracle: Oracle::default(),
            is_impossible: false,
            knowledge: Knowledge::default(),
            pace: Pace::Still,
            fields: Vec::new(),
            overwritten: Vec::new(),
            renewed: Vec::new(),
            verdicts: Vec::new(),
            requests: VecDeque::new(),
            asked: 0,
        }
    }

    /// An update at each of these paces, and each other call that can make a difference.
    pub(crate) fn acts(&self, paces: &[Pace]) -> Vec<Act> {
        let messages = (0..self.program.model.messages.len() as u16).filter(|&it| self.hears(it));
        let start = self.situation.control.active.is_empty().then_some(Act::Start);
        let updates = paces.iter().map(|&pace| Act::Update(pace));
        updates.chain(messages.map(Act::Send)).chain(start).collect()
    }

    /// Each way that `act` can go from here, with what it gives.
    pub(crate) fn paths<T>(
        &self,
        fuel: Fuel<'_, '_>,
        act: impl Fn(&mut Self) -> T,
    ) -> impl Iterator<Item = Result<(Self, T), Spent>> {
        self.follow(Oracle::default(), fuel, act)
    }

    /// The same without end, in an order that `seed` decides.
    pub(crate) fn random_paths<T>(
        &self,
        seed: u64,
        fuel: Fuel<'_, '_>,
        act: impl Fn(&mut Self) -> T,
    ) -> impl Iterator<Item = Result<(Self, T), Spent>> {
        self.follow(Oracle::drawing(seed), fuel, act)
    }

    fn follow<T>(
        &self,
        oracle: Oracle,
        fuel: Fuel<'_, '_>,
        act: impl Fn(&mut Self) -> T,
    ) -> impl Iterator<Item = Result<(Self, T), Spent>> {
        let mut next = Some(oracle);
        std::iter::from_fn(move || {
            loop {
                let oracle = next.take()?;
                if let Err(spent) = fuel.spend() {
                    return Some(Err(spent));
                }
                let mut step = Self { oracle, ..self.clone() };
                let outcome = act(&mut step);
                next = std::mem::take(&mut step.oracle).advanced();
                if !step.is_impossible {
                    return Some(Ok((step, outcome)));
                }
            }
        })
    }

    /// Each way for these claims to have these outcomes now.
    pub(crate) fn such_that(
        &self,
        claims: &[(&'p Expression, bool)],
        fuel: Fuel<'_, '_>,
    ) -> impl Iterator<Item = Result<Self, Spent>> {
        let is_open = claims.iter().all(|&(claim, wanted)| self.truth(claim) != Some(!wanted));
        let paths = self.paths(fuel, |step| {
            let is_so = claims.iter().all(|&(claim, wanted)| step.decide(claim) == wanted);
            step.require(is_so);
        });
        is_open.then_some(paths).into_iter().flatten().map(|path| Ok(path?.0))
    }

    pub(crate) fn into_situation(self) -> Situation {
        let program = self.program;
        self.into_end().handed_to_game(program)
    }

    /// With the inputs as this path has narrowed them.
    pub(super) fn into_end(mut self) -> Situation {
        let zeroes =
            self.situation.control.times(self.program).filter(|&it| self.time(it) == (0, 0));
        self.situation.zeroes = zeroes.map(|slot| slot.cell).collect();
        self.situation.bury(self.program, self.precision.paused);
        self.situation
    }

    /// Leaves this path out unless `is_so`.
    fn require(&mut self, is_so: bool) {
        self.is_impossible |= !is_so;
    }
}
