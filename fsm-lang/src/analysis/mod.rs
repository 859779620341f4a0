//! Finds logic bugs in a valid machine.
//!
//! A warning must be true, so whatever cannot be decided gives none. Each search has a budget, and
//! reports as `unchecked` what that did not cover. Budgets count steps and not time, so every
//! loader gives the same warnings.

mod dead;
mod findings;
mod flicker;
mod formula;
mod frame_rate;
mod held;
mod obstacles;
mod periods;
mod places;
mod reach;
mod regions;
mod restarts;
mod rounds;
mod situation;
mod slow;
mod solver;
mod stack;
mod still;
mod unchecked;
mod unused;
mod witness;
mod writes;

use std::borrow::Cow;
use std::ops::Range;

use findings::Findings;
use formula::Formulas;
use fsm_model::{Model, Rule, RuleId, StateId, Test};
use obstacles::Obstacles;
use places::Places;
#[cfg(feature = "editor")]
pub use places::Spans;
use regions::Regions;
use situation::Situation;
use solver::{Goal, Solver};
pub use witness::Witness;
use writes::Writes;

use crate::diagnostic::Sink;
use crate::document::Document;
use crate::promise::Promise;

/// The most places that one warning points at.
const MOST_LABELS: usize = 12;
/// The most states and rules that are analysed, over all variants.
const MOST_ANALYSED: usize = 100_000;

struct Analysis<'a> {
    model: &'a Model,
    places: &'a Places,
    formulas: &'a Formulas,
    obstacles: Obstacles<'a>,
    regions: Regions<'a>,
    /// By transition: the triggers that it names.
    triggers: Vec<Vec<u16>>,
    writes: Writes,
    solver: Solver,
    sink: &'a mut Sink,
    /// By transition: whether it is proved never to fire.
    dead: Vec<bool>,
    /// By state: whether something may lead to it.
    reached: Vec<bool>,
    /// By transition: whether it is part of a flicker that is reported.
    flickers: Vec<bool>,
}

pub(crate) fn analyse(model: &Model, promises: &[Promise], document: &Document, sink: &mut Sink) {
    let (places, mut findings) = (Places::of(document), Findings::default());
    let (kinds, unchecked) = kinds(model);
    // By rule: whether it fires in no variant. An agent may change variant on its way to a state.
    let mut dead = vec![unchecked.is_empty(); model.rules.len()];
    let mut general = Sink::keeping_all();
    for (count, (given, variants)) in kinds.iter().enumerate() {
        let (formulas, mut particular) = (Formulas::of(given), Sink::keeping_all());
        let mut analysis = Analysis::new(given, &places, &formulas, &mut particular);
        analysis.search_variant();
        dead.iter_mut().zip(&analysis.dead).for_each(|(all, &this)| *all &= this);
        if count + 1 == kinds.len() {
            analysis =
                Analysis { model, sink: &mut general, dead: std::mem::take(&mut dead), ..analysis };
            analysis.report_missing_plan();
            analysis.report_unchecked_variants(&unchecked);
            analysis.find_unreachable_states();
            analysis.find_unused_names(promises);
        }
        findings.add(particular, variants);
    }
    findings.add(general, &(0..=model.variants.len()).collect::<Vec<_>>());
    findings.report(model, &places, sink);
}

/// The machine as some variants run it, with their numbers.
type Kind<'a> = (Cow<'a, Model>, Vec<usize>);

/// Each kind, and the variants that there is no budget for.
fn kinds(model: &Model) -> (Vec<Kind<'_>>, Vec<usize>) {
    let most = MOST_ANALYSED / (model.states.len() + model.rules.len());
    let mut kinds = Vec::<Kind<'_>>::new();
    let mut variants = 0..=model.variants.len();
    for variant in variants.by_ref().take(most.max(1)) {
        let given = model.given(variant);
        match kinds
            .iter_mut()
            .find(|(known, _)| known.rules == given.rules && known.states == given.states)
        {
            Some((_, alike)) => alike.push(variant),
            None => kinds.push((given, vec![variant])),
        }
    }
    (kinds, variants.collect())
}

