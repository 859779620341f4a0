//! Steps 2 and 3 for a block of agents at once.
//!
//! Its values are *planes*: sets of the block's agents. Only a scan looks at each agent, and the
//! logic between scans works on 512 bits at a time.

use std::vec::Vec;

use fsm_model::plan::{Check, Plan};
use fsm_model::{Condition, Model, RuleId, Slot, StateId, Test};
use fsm_model::{Countdown, Kind, counted_down, get_excess, shift_done_flags};

use super::bits::{BLOCK, Bits};
use super::columns::{Column, Columns, Holder};
use super::method::Method;
use super::reaction::Reaction;
use super::scan::Scan;
use crate::catalog::Catalog;
use crate::rules::Choice;

/// Past this, going through every rule for a block costs more than visiting each agent.
const MOST_RULES: usize = 1000;
/// With up to this many leaves, `update` callbacks are grouped by leaf, so that a `match` in them is
/// predicted. With more, the groups in a block are too short to gain.
const MOST_GROUPS: usize = 12;

/// A plan's conditions, over indices in `checks`.
#[derive(Clone)]
pub(super) struct Kernel {
    checks: Vec<Method>,
    holds: Vec<(Slot, Condition<usize>)>,
    reactions: Vec<(Condition<usize>, Reaction)>,
    polled: Vec<(Condition<usize>, Choice)>,
    /// The leaves of the first lane, with the check for each; none if there are many.
    pub(super) groups: Vec<(StateId, usize)>,
}

/// What the kernel has found for a block. It is kept between updates, so that they do not allocate.
#[derive(Clone)]
pub(super) struct Findings {
    /// By check: whom it holds for, if it is scanned.
    planes: Vec<Bits>,
    is_scanned: Vec<bool>,
    /// The agents that the kernel has dealt with.
    pub(super) ordinary: Bits,
    /// Those of them that it has left at a reaction which is not quiet.
    pub(super) reacting: Vec<(RuleId, Bits)>,
    /// Those for which nothing fires.
    pub(super) quiet: Bits,
    /// The others, by their choice.
    pub(super) fired: Vec<(Choice, Bits)>,
    /// The quiet ones in each of the kernel's groups.
    pub(super) groups: [Bits; MOST_GROUPS],
}

impl Kernel {
    /// None for a machine that is too large to gain.
    pub(super) fn new(model: &Model) -> Option<Self> {
        let Plan { whole, leaves, reactions, .. } = Plan::of(model)
            .filter(|plan| plan.whole.polled.len() + plan.reactions.len() <= MOST_RULES)?;
        let (mut checks, mut indices) = (Vec::new(), std::collections::HashMap::new());
        let mut index = |check: Check| {
            *indices.entry(check).or_insert_with(|| {
                checks.push(check);
                checks.len() - 1
            })
        };
        let first_lane =
            leaves.iter().map(|&(leaf, _)| leaf).filter(|&leaf| model.state(leaf).lanes.0 == 0);
        let is_few = first_lane.clone().count() <= MOST_GROUPS;
        let groups = first_lane
            .filter(|_| is_few)
            .map(|leaf| (leaf, index(Check::Test(Test::IsIn(leaf)))))
            .collect();
        let mut convert = |condition: &Condition<Check>| {
            condition.substitute(&mut |&check, wanted| Condition::Test(index(check), wanted))
        };
        let holds = whole.holds.iter().map(|(timer, runs)| (*timer, convert(runs))).collect();
        let reactions: Vec<_> =
            reactions.iter().map(|each| (convert(&each.enabled), each.rule)).collect();
        let polled = whole
            .polled
            .iter()
            .map(|each| (convert(&each.enabled), Choice::of(model, each.rule)))
            .collect();
        let reactions = reactions
            .into_iter()
            .map(|(enabled, rule)| (enabled, Reaction::of(model, rule, &checks)))
            .collect();
        let checks = checks.into_iter().map(|check| Method::of(model, check)).collect();
        Some(Self { checks, holds, reactions, polled, groups })
    }

    pub(super) fn findings(&self) -> Findings {
        Findings {
            planes: std::vec![Bits::NOBODY; self.checks.len()],
            is_scanned: std::vec![false; self.checks.len()],
            ordinary: Bits::NOBODY,
            reacting: Vec::with_capacity(self.reactions.len()),
            quiet: Bits::NOBODY,
            fired: Vec::with_capacity(self.polled.len()),
            groups: [Bits::NOBODY; _],
        }
    }

