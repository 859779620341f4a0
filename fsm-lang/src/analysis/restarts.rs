//! `restarts`: a state looks like an ending, but the `anyState` transition behind it fires again.

use std::collections::HashSet;

use fsm_model::{Effect, RuleId, StateId};

use super::Analysis;
use super::formula::{Range, Variable};
use super::obstacles::is_instant;
use super::solver::OutOfSteps;
use crate::{Code, Diagnostic};

impl Analysis<'_> {
    pub(super) fn find_restarts(&mut self) {
        let mut unchecked = Vec::new();
        for (id, rule) in self.model.rules.iter().enumerate() {
            let may_restart = rule.any_state
                && matches!(rule.effect, Effect::To | Effect::Clear)
                && is_instant(rule)
                && self.is_live(id)
                && !self.places.transitions[id].allows(Code::Restarts);
            if may_restart && self.follow_target(id).is_err() {
                unchecked.push(id);
            }
        }
        self.report_unchecked_transitions(&[Code::Restarts], &unchecked);
    }

    /// Follows `transitions` from the target of `again`, as long as that cannot fire.
    fn follow_target(&mut self, again: RuleId) -> Result<(), OutOfSteps> {
        let (model, rule) = (self.model, &self.model.rules[again]);
        let is_off = |analysis: &Self, leaf| analysis.obstacles.is_off(rule, &[leaf]) == Some(true);
        let first = model.initial_leaf(rule.target);
        let (mut work, mut seen) = (vec![first], HashSet::from([first]));
        while let Some(leaf) = work.pop() {
            if !model.is_within(leaf, rule.owner) || !is_off(self, leaf) {
                continue;
            }
            for id in model.lineage(leaf).flat_map(|each| model.state(each).transitions.indices()) {
                self.solver.spend(1)?;
                let step = &model.rules[id];
                let next = model.initial_leaf(step.target);
                let is_plain = step.effect == Effect::To && step.history.is_none();
                if !is_plain || seen.contains(&next) || !model.is_within(next, rule.owner) {
                    continue;
                }
                let goes_on = is_off(self, next);
                let is_reported = self.flickers[again] && self.flickers[id];
                let still_holds = self.holds(again, next);
                if !(goes_on || !is_reported && self.looks_like_an_ending(next, rule.owner)?)
                    || !self.can_pick(id, leaf, Some(still_holds))?
                {
                    continue;
                }
                seen.insert(next);
                if goes_on {
                    work.push(next);
                } else if let Some(ranges) = self.fires_at_once(again, next)? {
                    self.report_restart(again, id, next, &ranges);
                }
            }
        }
        Ok(())
    }

    /// Whether no `transitions` below `owner` lead out of `leaf`. The initial state is where
    /// a machine rests, so `anyState` is meant to leave it.
    fn looks_like_an_ending(&mut self, leaf: StateId, owner: StateId) -> Result<bool, OutOfSteps> {
        let model = self.model;
        let is_rest = model.lineage(leaf).take_while(|&each| each != owner).all(|each| {
            let parent = model.state(model.state(each).parent);
            parent.parallel || parent.initial == each
        });
        if is_rest || self.places.states[leaf.index()].allows(Code::Restarts) {
            return Ok(false);
        }
        for state in model.lineage(leaf).take_while(|&each| each != owner) {
            for id in model.state(state).owned().indices() {
                self.solver.spend(1)?;
                if model.rules[id].effect != Effect::Stay {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    /// Values for which the first update in `leaf` is sure to take the transition.
    fn fires_at_once(
        &mut self,
        id: RuleId,
        leaf: StateId,
    ) -> Result<Option<Vec<(Variable, Range)>>, OutOfSteps> {
        if !self.moves_leaf(&self.model.rules[id], &[leaf]) {
            return Ok(None);
        }
        let mut goals = Vec::new();
        self.require(id, &[leaf], &mut goals)?;
        self.solver.spend(self.model.parameters.len() / 8)?;
        self.while_still(|analysis| analysis.solver.sure_values(&goals))
    }

    fn report_restart(
        &mut self,
        again: RuleId,
        step: RuleId,
        leaf: StateId,
        ranges: &[(Variable, Range)],
    ) {
        let (name, places) = (self.name(leaf), self.places);
        let (circumstances, witness) = self.witness(leaf, &[again], ranges);
        let message = format!(
            "`{name}` is left at once: {}, which led there, fires again {circumstances}",
            self.describe(again)
        );
        let parent = self.model.state(leaf).parent;
        let help = if parent == self.model.rules[again].owner && !self.model.state(parent).parallel
        {
            format!("if `{name}` is the end, give it `final = true`")
        } else {
            format!(
                "if `{name}` is the end, move it to the top level and give it `final = true`; \
                 or make the conditions fail while it is active, with `isIn`"
            )
        };
        let mut warning =
            Diagnostic::new(Code::Restarts, places.states[leaf.index()].span, message, help)
                .also(places.transitions[again].span, "this fires again")
                .also(places.transitions[step].span, format!("this leads to `{name}`"));
        warning.witness = Some(witness.into());
        self.sink.push(warning);
    }
}
