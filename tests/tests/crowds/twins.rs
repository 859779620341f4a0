//! A crowd beside the same agents as single machines, which all get the same inputs.

use std::collections::BTreeSet;
use std::slice;
use std::time::Duration;

use fastrand::Rng;
use fsm_core::prelude::*;
use fsm_core::{Crowd, Standalone};

use crate::deed::{Deed, Vocabulary, perform};
use crate::game::{Game, Mind, Temper};

const BLOCK: usize = 512;
const USUAL_STEPS: [f32; 6] = [0.0, 1.0 / 60.0, 0.05, 0.05, 0.1, 0.25];

pub trait Agent: Standalone<Value = u32> + Clone {}
impl<M: Standalone<Value = u32> + Clone> Agent for M {}

pub struct Single<M> {
    pub machine: M,
    mind: Mind,
    /// Whether the next update should list it.
    pub has_changed: bool,
}

pub struct Twins<M: Agent> {
    pub crowd: Crowd<M>,
    /// Those of the crowd's agents.
    minds: Vec<Mind>,
    pub singles: Vec<Single<M>>,
    /// What new agents are copied from.
    pub fresh: M,
    pub words: Vocabulary<M>,
    pub temper: Temper,
    pub is_parallel: bool,
    /// The kinds of callback and fault so far.
    pub seen: BTreeSet<&'static str>,
    dice: Rng,
}

impl<M: Agent> Twins<M> {
    /// Odd seeds make restless agents. Calm ones matter too: a block with no request is shorter.
    pub fn new(fresh: M, size: usize, seed: u64) -> Self {
        fsm_tests::mute();
        let mut twins = Self {
            crowd: Crowd::new(),
            minds: Vec::new(),
            singles: Vec::new(),
            words: Vocabulary::of(&fresh),
            fresh,
            temper: if seed % 2 == 1 { Temper::Restless } else { Temper::Calm },
            is_parallel: false,
            seen: BTreeSet::new(),
            dice: Rng::with_seed(seed),
        };
        (0..size).for_each(|_| twins.add_newcomer());
        twins
    }

    /// Half of them have a past, and half have not started.
    fn add_newcomer(&mut self) {
        let mut machine = self.fresh.clone().seeded(self.singles.len() as u64);
        if self.dice.bool() {
            perform!(&self.words.request(&mut self.dice), machine, &mut ());
            perform!(&self.words.input(&mut self.dice), machine, &mut ());
            machine.update(if self.dice.u8(..50) == 0 { 1e30 } else { 0.05 }, &mut ());
        }
        self.add(machine.clone(), machine);
    }

    pub fn add(&mut self, member: M, machine: M) {
        let mind = Mind { dice: self.dice.fork(), temper: self.temper, events: Vec::new() };
        assert_eq!(self.crowd.push(member), self.singles.len());
        self.minds.push(mind.clone());
        self.singles.push(Single { machine, mind, has_changed: true });
    }

    fn remove(&mut self, index: usize) {
        let last = self.singles.len() - 1;
        let listed = self.crowd.changed().filter(|&agent| agent != index);
        let listed: BTreeSet<_> =
            listed.map(|agent| if agent == last { index } else { agent }).collect();
        assert_same(
            &self.crowd.swap_remove(index),
            &self.singles.swap_remove(index).machine,
            index,
        );
        self.minds.swap_remove(index);
        assert_eq!(
            self.crowd.changed().collect::<Vec<_>>(),
            Vec::from_iter(listed),
            "after removing {index}"
        );
    }

    /// Does a deed, by the crowd's own method if it has one.
    fn perform(&mut self, index: usize, deed: &Deed<M>) {
        let Single { machine, mind, .. } = &mut self.singles[index];
        let alone = &mut Game::new(&self.words, 0, slice::from_mut(mind));
        let (crowd, game) = (&mut self.crowd, &mut Game::new(&self.words, 0, &mut self.minds));
        match *deed {
            Deed::SetFloat(handle, value) => crowd.column_mut(handle)[index] = value,
            Deed::SetInt(handle, value) => crowd.column_mut(handle)[index] = value,
            Deed::SetBool(handle, value) => crowd.column_mut(handle)[index] = value,
            Deed::Trigger(handle) => crowd.trigger(index, handle),
            Deed::Send(ref message) => {
                let was_taken = crowd.send(index, message.clone(), game);
                return assert_eq!(was_taken, machine.send(message.clone(), alone));
            }
            _ => perform!(deed, crowd.member(index), game),
        }
        perform!(deed, machine, alone);
    }

