//! Updating a crowd on all cores.

use std::vec::Vec;

use rayon::prelude::*;

use super::bits::BLOCK;
use super::columns::{Column, Columns, Holder, Owned, with_array};
use super::kernel::Kernel;
use super::row::Row;
use super::sweep::{begin_with_kernel, sweep};
use super::{Crowd, Group};
use crate::agent::Edit;
use crate::catalog::Catalog;
use crate::{Behavior, Dt, Standalone};

/// How many agents one task takes. It is fixed, so that results do not depend on the core count.
const SHARE: usize = 32 * BLOCK;

impl<M: Standalone<Value: Send + 'static>> Crowd<M> {
    /// As [`Crowd::update`], on rayon's threads, with the same result for every agent.
    ///
    /// `data` has one entry for each agent. The crowd is cut into runs, and `behavior` makes the
    /// behavior for each from the index of its first agent and its part of `data`. The behaviors
    /// come back in order, with whatever they have collected.
    ///
    /// ```
    /// # use fsm_core::{Crowd, prelude::*};
    /// # fsm_core::include_fsm!("doc/guard.fsm");
    /// struct Walk<'a> {
    ///     first: usize,
    ///     distances: &'a mut [f32],
    /// }
    ///
    /// impl Behavior<guard::Machine> for Walk<'_> {
    ///     fn update(&mut self, _: guard::State, cx: &mut Context<'_, guard::Machine>, dt: f32) {
    ///         self.distances[cx.agent() - self.first] += dt;
    ///     }
    /// }
    ///
    /// let mut crowd: Crowd<_> = vec![guard::Machine::new(); 50_000].into_iter().collect();
    /// let mut distances = vec![0.0; crowd.len()];
    /// crowd.par_update(0.5, &mut distances, |first, distances| Walk { first, distances });
    /// assert_eq!(distances[49_999], 0.5);
    /// ```
    ///
    /// # Panics
    ///
    /// If `data` is not as long as the crowd.
    pub fn par_update<'d, D: Send, B: Behavior<M::Base> + Send>(
        &mut self,
        dt: impl Into<Dt>,
        data: &'d mut [D],
        behavior: impl Fn(usize, &'d mut [D]) -> B + Sync,
    ) -> Vec<B> {
        assert_eq!(data.len(), self.len(), "`data` needs one entry for each agent");

        let Some(Group { rules, columns, kernel, probes }) = &mut self.group else {
            return Vec::new();
        };
        let (dt, rules) = (dt.into(), &*rules);
        for index in (0..columns.len()).take_while(|_| rules.model().layout.generator.is_some()) {
            Edit { store: &mut Row { columns: &mut *columns, index }, catalog: rules }
                .reserve_seed();
        }
        probes.set_apart(columns, rules);
        let kernel =
            kernel.as_ref().map(|(kernel, _)| kernel).filter(|_| begin_with_kernel(columns, dt));
        let shares: Vec<_> = shares(columns).into_iter().zip(probes.runs(SHARE)).collect();
        let tasks = shares.into_par_iter().zip(data.par_chunks_mut(SHARE));
        // Left in long runs, the shares of a core that is busy elsewhere could not be taken over.
        let done = tasks.with_max_len(1).map(|((mut columns, probes), data)| {
            let mut behavior = behavior(columns.first, data);
            let mut findings = kernel.map(Kernel::findings);
            sweep(&mut columns, rules, &mut behavior, kernel.zip(findings.as_mut()), probes, dt);
            behavior
        });
        done.collect()
    }
}

/// A run of agents, borrowed for one thread.
struct Share<'a>(core::marker::PhantomData<&'a mut ()>);

impl<'a> Holder for Share<'a> {
    type Of<X: 'static> = &'a mut [X];
}

/// Splits the crowd into runs, the last of which may be shorter.
fn shares<'a, T>(columns: &'a mut Columns<Owned, T>) -> Vec<Columns<Share<'a>, T>> {
    let Columns { clock, frames, slots, blocks, values, names, unused_seeds, .. } = columns;
    let parts = blocks
        .chunks_mut(SHARE / BLOCK)
        .zip(values.chunks_mut(SHARE * *frames))
        .zip(names.chunks_mut(SHARE).zip(unused_seeds.chunks_mut(SHARE)));
    let shares = parts.enumerate().map(|(count, ((blocks, values), (names, unused_seeds)))| {
        let (first, slots) = (count * SHARE, Vec::with_capacity(slots.len()));
        Columns::<Share<'a>, T> {
            first,
            clock: *clock,
            frames: *frames,
            slots,
            blocks,
            values,
            names,
            unused_seeds,
        }
    });
    let mut shares: Vec<_> = shares.collect();
    for column in slots {
        with_array!(column, |array, wrap| {
            shares
                .iter_mut()
                .zip(array.chunks_mut(SHARE))
                .for_each(|(share, part)| share.slots.push(wrap(part)));
        });
    }
    shares
}
