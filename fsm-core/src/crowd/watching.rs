//! The members of a crowd that an inspector watches. They leave the fast path; the others stay on it.

use core::marker::PhantomData;
use std::vec::Vec;

use super::Crowd;
use super::columns::{Columns, Owned};
use super::row::Row;
use crate::agent::{Edit, Status};
use crate::call::{Call, Outcome, perform};
use crate::catalog::Catalog;
use crate::inspect::{Inspector, Probe};
use crate::machine::Parts;
use crate::rules::Rules;
use crate::store::Store;
use crate::{Behavior, Dt, Standalone, StateMachine};

/// Each watched member's index and probe, in order.
#[derive(Clone)]
pub(super) struct Probes<R>(Vec<(usize, Probe<R>)>);

/// Those of a run of members.
pub(super) struct Run<'a, R>(&'a mut [(usize, Probe<R>)]);

impl<M: Standalone<Value: 'static>> Crowd<M> {
    /// Lets `fsm attach` see a member until it leaves the crowd, as [`Inspector::watch`] does a machine.
    ///
    /// Its callbacks then come at another point among those of its block of 512.
    pub fn watch(&mut self, index: usize, inspector: &Inspector) {
        let probe = inspector.probe(&self.member(index));
        let probes = &mut self.group_mut(index).probes.0;
        if let Err(place) = find(probes, index) {
            probes.insert(place, (index, probe));
        }
    }
}

#[inline]
fn find<R>(probes: &[(usize, Probe<R>)], index: usize) -> Result<usize, usize> {
    probes.binary_search_by_key(&index, |&(index, _)| index)
}

impl<R> Default for Probes<R> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<R: Catalog + Clone + PartialEq + Send + Sync + 'static> Probes<R> {
    /// Before an update. The kernel leaves an agent that may have a trigger to [`Run::update`].
    pub(super) fn set_apart<T>(&self, columns: &mut Columns<Owned, T>, catalog: &R) {
        for &(index, _) in &self.0 {
            Edit { store: &mut Row { columns: &mut *columns, index }, catalog }
                .flag(Status::TRIGGERED, true);
        }
    }

    /// The member at `index` leaves, and the `last` takes its place.
    pub(super) fn swap_remove(&mut self, index: usize, last: usize) {
        if let Ok(place) = find(&self.0, index) {
            self.0.remove(place);
        }
        if let Some((_, probe)) = self.0.pop_if(|watched| watched.0 == last) {
            self.0.insert(self.0.partition_point(|other| other.0 < index), (index, probe));
        }
    }

    #[inline]
    pub(super) fn run(&mut self) -> Run<'_, R> {
        Run(&mut self.0)
    }

    /// One for each `share` members.
    #[cfg(feature = "rayon")]
    pub(super) fn runs(&mut self, share: usize) -> impl Iterator<Item = Run<'_, R>> {
        let mut rest = self.0.as_mut_slice();
        (1..).map(move |count| {
            let end = rest.partition_point(|&(index, _)| index < count * share);
            Run(rest.split_off_mut(..end).unwrap_or_default())
        })
    }
}

impl<R> Run<'_, R> {
    #[inline(always)]
    pub(super) fn update<M: StateMachine<Base = M>>(
        &mut self,
        store: &mut impl Store<Value = M::Value>,
        rules: &R,
        behavior: &mut (impl Behavior<M> + ?Sized),
        dt: Dt,
    ) where
        R: Rules<M::Message>,
    {
        let _ = self.call(Call::Update(dt), store, rules, behavior);
    }

    /// Makes a call on a member, through its probe if it has one.
    #[inline(always)]
    pub(super) fn call<M: StateMachine<Base = M>>(
        &mut self,
        call: Call<M>,
        store: &mut impl Store<Value = M::Value>,
        rules: &R,
        behavior: &mut (impl Behavior<M> + ?Sized),
    ) -> Outcome
    where
        R: Rules<M::Message>,
    {
        let found = find(self.0, store.agent());
        let machine = &mut Unwatched { store, rules, base: PhantomData::<M> };
        match found {
            Ok(place) => self.0[place].1.call(call, machine, behavior),
            Err(_) => perform(call, machine, behavior),
        }
    }
}

/// A member with the trait's own methods.
struct Unwatched<'a, M, S, R> {
    store: &'a mut S,
    rules: &'a R,
    base: PhantomData<M>,
}

impl<M: StateMachine, S: Store<Value = M::Value>, R: Rules<M::Message>> Parts<M::Message, M::Value>
    for Unwatched<'_, M, S, R>
{
    type Store = S;
    type Rules = R;

    #[inline(always)]
    fn parts(&self) -> (&S, &R) {
        (self.store, self.rules)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut S, &R) {
        (self.store, self.rules)
    }
}

impl<M: StateMachine<Base = M>, S: Store<Value = M::Value>, R: Rules<M::Message>> StateMachine
    for Unwatched<'_, M, S, R>
{
    type State = M::State;
    type Action = M::Action;
    type Message = M::Message;
    type Value = M::Value;
    type Marker = M::Marker;
    type Base = M;
}
