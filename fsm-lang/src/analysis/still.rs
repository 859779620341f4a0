//! What is sure to happen in an update while the game leaves the parameters alone.

use fsm_model::{Duration, Effect, Gate, Rule, RuleId, StateId, Type, Value, Wait, wait_end};

use super::Analysis;
use super::formula::point;
use super::solver::{Goal, OutOfSteps};
use super::writes::Written;

/// A wait this long outlasts an update, so it never ends in a state that is left on the next one.
const LONGER_THAN_AN_UPDATE: u64 = 99_000_000;

impl<'a> Analysis<'a> {
    /// Runs `search` with every float finite and no trigger set, so that no further round follows.
    pub(super) fn while_still<T>(&mut self, search: impl FnOnce(&mut Self) -> T) -> T {
        let still = |value_type| match value_type {
            Type::Trigger => Some((0, 0)),
            Type::Float => Some((point(Value::Float(f32::MIN)), point(Value::Float(f32::MAX)))),
            _ => None,
        };
        let confined = self.model.parameters.iter().enumerate();
        let confined =
            confined.filter_map(|(index, parameter)| Some((index, still(parameter.value_type)?)));
        let saved: Vec<_> =
            confined.map(|(index, range)| (index, self.solver.confine(index, range))).collect();
        let found = search(self);
        for (index, range) in saved {
            self.solver.confine(index, range);
        }
        found
    }

    /// Whether an instant transition, once picked, is sure to move the last leaf of `stack`.
    pub(super) fn moves_leaf(&self, rule: &Rule, stack: &[StateId]) -> bool {
        let leaf = stack[stack.len() - 1];
        self.obstacles.is_off(rule, stack) == Some(false) && self.situation(leaf).leaves(rule, leaf)
    }

    /// Adds what makes `id` the transition that a leaf just entered picks, and that is taken.
    pub(super) fn require(
        &mut self,
        id: RuleId,
        stack: &[StateId],
        goals: &mut Vec<Goal<'a>>,
    ) -> Result<(), OutOfSteps> {
        let (model, formulas, leaf) =
            (self.model, &self.formulas.transitions, stack[stack.len() - 1]);
        let situation = self.situation(leaf);
        goals.push(Goal(&formulas[id].holds, situation));
        if self.writes.events.max(self.writes.gates[id]) == Written::Unasked {
            goals.push(Goal(&self.formulas.never, situation));
        }
        // A paused state keeps its time, so its waits do end.
        let is_fresh = model.rules[id].effect != Effect::Push;
        let earlier = self
            .earlier(id, leaf)
            .map(|each| (each, is_fresh && self.waits_too_long(&model.rules[each], leaf)));
        let elsewhere = self.regions.rivals(id, leaf).into_iter().map(|each| (each, false));
        let rivals: Vec<_> = earlier.chain(elsewhere).collect();
        self.solver.spend(rivals.len() + model.layout.width() / 8)?;
        for (rival, is_waiting) in rivals {
            let rule = &model.rules[rival];
            let is_ours = model.is_within(leaf, rule.owner);
            if rule.on.is_empty()
                && !is_waiting
                && !(is_ours && self.obstacles.is_off(rule, stack) == Some(true))
            {
                let is_steady = self.writes.gates[rival] < Written::Unasked;
                let fails = if is_steady { formulas[rival].fails() } else { &self.formulas.never };
                goals.push(Goal(fails, situation));
            }
        }
        Ok(())
    }

    fn waits_too_long(&self, rule: &Rule, leaf: StateId) -> bool {
        let own_clock = self.model.layout.clocks.at(self.model.state(leaf).clock.into());
        rule.gates.iter().any(|gate| match *gate {
            Gate::InState(clock, Wait::Fixed(end)) => {
                clock == own_clock && end >= LONGER_THAN_AN_UPDATE
            }
            Gate::Held(_, Wait::Fixed(end)) => rule.owner == leaf && end >= LONGER_THAN_AN_UPDATE,
            Gate::Done(_) => {
                rule.owner == leaf
                    && match self.model.state(leaf).duration {
                        Some(Duration::Fixed(seconds)) => {
                            wait_end(seconds) >= Some(2 * LONGER_THAN_AN_UPDATE)
                        }
                        _ => false,
                    }
            }
            _ => false,
        })
    }
}
