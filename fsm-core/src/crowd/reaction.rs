//! A reaction without `on`, for a block of agents at once.

use std::vec::Vec;

use arrayvec::ArrayVec;
use fsm_model::plan::{Check, MOST_SUMS, Sum};
use fsm_model::{Input, Model, RuleId, Slot, Test, Wait, seconds};

use super::bits::{BLOCK, Bits};
use super::columns::{Column, Columns, Holder};
use super::row::Row;
use super::scan::{FEW, Scan};
use crate::agent::{Edit, NO_FIELDS};
use crate::catalog::Catalog;

#[derive(Clone)]
pub(super) struct Reaction {
    pub(super) rule: RuleId,
    /// See [`Model::is_quiet`].
    pub(super) is_quiet: bool,
    sums: Option<Vec<(Slot, Sum)>>,
    /// The kernel's checks whose outcomes it may change.
    pub(super) outdated: Vec<usize>,
}

impl Reaction {
    pub(super) fn of(model: &Model, id: RuleId, checks: &[Check]) -> Self {
        let (rule, all) = (&model.rules[id], model.rules[id].assignments());
        let is_outdated = |check: &Check| match *check {
            Check::Test(Test::IsIn(_))
            | Check::IsPaused(_)
            | Check::IsDone(_)
            | Check::Lasted(..)
            | Check::Reached(_, Wait::Fixed(_)) => false,
            Check::Test(test) => {
                let mut reads = false;
                model.test_inputs(rule, test, &mut |input| {
                    reads |= all.iter().any(|each| input == Input::Parameter(each.parameter));
                });
                reads
            }
            Check::Reached(..) | Check::Passes(..) => true,
        };
        Self {
            rule: id,
            is_quiet: model.is_quiet(rule),
            sums: Sum::assigned(model, all),
            outdated: (0..checks.len()).filter(|&index| is_outdated(&checks[index])).collect(),
        }
    }

    /// Does its `set` for `agents`.
    #[inline(never)]
    pub(super) fn assign<H: Holder, T>(
        &self,
        columns: &mut Columns<H, T>,
        catalog: &impl Catalog,
        block: usize,
        agents: Bits,
        dt: u64,
    ) {
        let Some(sums) = self.sums.as_ref().filter(|_| agents.count() >= FEW) else {
            let all = catalog.model().rules[self.rule].assignments();
            return agents.for_each(|agent| {
                let store = &mut Row { columns: &mut *columns, index: BLOCK * block + agent };
                Edit { store, catalog }.assign(all, NO_FIELDS, dt);
            });
        };
        let mut results = ArrayVec::<_, MOST_SUMS>::new();
        for (count, (_, sum)) in sums.iter().enumerate() {
            results.push([0.0; BLOCK]);
            Scan { columns, block }.floats(sum, seconds(dt), &mut results[count]);
        }
        for ((slot, _), values) in sums.iter().zip(&results) {
            let Column::Float(array) = &mut columns.slots[slot.cell as usize] else {
                unreachable!("sums go to floats")
            };
            let array = &mut array[BLOCK * block..];
            agents.for_each(|agent| array[agent] = values[agent]);
        }
    }
}
