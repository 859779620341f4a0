//! One update of a run of agents: the kernel chooses, and the engine does the rest.

use super::Run;
use super::bits::{BLOCK, Bits};
use super::columns::{Column, Columns, HORIZON, Holder, Owned};
use super::kernel::{Findings, Kernel};
use super::row::Row;
use crate::agent::{Edit, Status, View};
use crate::catalog::Catalog;
use crate::engine;
use crate::finally::Finally;
use crate::rules::Rules;
use crate::{Behavior, Dt, StateMachine};

/// Advances the clock for the kernel, unless that cannot do this update. A bad `dt` is a fault for
/// each agent to hear of.
pub(super) fn begin_with_kernel<T>(columns: &mut Columns<Owned, T>, dt: Dt) -> bool {
    let now = columns.clock.saturating_add(dt.nanoseconds);
    let suits = !dt.is_bad() && now <= HORIZON;
    if suits {
        columns.clock = now;
    }
    suits
}

/// A `kernel` needs [`begin_with_kernel`] first.
pub(super) fn sweep<M: StateMachine<Base = M>, H: Holder, R: Rules<M::Message>>(
    columns: &mut Columns<H, M::Value>,
    rules: &R,
    behavior: &mut (impl Behavior<M> + ?Sized),
    mut kernel: Option<(&Kernel, &mut Findings)>,
    mut probes: Run<'_, R>,
    dt: Dt,
) {
    let shared = if kernel.is_some() { dt.nanoseconds } else { 0 };
    let everyone =
        |columns: &Columns<H, _>, block| Bits::first(columns.len().saturating_sub(BLOCK * block));
    // The block in hand, and those in it for whom nothing has been done.
    let mut progress = (0, everyone(columns, 0), columns);
    // After a panic, the agents that were not reached have gained `dt` on their clocks alone.
    let guard = Finally::new(&mut progress, |(block, alone, columns)| {
        let later = BLOCK * (*block + 1)..columns.len();
        for index in alone.agents().map(|agent| BLOCK * *block + agent).chain(later) {
            give_back(columns, rules, index, shared);
            let agent = Edit { store: &mut Row { columns: &mut **columns, index }, catalog: rules };
            if shared > 0 && !agent.view().status().has(Status::UNSTARTED) {
                engine::advance(agent, dt);
            }
        }
    });
    let (block, alone, columns) = &mut *guard.held;
    while *block < columns.blocks.len() {
        if let Some((kernel, findings)) =
            kernel.as_mut().filter(|_| !columns.blocks[*block].has_long_time)
        {
            kernel.run(columns, rules, *block, dt.nanoseconds, findings);
            *alone = *alone & !findings.ordinary;
            visit_reacting(columns, rules, behavior, findings, *block, dt);
            visit_fired(columns, rules, behavior, findings, *block, dt);
            visit_quiet(columns, rules, behavior, kernel, findings, *block, dt);
        }
        if !alone.is_empty() {
            { *alone }.for_each(|agent| {
                alone.set(agent, false);
                let index = BLOCK * *block + agent;
                update_alone(columns, rules, behavior, &mut probes, index, shared, dt);
            });
        }
        let done = &mut columns.blocks[*block];
        done.listed = core::mem::take(&mut done.changed);
        *block += 1;
        *alone = everyone(columns, *block);
    }
}

/// Takes off an agent's clocks what they got from the `shared` one.
#[inline]
fn give_back<H: Holder, T>(
    columns: &mut Columns<H, T>,
    catalog: &impl Catalog,
    index: usize,
    shared: u64,
) {
    for clock in catalog.model().layout.clocks.each() {
        if let Column::Clock(since) = &mut columns.slots[clock.cell as usize] {
            since[index] = since[index].wrapping_add(shared);
        }
    }
}

/// The engine adds `dt` itself.
#[inline(never)]
fn update_alone<M: StateMachine<Base = M>, H: Holder, R: Rules<M::Message>>(
    columns: &mut Columns<H, M::Value>,
    rules: &R,
    behavior: &mut (impl Behavior<M> + ?Sized),
    probes: &mut Run<'_, R>,
    index: usize,
    shared: u64,
    dt: Dt,
) {
    give_back(columns, rules, index, shared);
    probes.update(&mut Row { columns, index }, rules, behavior, dt);
}

#[inline]
fn visit_reacting<M: StateMachine, H: Holder>(
    columns: &mut Columns<H, M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    findings: &Findings,
    block: usize,
    dt: Dt,
) {
    for (reaction, agents) in
        findings.reacting.iter().filter(|_| rules.model().uses.polled_reactions)
    {
        agents.for_each(|agent| {
            let row = &mut Row { columns: &mut *columns, index: BLOCK * block + agent };
            engine::go_on_from(row, rules, behavior, *reaction, dt);
        });
    }
}

/// Agents that take the same transition come together, so its branches are predicted.
#[inline(never)]
fn visit_fired<M: StateMachine, H: Holder>(
    columns: &mut Columns<H, M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    findings: &Findings,
    block: usize,
    dt: Dt,
) {
    for (choice, agents) in &findings.fired {
        agents.for_each(
            #[inline(always)]
            |agent| {
                let row = &mut Row { columns: &mut *columns, index: BLOCK * block + agent };
                engine::fire(row, rules, behavior, *choice, dt);
            },
        );
    }
}

/// A function of its own, with its references as separate arguments. Only then does the optimiser
/// know that a callback's writes leave the columns' addresses alone.
#[inline(never)]
fn visit_quiet<M: StateMachine, H: Holder>(
    columns: &mut Columns<H, M::Value>,
    rules: &impl Rules<M::Message>,
    behavior: &mut (impl Behavior<M> + ?Sized),
    kernel: &Kernel,
    findings: &Findings,
    block: usize,
    dt: Dt,
) {
    if kernel.groups.is_empty() {
        return findings.quiet.for_each(
            #[inline(always)]
            |agent| {
                let row = &mut Row { columns: &mut *columns, index: BLOCK * block + agent };
                let first = View { store: row, catalog: rules }.lane(0);
                engine::rest(row, rules, behavior, first, dt);
            },
        );
    }
    for (&(first, _), agents) in kernel.groups.iter().zip(&findings.groups) {
        rules.with_leaf(
            first,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |first| {
                agents.for_each(
                    #[inline(always)]
                    |agent| {
                        let row = &mut Row { columns: &mut *columns, index: BLOCK * block + agent };
                        engine::rest(row, rules, behavior, first, dt);
                    },
                );
            },
        );
    }
}
