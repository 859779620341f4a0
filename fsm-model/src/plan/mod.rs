//! The one analysis behind every fast path: what an update or a message has to check, and in what
//! order. The generated `match`, the interpreter and the crowd's kernel each translate it, and know
//! no rule of their own.

mod budget;
mod check;
mod settle;
mod simplify;
mod sum;

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

pub use check::Check;
pub use sum::{MOST_SUMS, Operation, Sum};

use crate::{Condition, Model, RuleId, Slot, StateId, Test};

/// With more copies than this, the machine's `anyState` is checked once and not in each leaf.
const MOST_ANY_STATE_COPIES: usize = 256;
/// Up to this many `heldFor` timers and done flags, updating them all costs less than a branch on
/// the leaf.
const MAX_COMMON_HOLDS: usize = 8;
/// With more [`Plan::reactions`], asking an agent's active states is quicker than trying them all.
pub const MOST_REACTIONS: usize = 64;

/// What a machine checks.
#[derive(Clone, Debug)]
pub struct Plan {
    /// For each leaf, in file order: what it checks after `common`, given that it is active.
    pub leaves: Vec<(StateId, Checklist)>,
    /// What every leaf checks first.
    pub common: Checklist,
    /// Everything once, for a crowd, whose agents are in all leaves at a time. Without regions, the
    /// first enabled candidate is the one that the active leaf picks.
    pub whole: Checklist,
    /// The reactions without `on`, in order.
    pub reactions: Vec<Candidate>,
}

/// Timers to run, and candidates in order of priority.
#[derive(Clone, Debug, Default)]
pub struct Checklist {
    /// Each `heldFor` timer, with when it gains time; otherwise it returns to zero. Also each slot of
    /// [`State::done_flags`](crate::State::done_flags), with when its state is done.
    pub holds: Vec<(Slot, Condition<Check>)>,
    /// The candidates of an update.
    pub polled: Vec<Candidate>,
    /// Those of each message that has any.
    pub answers: BTreeMap<u16, Vec<Candidate>>,
}

/// A rule that may fire.
#[derive(Clone, Debug)]
pub struct Candidate {
    /// Which rule.
    pub rule: RuleId,
    /// What is left to check of its gates.
    pub enabled: Condition<Check>,
}

impl Plan {
    /// None if it would be past its budget: see [`Plan::is_affordable`].
    pub fn of(model: &Model) -> Option<Self> {
        Self::is_affordable(model).then_some(())?;
        let planner = Planner::new(model);
        let all_holds = || planner.holds(model.state_ids().chain([StateId::MACHINE]), None);
        let hold_count = model.rules.iter().filter_map(crate::Rule::held).count()
            + model.states.iter().filter_map(|state| state.done_flags).count();
        let has_few_holds = hold_count <= MAX_COMMON_HOLDS;
        let shared =
            if shares_any_state(model) { model.states[0].any_state.indices() } else { 0..0 };

        let leaves = model.state_ids().filter(|&id| model.state(id).is_leaf()).map(|leaf| {
            let mut list = planner.checklist(model.candidates(leaf).skip(shared.len()), Some(leaf));
            if !has_few_holds {
                list.holds = planner.holds(model.state(leaf).path.iter().copied(), Some(leaf));
            }
            (leaf, list)
        });
        let leaves = leaves.collect();
        let common_holds = if has_few_holds {
            all_holds()
        } else {
            planner.holds([StateId::MACHINE].into_iter(), None)
        };
        let any_state = model.states.iter().flat_map(|state| state.any_state.indices());
        let own = model.states.iter().rev().flat_map(|state| state.transitions.indices());
        let reaction =
            |rule| Candidate { rule, enabled: planner.given(None, &planner.enabled[rule]) };
        Some(Self {
            leaves,
            reactions: model.polled_reactions().map(reaction).collect(),
            common: Checklist { holds: common_holds, ..planner.checklist(shared, None) },
            whole: Checklist {
                holds: all_holds(),
                ..planner.checklist(any_state.chain(own), None)
            },
        })
    }
}

fn shares_any_state(model: &Model) -> bool {
    model.states[0].any_state.indices().len() * model.states.len() > MOST_ANY_STATE_COPIES
}

struct Planner<'a> {
    model: &'a Model,
    lowering: check::Lowering<'a>,
    /// By rule: its owner is active, and it passes every gate.
    enabled: Vec<Condition<Check>>,
}

impl<'a> Planner<'a> {
    fn new(model: &'a Model) -> Self {
        let lowering = check::Lowering::new(model);
        let enabled = (0..model.rules.len()).map(|id| lowering.enabled(id)).collect();
        Self { model, lowering, enabled }
    }

    /// What is left of a condition once `leaf` is known to be active.
    fn given(&self, leaf: Option<StateId>, condition: &Condition<Check>) -> Condition<Check> {
        condition.substitute(&mut |&check, wanted| match (check, leaf) {
            (Check::Test(Test::IsIn(StateId::MACHINE)), _) => Condition::settled(wanted),
            (Check::Test(Test::IsIn(state)), Some(leaf))
                if !self.model.are_side_by_side(state, leaf) =>
            {
                Condition::settled(self.model.is_within(leaf, state) == wanted)
            }
            _ => Condition::Test(check, wanted),
        })
    }

    fn checklist(&self, rules: impl Iterator<Item = RuleId>, leaf: Option<StateId>) -> Checklist {
        let mut list = Checklist::default();
        for rule in rules {
            let candidate = Candidate { rule, enabled: self.given(leaf, &self.enabled[rule]) };
            if candidate.enabled.is_never() {
                continue;
            }
            let add = |candidates: &mut Vec<Candidate>| {
                if candidates.last().is_none_or(|last| !last.enabled.is_always()) {
                    candidates.push(candidate.clone());
                }
            };
            match &self.model.rules[rule].on[..] {
                [] => add(&mut list.polled),
                messages => {
                    for &on in messages {
                        add(list.answers.entry(on).or_default());
                    }
                }
            }
        }
        list
    }

    /// States share timers, so a timer runs while any of its users holds.
    fn holds(
        &self,
        owners: impl Iterator<Item = StateId>,
        leaf: Option<StateId>,
    ) -> Vec<(Slot, Condition<Check>)> {
        let mut users = BTreeMap::<u32, Vec<_>>::new();
        for owner in owners {
            let state = self.model.state(owner);
            let timers = self.model.rules[state.owned().indices()].iter().filter_map(|rule| {
                let (timer, _) = rule.held()?;
                let parts = [check::is_in(owner, true), check::lift(rule.condition())];
                Some((timer, Condition::all(parts)))
            });
            let flags = state.done_flags.map(|slot| (slot, self.lowering.lower_done(owner)));
            for (slot, condition) in timers.chain(flags) {
                let condition = check::agreed(self.model, &condition);
                users.entry(slot.cell).or_default().push(self.given(leaf, &condition));
            }
        }
        let slots = &self.model.layout.slots;
        users
            .into_iter()
            .map(|(cell, users)| (slots[cell as usize], Condition::any(users)))
            .collect()
    }
}
