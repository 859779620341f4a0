//! A loaded machine's plan, in the form that an update runs.

use core::hint::select_unpredictable;
use std::collections::BTreeMap;
use std::vec::Vec;

use fsm_model::plan::{Candidate, Checklist, Plan};
use fsm_model::{Model, Slot, StateId};

use super::matcher::Matcher;
use super::reactions::Reactions;
use crate::agent::{Tick, View};
use crate::catalog::Catalog;
use crate::rules::Choice;
use crate::store::{Read, Store};

/// With more rules than this over all variants, they share one interpreter that looks settings up.
const MOST_COPIED_RULES: usize = 100_000;

/// An interpreter for each variant, with its settings as constants.
pub(super) struct Interpreters {
    /// For the agents of no variant, or for all.
    first: Interpreter,
    others: Vec<Interpreter>,
}

impl Interpreters {
    /// None for a machine with no plan.
    pub(super) fn new(model: &Model) -> Option<Self> {
        let plan = Plan::of(model)?;
        let size: usize = plan.leaves.iter().map(|(_, list)| 1 + list.polled.len()).sum();
        let differ = model.settings.iter().any(|setting| setting.bits.len() > 1);
        if !differ || size * model.variants.len() > MOST_COPIED_RULES {
            return Some(Self { first: Interpreter::new(model, plan), others: Vec::new() });
        }
        let of = |variant| Interpreter::new(model, plan.given(model, variant));
        Some(Self { first: of(0), others: (1..=model.variants.len()).map(of).collect() })
    }

    #[inline(always)]
    pub(super) fn of(&self, view: View<'_, impl Read, impl Catalog>) -> &Interpreter {
        if self.others.is_empty() {
            return &self.first;
        }
        // Variants are mixed, so a branch here would be mispredicted.
        let variant = view.variant();
        select_unpredictable(variant == 0, &self.first, &self.others[variant.saturating_sub(1)])
    }
}

pub(super) struct Interpreter {
    common: List,
    /// By state. Those of parents are empty.
    leaves: Vec<List>,
    holds_by_leaf: bool,
    /// None if there are too many to gain.
    pub(super) reactions: Option<Reactions>,
}

struct List {
    polled: Matcher<Choice, 4>,
    holds: Vec<(Slot, Matcher<(), 2>)>,
    answers: BTreeMap<u16, Vec<Candidate>>,
}

impl List {
    fn new(model: &Model, Checklist { holds, polled, answers }: Checklist) -> Self {
        let polled = polled.into_iter().map(|each| (each.enabled, Choice::of(model, each.rule)));
        let holds = holds
            .into_iter()
            .map(|(timer, runs)| (timer, Matcher::new(model, [(runs, ())].into())));
        Self { polled: Matcher::new(model, polled.collect()), holds: holds.collect(), answers }
    }

    #[inline(always)]
    fn hold(&self, timers: &mut Tick<'_, impl Store, impl Catalog>) {
        for (timer, runs) in &self.holds {
            let is_running = runs.any(timers.agent.view());
            timers.run_if(*timer, is_running);
        }
    }

    #[inline(never)]
    fn poll_apart(&self, view: View<'_, impl Read, impl Catalog>) -> Option<Choice> {
        self.polled.first(view)
    }
}

impl Interpreter {
    fn new(model: &Model, plan: Plan) -> Self {
        let mut leaves: Vec<_> =
            model.states.iter().map(|_| List::new(model, Checklist::default())).collect();
        for (state, list) in plan.leaves {
            leaves[state.index()] = List::new(model, list);
        }
        let used = leaves.iter_mut().zip(model.states.iter()).filter(|(_, state)| state.is_leaf());
        Matcher::align(&mut used.map(|(list, _)| &mut list.polled).collect::<Vec<_>>());
        let holds_by_leaf = leaves.iter().any(|list| !list.holds.is_empty());
        Self {
            common: List::new(model, plan.common),
            leaves,
            holds_by_leaf,
            reactions: Reactions::new(model, plan.reactions),
        }
    }

    #[inline(always)]
    pub(super) fn hold(&self, timers: &mut Tick<'_, impl Store, impl Catalog>) {
        self.common.hold(timers);
        if self.holds_by_leaf {
            timers.each_lane(|timers, leaf| self.leaves[leaf.index()].hold(timers));
        }
    }

    #[inline(always)]
    pub(super) fn poll(
        &self,
        leaf: StateId,
        view: View<'_, impl Read, impl Catalog>,
    ) -> Option<Choice> {
        if !self.common.polled.is_empty()
            && let Some(choice) = self.common.poll_apart(view)
        {
            return Some(choice);
        }
        self.leaves[leaf.index()].polled.first(view)
    }

    /// What `leaf` checks for the message with this index.
    pub(super) fn answers(
        &self,
        leaf: StateId,
        message: usize,
    ) -> impl Iterator<Item = &Candidate> {
        let lists = [&self.common, &self.leaves[leaf.index()]];
        lists.into_iter().filter_map(move |list| list.answers.get(&(message as u16))).flatten()
    }
}