/// The steps of one search: enough for a small, tangled machine, more in proportion to the size,
/// and, up to a point, some for each meeting of an `anyState` transition with the rest.
fn budget(model: &Model) -> usize {
    let size = model.states.len() + model.rules.len();
    let any_state = model.rules.iter().filter(|rule| rule.any_state).count();
    1_000_000 + 100 * size + 20 * size.saturating_mul(any_state).min(1_000_000)
}

fn reads_states(rule: &Rule) -> bool {
    let mut reads = false;
    for condition in [rule.condition(), rule.own_condition()] {
        condition.for_each_test(&mut |test, _| reads |= !matches!(test, Test::Compare(_)));
    }
    reads
}

impl<'a> Analysis<'a> {
    fn new(
        model: &'a Model,
        places: &'a Places,
        formulas: &'a Formulas,
        sink: &'a mut Sink,
    ) -> Self {
        Self {
            model,
            places,
            formulas,
            obstacles: Obstacles::of(model),
            regions: Regions::of(model),
            triggers: rounds::named_triggers(model),
            writes: Writes::of(model),
            solver: Solver::new(formulas.variables()),
            sink,
            dead: vec![false; model.rules.len()],
            reached: vec![false; model.states.len()],
            flickers: vec![false; model.rules.len()],
        }
    }

    /// The searches that depend on the settings.
    fn search_variant(&mut self) {
        let searches = [
            Self::find_never_true,
            Self::find_shadowed,
            Self::mark_reached,
            Self::find_flicker,
            Self::find_restarts,
            Self::find_endless_holds,
            Self::find_unbounded_stacks,
            Self::find_frame_rates,
            Self::find_short_periods,
        ];
        let budget = budget(self.model);
        for search in searches {
            self.solver.grant(budget);
            search(self);
        }
    }

    fn situation(&self, state: StateId) -> Situation<'a> {
        Situation { model: self.model, state }
    }

    /// That the conditions of a transition hold while `active` is active.
    fn holds(&self, id: RuleId, active: StateId) -> Goal<'a> {
        Goal(&self.formulas.transitions[id].holds, self.situation(active))
    }

    /// Whether nothing found so far says that the transition cannot fire.
    fn is_live(&self, id: RuleId) -> bool {
        !self.dead[id] && self.reached[self.model.rules[id].owner.index()]
    }

    fn is_in_region(&self, state: StateId) -> bool {
        self.regions.around(state).next().is_some()
    }

    /// The transitions of `state` and of its descendants.
    fn transitions_within(&self, state: StateId) -> Range<RuleId> {
        let (first, last) = (self.model.state(state), self.model.state(state).last);
        first.owned().indices().start..self.model.state(last).owned().indices().end
    }

    fn name(&self, state: StateId) -> &'a str {
        &self.model.state(state).name
    }

    /// The leaves at or below `state`.
    fn leaves(&self, state: StateId) -> impl Iterator<Item = StateId> + use<'a> {
        let model = self.model;
        (state.0..=model.state(state).last.0).map(StateId).filter(|&id| model.state(id).is_leaf())
    }

    /// How a message refers to a transition.
    fn describe(&self, transition: RuleId) -> String {
        let rule = &self.model.rules[transition];
        let kind = match rule {
            Rule { is_reaction: true, .. } => return "this reaction".into(),
            Rule { chance: Some(_), .. } => "option",
            Rule { any_state: true, .. } => "`anyState` transition",
            _ => "transition",
        };
        match (rule.any_state, rule.target) {
            (true, StateId::NONE) => format!("this {kind}"),
            (true, target) => format!("the {kind} to `{}`", self.name(target)),
            (false, StateId::NONE) => format!("this {kind} of `{}`", self.name(rule.owner)),
            (false, target) => {
                format!("the {kind} from `{}` to `{}`", self.name(rule.owner), self.name(target))
            }
        }
    }
}

/// `a`, `a and b`, `a, b and c`.
fn list(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, others)) if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
