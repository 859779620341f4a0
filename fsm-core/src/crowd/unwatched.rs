//! Stands in for `watching` in a build without the `inspect` feature, and compiles to nothing.

#![expect(clippy::unused_self, reason = "the real ones use it")]

use core::marker::PhantomData;

use crate::rules::Rules;
use crate::store::Store;
use crate::{Behavior, Dt, StateMachine, engine};

#[derive(Clone)]
pub(super) struct Probes<R>(PhantomData<R>);

pub(super) struct Run<'a, R>(PhantomData<&'a R>);

impl<R> Default for Probes<R> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<R> Probes<R> {
    pub(super) fn set_apart<C>(&self, _columns: &mut C, _rules: &R) {}

    pub(super) fn swap_remove(&mut self, _index: usize, _last: usize) {}

    pub(super) fn run(&mut self) -> Run<'_, R> {
        Run(PhantomData)
    }

    #[cfg(feature = "rayon")]
    pub(super) fn runs(&mut self, _share: usize) -> impl Iterator<Item = Run<'_, R>> {
        core::iter::repeat_with(|| Run(PhantomData))
    }
}

impl<R> Run<'_, R> {
    #[inline(always)]
    pub(super) fn update<M: StateMachine>(
        &mut self,
        store: &mut impl Store<Value = M::Value>,
        rules: &R,
        behavior: &mut (impl Behavior<M> + ?Sized),
        dt: Dt,
    ) where
        R: Rules<M::Message>,
    {
        engine::update(store, rules, behavior, dt);
    }
}
