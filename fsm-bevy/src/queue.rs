//! The letters that wait, for one type of machine.
//!
//! An observer's request changes the machine at once, but its letters join the end of the queue. So
//! each entity's events come in order, and a long chain of requests does not grow the stack.

use std::collections::{HashMap, VecDeque};

use bevy_ecs::entity::EntityHashMap;
use bevy_ecs::prelude::*;

use crate::FsmMachine;
use crate::letter::Letter;

pub(crate) struct Envelope<M: FsmMachine> {
    address: Address,
    /// None once delivered.
    letter: Option<Letter<M>>,
}

impl<M: FsmMachine> Envelope<M> {
    #[inline]
    pub(crate) fn new(entity: Entity, letter: Letter<M>) -> Self {
        Self { address: Address { entity, origin: entity }, letter: Some(letter) }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Address {
    entity: Entity,
    /// The entity whose update or request set off the chain of events that led here.
    origin: Entity,
}

pub(crate) struct Queue<M: FsmMachine> {
    /// It is emptied when all have been delivered.
    envelopes: Vec<Envelope<M>>,
    next: usize,
    /// Where each entity's letters are among the first `indexed`. Only `next_for` needs this.
    places: EntityHashMap<VecDeque<usize>>,
    indexed: usize,
    /// That of the letter being delivered, if one is.
    pub(crate) current: Option<Address>,
    /// How many requests that caused events the observers at an address have made of an entity.
    requests: HashMap<(Address, Entity), usize>,
    /// Whether any entity has ever been given to a state of this type of machine.
    pub(crate) has_scoped: bool,
}

impl<M: FsmMachine> Default for Queue<M> {
    fn default() -> Self {
        let (envelopes, next, places, indexed, current, requests, has_scoped) = Default::default();
        Self { envelopes, next, places, indexed, current, requests, has_scoped }
    }
}

impl<M: FsmMachine> Queue<M> {
    /// By the entities' indices, which neither threads nor moves between tables disturb.
    pub(crate) fn post(&mut self, envelopes: &mut Vec<Envelope<M>>) {
        envelopes.sort_by_key(|envelope| envelope.address.entity.index_u32());
        if let Some(current) = self.current {
            for envelope in envelopes.iter_mut() {
                envelope.address.origin = current.origin;
            }
            let is_event = |it: &&Envelope<M>| it.letter.as_ref().is_some_and(Letter::is_event);
            if let Some(first) = envelopes.iter().find(is_event) {
                *self.requests.entry((current, first.address.entity)).or_default() += 1;
            }
        }
        if self.is_empty() {
            std::mem::swap(&mut self.envelopes, envelopes);
        } else {
            self.envelopes.append(envelopes);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.envelopes.is_empty()
    }

    /// How many requests of `entity` the observers that are running have made in this chain.
    pub(crate) fn requests_of(&self, entity: Entity) -> usize {
        let requests = self.current.and_then(|current| self.requests.get(&(current, entity)));
        requests.copied().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn next(&mut self) -> Option<usize> {
        while let Some(envelope) = self.envelopes.get(self.next) {
            self.next += 1;
            if envelope.letter.is_some() {
                return Some(self.next - 1);
            }
        }
        self.envelopes.clear();
        self.places.clear();
        self.requests.clear();
        (self.next, self.indexed) = (0, 0);
        None
    }

    pub(crate) fn next_for(&mut self, entity: Entity) -> Option<usize> {
        for place in self.indexed.max(self.next)..self.envelopes.len() {
            self.places.entry(self.envelopes[place].address.entity).or_default().push_back(place);
        }
        self.indexed = self.envelopes.len();
        let places = self.places.get_mut(&entity)?;
        std::iter::from_fn(|| places.pop_front())
            .find(|&place| self.envelopes[place].letter.is_some())
    }

    /// Makes the letter at `place` the one that is being delivered.
    #[inline]
    pub(crate) fn open(&mut self, place: usize) -> (Entity, Option<Letter<M>>) {
        let Envelope { address, letter } = &mut self.envelopes[place];
        self.current = Some(*address);
        (address.entity, letter.take())
    }
}
