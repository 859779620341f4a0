//! A loaded machine's reactions without `on`, in the form that an update runs.

use std::vec::Vec;

use fsm_model::plan::{Candidate, MOST_REACTIONS, MOST_SUMS, Sum};
use fsm_model::{Kind, Model, RuleId, Slot};

use super::matcher::Matcher;
use super::sums::value;
use crate::agent::{NO_FIELDS, Tick};
use crate::catalog::Catalog;
use crate::store::Store;

pub(super) struct Reactions(Vec<Reaction>);

struct Reaction {
    rule: RuleId,
    enabled: Matcher<(), 2>,
    /// See [`Model::is_quiet`].
    is_quiet: bool,
    sums: Option<Vec<(Slot, Sum)>>,
}

impl Reactions {
    pub(super) fn new(model: &Model, all: Vec<Candidate>) -> Option<Self> {
        let reaction = |Candidate { rule, enabled }| Reaction {
            rule,
            enabled: Matcher::new(model, [(enabled, ())].into()),
            is_quiet: model.is_quiet(&model.rules[rule]),
            sums: Sum::assigned(model, model.rules[rule].assignments()),
        };
        (all.len() <= MOST_REACTIONS).then(|| Self(all.into_iter().map(reaction).collect()))
    }

    /// See [`Rules::react`](crate::rules::Rules::react).
    #[inline(never)]
    pub(super) fn run(&self, tick: &mut Tick<'_, impl Store, impl Catalog>) -> Option<RuleId> {
        let dt = tick.dt();
        for Reaction { rule, enabled, is_quiet, sums } in &self.0 {
            if !enabled.any(tick.agent()) {
                continue;
            }
            if !is_quiet {
                return Some(*rule);
            }
            let Some(sums) = sums else {
                tick.agent.assign(
                    tick.agent.model().rules[*rule].assignments(),
                    NO_FIELDS,
                    tick.dt,
                );
                continue;
            };
            let mut results = [0.0; MOST_SUMS];
            for (result, (_, sum)) in results.iter_mut().zip(sums) {
                *result = value(sum, tick.agent.store, dt);
            }
            for (result, &(slot, _)) in results.iter().zip(sums) {
                tick.agent.store.write(Slot { kind: Kind::Float, ..slot }, result.to_bits().into());
            }
        }
        None
    }
}
