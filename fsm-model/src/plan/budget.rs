//! Each leaf has a copy of its ancestors' rules, and leaves times rules can explode.

use alloc::vec::Vec;

use super::{Plan, shares_any_state};
use crate::{Model, Rule};

/// A plan may be this large whatever the machine.
const ALLOWANCE: usize = 20_000;
/// And beyond that, this many times as large as the rules themselves.
const MOST_GROWTH: usize = 8;

impl Plan {
    /// Whether a machine gets a plan. Without one, the reference search chooses its transitions.
    pub fn is_affordable(model: &Model) -> bool {
        let owned = model
            .states
            .iter()
            .map(|state| model.rules[state.owned().indices()].iter().map(size).sum());
        let mut checked: Vec<usize> = owned.collect();
        let written: usize = checked.iter().sum();
        if shares_any_state(model) {
            checked[0] = 0;
        }
        let mut copies = 0_usize;
        for id in model.state_ids() {
            checked[id.index()] += checked[model.state(id).parent.index()];
            if model.state(id).is_leaf() {
                copies = copies.saturating_add(checked[id.index()]);
            }
        }
        copies <= written.saturating_mul(MOST_GROWTH).saturating_add(ALLOWANCE)
    }
}

fn size(rule: &Rule) -> usize {
    let mut checks = 1 + rule.gates.len();
    rule.condition().for_each_test(&mut |_, _| checks += 1);
    rule.own_condition().for_each_test(&mut |_, _| checks += 1);
    checks += rule.chance.map_or(0, |chance| chance.options.indices().len());
    checks * rule.on.len().max(1)
}