    /// The crowd's clock has been advanced by `dt` already.
    #[inline(never)]
    pub(super) fn run<H: Holder, T>(
        &self,
        columns: &mut Columns<H, T>,
        catalog: &impl Catalog,
        block: usize,
        dt: u64,
        findings: &mut Findings,
    ) {
        let layout = &catalog.model().layout;
        let present = Bits::first(columns.len() - BLOCK * block);
        let ordinary = present & !Scan { columns, block }.nonzero(layout.status);
        let Findings { planes, is_scanned, reacting, fired, groups, .. } = findings;
        is_scanned.fill(false);
        for &countdown in layout.countdowns.iter() {
            advance_countdown(columns, countdown, block, ordinary, dt);
        }
        for (timer, runs) in &self.holds {
            let running =
                Judge { kernel: self, scan: Scan { columns, block }, catalog, planes, is_scanned }
                    .among(ordinary, runs);
            let broken = ordinary & !running & Scan { columns, block }.nonzero(*timer);
            if timer.kind == Kind::Byte {
                advance_done_flags(columns, *timer, block, running, running | broken);
            } else {
                change(columns, *timer, block, running, |time| time.saturating_add(dt));
                change(columns, *timer, block, broken, |_| 0);
            }
        }

        let mut undecided = ordinary;
        reacting.clear();
        for (enabled, reaction) in &self.reactions {
            let agents =
                Judge { kernel: self, scan: Scan { columns, block }, catalog, planes, is_scanned }
                    .among(undecided, enabled);
            if agents.is_empty() {
                continue;
            }
            if reaction.is_quiet {
                reaction.assign(columns, catalog, block, agents, dt);
                for &check in &reaction.outdated {
                    is_scanned[check] = false;
                }
            } else {
                reacting.push((reaction.rule, agents));
                undecided = undecided & !agents;
            }
        }

        let mut judge =
            Judge { kernel: self, scan: Scan { columns, block }, catalog, planes, is_scanned };
        fired.clear();
        for (enabled, choice) in &self.polled {
            let agents = judge.among(undecided, enabled);
            if !agents.is_empty() {
                fired.push((*choice, agents));
                undecided = undecided & !agents;
            }
        }
        for (group, &(_, is_in)) in groups.iter_mut().zip(&self.groups) {
            *group = judge.check(undecided, is_in);
        }
        (findings.ordinary, findings.quiet) = (ordinary, undecided);
    }
}

fn advance_countdown<H: Holder, T>(
    columns: &mut Columns<H, T>,
    Countdown { left, excess }: Countdown,
    block: usize,
    agents: Bits,
    dt: u64,
) {
    let scan = Scan { columns, block };
    let affected = agents & (scan.nonzero(left) | scan.nonzero(excess));
    let cells = [left, excess].map(|slot| slot.cell as usize);
    let Ok([Column::Wide(lefts), Column::Wide(excesses)]) = columns.slots.get_disjoint_mut(cells)
    else {
        unreachable!("a countdown has two wide slots")
    };
    affected.for_each(|agent| {
        let index = BLOCK * block + agent;
        excesses[index] = get_excess(lefts[index], dt);
        lefts[index] = counted_down(lefts[index], dt);
    });
}

fn advance_done_flags<H: Holder, T>(
    columns: &mut Columns<H, T>,
    slot: Slot,
    block: usize,
    done: Bits,
    affected: Bits,
) {
    let Column::Byte(array) = &mut columns.slots[slot.cell as usize] else {
        unreachable!("done flags are bytes")
    };
    let flags = &mut array[BLOCK * block..];
    affected.for_each(|agent| {
        flags[agent] = shift_done_flags(flags[agent].into(), done.contains(agent)) as u8;
    });
}

fn change<H: Holder, T>(
    columns: &mut Columns<H, T>,
    slot: Slot,
    block: usize,
    agents: Bits,
    map: impl Fn(u64) -> u64,
) {
    let Column::Wide(array) = &mut columns.slots[slot.cell as usize] else {
        unreachable!("timers are wide")
    };
    let times = &mut array[BLOCK * block..];
    agents.for_each(|agent| times[agent] = map(times[agent]));
}

/// Evaluates conditions for a block, and scans for each check at most once.
struct Judge<'a, H: Holder, T: 'static, C> {
    kernel: &'a Kernel,
    scan: Scan<'a, H, T>,
    catalog: &'a C,
    planes: &'a mut [Bits],
    is_scanned: &'a mut [bool],
}

impl<H: Holder, T, C: Catalog> Judge<'_, H, T, C> {
    /// Those of `agents` that the condition holds for.
    #[inline(always)]
    fn among(&mut self, mut agents: Bits, condition: &Condition<usize>) -> Bits {
        let parts = if let Condition::All(parts) = condition {
            parts
        } else {
            core::slice::from_ref(condition)
        };
        for part in parts {
            agents = match *part {
                Condition::Test(check, true) => self.check(agents, check),
                Condition::Test(check, false) => agents & !self.check(agents, check),
                _ => self.among_nested(agents, part),
            };
            if agents.is_empty() {
                break;
            }
        }
        agents
    }

    #[inline(never)]
    fn among_nested(&mut self, agents: Bits, condition: &Condition<usize>) -> Bits {
        let parts = if let Condition::Any(parts) = condition {
            parts
        } else {
            core::slice::from_ref(condition)
        };
        parts.iter().fold(Bits::NOBODY, |found, part| found | self.among(agents & !found, part))
    }

    #[inline(always)]
    fn check(&mut self, agents: Bits, index: usize) -> Bits {
        if !self.is_scanned[index] {
            self.scan(agents, index);
        }
        agents & self.planes[index]
    }

    /// Makes the check's plane right for `agents` at least.
    #[inline(never)]
    fn scan(&mut self, agents: Bits, index: usize) {
        let (method, plane) = (&self.kernel.checks[index], &mut self.planes[index]);
        self.is_scanned[index] = method.apply(&self.scan, self.catalog, agents, plane);
    }
}