    /// One of the rarer things that a game does to an agent between updates.
    fn disturb(&mut self, index: usize) {
        let donor = self.singles[self.dice.usize(..self.singles.len())].machine.snapshot();
        let Single { machine, mind, has_changed } = &mut self.singles[index];
        let alone = &mut Game::new(&self.words, 0, slice::from_mut(mind));
        let game = &mut Game::new(&self.words, 0, &mut self.minds);
        let mut member = self.crowd.member(index);
        match self.dice.u8(..12) {
            0 => {
                member.stop(game);
                machine.stop(alone);
            }
            1 => {
                member.update(0.1, game);
                machine.update(0.1, alone);
            }
            2 => {
                member.restore(&donor).unwrap();
                machine.restore(&donor).unwrap();
                *has_changed = true;
            }
            3 => (self.minds[index].temper, mind.temper) = (Temper::Runaway, Temper::Runaway),
            4 | 5 => {
                self.remove(index);
                self.add_newcomer();
            }
            _ => {
                let deed = self.words.request(&mut self.dice);
                self.perform(index, &deed);
            }
        }
    }

    /// New inputs for most agents, then an update.
    pub fn step(&mut self, dt: impl Into<Dt>) {
        let size = self.singles.len();
        for _ in 0..=size {
            let (index, deed) = (self.dice.usize(..size), self.words.input(&mut self.dice));
            self.perform(index, &deed);
        }
        for _ in 0..self.dice.usize(..8).saturating_sub(3) {
            let index = self.dice.usize(..size);
            self.disturb(index);
        }
        self.update(dt.into());
    }

    fn update(&mut self, dt: Dt) {
        let words = &self.words;
        let mut order = if self.is_parallel {
            let game = |first, minds| Game::new(words, first, minds);
            let games = self.crowd.par_update(dt, &mut self.minds, game);
            games.into_iter().flat_map(|game| game.order).collect()
        } else {
            let mut game = Game::new(words, 0, &mut self.minds);
            self.crowd.update(dt, &mut game);
            game.order
        };
        order.dedup();
        assert!(order.is_sorted_by_key(|agent| agent / BLOCK), "blocks go in order");
        order.sort_unstable();
        assert!(order.into_iter().eq(0..self.singles.len()), "each agent has one turn");

        let mut changed = Vec::new();
        for (index, (single, in_crowd)) in self.singles.iter_mut().zip(&mut self.minds).enumerate()
        {
            let Single { machine, mind, has_changed } = single;
            machine.update(dt, &mut Game::new(words, 0, slice::from_mut(mind)));
            for at in 0..in_crowd.events.len().max(mind.events.len()) {
                let [got, expected] = [&in_crowd.events, &mind.events].map(|list| list.get(at));
                assert_eq!(got, expected, "callback {at} of agent {index}");
            }
            assert_eq!(self.crowd.state(index), machine.state(), "agent {index}");
            for event in mind.events.drain(..) {
                *has_changed |= matches!(event.callback, "enter" | "exit");
                self.seen.insert(event.callback);
            }
            changed.extend(std::mem::take(has_changed).then_some(index));
            in_crowd.events.clear();
            (in_crowd.temper, mind.temper) = (self.temper, self.temper);
        }
        assert_eq!(self.crowd.changed().collect::<Vec<_>>(), changed);
    }

    /// Ordinary updates, and now and then a bad one.
    pub fn play(&mut self, steps: usize) {
        for _ in 0..steps {
            let is_bad = self.dice.u8(..12) == 0;
            let lengths = if is_bad { &[-1.0, f32::NAN, f32::INFINITY][..] } else { &USUAL_STEPS };
            let dt = *self.dice.choice(lengths).unwrap();
            self.step(dt);
        }
        self.assert_same_agents();
    }

    /// Steps of over a century, which take clocks to their end.
    pub fn play_for_ages(&mut self) {
        let ages = [4_000_000_000, 4_611_686_000, 10_000_000_000, u64::MAX];
        for _ in 0..2 {
            let seconds = self.dice.choice(ages).unwrap();
            self.step(Duration::from_secs(seconds));
            self.step(0.1);
        }
        self.assert_same_agents();
    }

    pub fn assert_same_agents(&self) {
        assert_eq!(self.crowd.len(), self.singles.len());
        for (index, (copy, single)) in self.crowd.machines().zip(&self.singles).enumerate() {
            assert_same(&copy, &single.machine, index);
        }
    }
}

fn assert_same<M: Agent>(copy: &M, single: &M, index: usize) {
    let (copy, single) = (copy.snapshot(), single.snapshot());
    // NaN is not equal to itself, but its text is.
    if copy != single {
        assert_eq!(format!("{copy:?}"), format!("{single:?}"), "agent {index}");
    }
}
