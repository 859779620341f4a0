//! The rounds in which a transition is checked, and whether it can win one.

use fsm_model::{Effect, Model, RuleId, StateId, Test, Wait};

use super::Analysis;
use super::solver::{Goal, OutOfSteps};
use super::writes::Written;

#[derive(Clone, Copy)]
pub(super) enum Round {
    /// For the message with this index, or an update's first.
    First(Option<usize>),
    /// For a trigger that is still unused.
    Further,
}

/// By transition: the triggers that it names, in order.
pub(super) fn named_triggers(model: &Model) -> Vec<Vec<u16>> {
    let named = |rule| {
        let mut triggers = Vec::new();
        model.for_each_trigger(rule, |trigger| triggers.push(trigger));
        triggers.sort_unstable();
        triggers.dedup();
        triggers
    };
    model.rules.iter().map(named).collect()
}

impl<'a> Analysis<'a> {
    pub(super) fn first_rounds(&self, id: RuleId) -> impl Iterator<Item = Round> + use<'a> {
        let on = &self.model.rules[id].on;
        let messages = on.iter().map(|&message| Some(message.into()));
        messages.chain(on.is_empty().then_some(None)).map(Round::First)
    }

    /// Whether another pick might leave the transition's owner active, with a trigger unused.
    pub(super) fn may_get_further_round(&mut self, id: RuleId) -> Result<bool, OutOfSteps> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        if !model.may_follow_up(rule) {
            return Ok(false);
        }
        for leaf in self.leaves(rule.owner) {
            if self.is_in_region(leaf) {
                return Ok(true);
            }
            for other in model.candidates(leaf) {
                self.solver.spend(1)?;
                let pick = &model.rules[other];
                if !pick.on.is_empty() {
                    continue;
                }
                let uses_up = model.is_within(pick.owner, rule.owner) && self.names_all(other, id);
                // A push may be refused.
                let exits = !matches!(pick.effect, Effect::Push | Effect::Stay)
                    && self.situation(leaf).leaves(pick, rule.owner);
                if !uses_up && !exits {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Whether `other` names every trigger that `id` does.
    fn names_all(&self, other: RuleId, id: RuleId) -> bool {
        self.triggers[id].iter().all(|each| self.triggers[other].binary_search(each).is_ok())
    }

    /// Whether `leaf` can pick the transition in a first round, with `also` true.
    pub(super) fn can_pick(
        &mut self,
        id: RuleId,
        leaf: StateId,
        also: Option<Goal<'a>>,
    ) -> Result<bool, OutOfSteps> {
        if self.dead[id]
            || !self.is_free_to_pick(id, leaf)?
            || self.obstacles.is_off(&self.model.rules[id], &[leaf]) != Some(false)
        {
            return Ok(false);
        }
        for round in self.first_rounds(id) {
            let rivals = self.rivals(id, leaf, round, self.earlier(id, leaf))?;
            let mut goals = self.goals_to_win(id, leaf, &rivals);
            goals.extend(also);
            if self.solver.may_hold(&goals)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether only the game decides if `leaf` picks the transition: no value that the file
    /// works out, and no ending that lies elsewhere.
    fn is_free_to_pick(&mut self, id: RuleId, leaf: StateId) -> Result<bool, OutOfSteps> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let is_done_here = rule.owner == leaf || model.state(rule.owner).duration.is_some();
        if self.writes.events > Written::Never || (rule.waits_until_done() && !is_done_here) {
            return Ok(false);
        }
        if model.expressions.is_empty() && !model.uses.open_choices {
            return Ok(true);
        }
        for other in self.earlier(id, leaf).chain([id]) {
            self.solver.spend(1)?;
            let (mut is_computed, rival) = (false, &model.rules[other]);
            for condition in [rival.condition(), rival.own_condition()] {
                condition
                    .for_each_test(&mut |test, _| is_computed |= matches!(test, Test::Computed(_)));
            }
            if is_computed
                || self.writes.gates[other] > Written::Never
                || (other != id && rival.waits_until_done())
            {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The candidates of `leaf` that come before `id`, or before its `choose`.
    pub(super) fn earlier(
        &self,
        id: RuleId,
        leaf: StateId,
    ) -> impl Iterator<Item = RuleId> + use<'a> {
        let first = self.model.rules[id].chance.map_or(id, |chance| chance.options.indices().start);
        self.model.candidates(leaf).take_while(move |&each| each != first)
    }

    /// Those of `earlier` that are sure to win over `id` whenever their formulas hold.
    pub(super) fn rivals(
        &mut self,
        id: RuleId,
        leaf: StateId,
        round: Round,
        earlier: impl Iterator<Item = RuleId>,
    ) -> Result<Vec<RuleId>, OutOfSteps> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        let mut rivals = Vec::new();
        for other in earlier {
            self.solver.spend(1)?;
            let rival = &model.rules[other];
            let takes_part = match round {
                Round::First(message) => rival.answers(message),
                Round::Further => {
                    let is_same_list = rival.owner == rule.owner && !rival.any_state;
                    is_same_list && rival.on.is_empty() && self.names_all(other, id)
                }
            };
            if takes_part
                && !rival.is_drawn_with(rule)
                && self.obstacles.is_as_free(rival, rule, leaf)
                && self.is_held_long_enough(other, id)?
            {
                rivals.push(other);
            }
        }
        Ok(rivals)
    }

    /// Whether the `heldFor` of `earlier`, if it has one, is over whenever that of `later` is.
    fn is_held_long_enough(&mut self, earlier: RuleId, later: RuleId) -> Result<bool, OutOfSteps> {
        let (first, second) = (&self.model.rules[earlier], &self.model.rules[later]);
        let is_shorter = match [first, second].map(|rule| rule.held().map(|(_, wait)| wait)) {
            [None | Some(Wait::Fixed(0)), _] => return Ok(true),
            [Some(Wait::Fixed(a)), Some(Wait::Fixed(b))] => a <= b,
            [a, b] => a == b,
        };
        // An `anyState` timer restarts when it fires while the others run on, so it may lag.
        // So may that of a `choose`, which can fire and stay.
        if !is_shorter
            || first.chance.or(second.chance).is_some()
            || first.any_state
            || second.any_state
            || first.owner != second.owner
        {
            return Ok(false);
        }
        // The timers started in the past, when the owner may have had another child active.
        let then = self.situation(first.owner);
        let [first, second] = [earlier, later].map(|id| &self.formulas.transitions[id]);
        Ok(!self.solver.may_hold(&[Goal(&second.holds, then), Goal(first.fails(), then)])?)
    }

    /// Whether the transition might be enabled in `leaf` while none of `rivals` is.
    pub(super) fn may_win(
        &mut self,
        id: RuleId,
        leaf: StateId,
        rivals: &[RuleId],
    ) -> Result<bool, OutOfSteps> {
        self.solver.may_hold(&self.goals_to_win(id, leaf, rivals))
    }

    fn goals_to_win(&self, id: RuleId, leaf: StateId, rivals: &[RuleId]) -> Vec<Goal<'a>> {
        let (formulas, situation) = (&self.formulas.transitions, self.situation(leaf));
        let own = [&formulas[id].holds, &formulas[id].ready, &formulas[id].implies];
        let others = rivals.iter().map(|&rival| &formulas[rival].is_not_enabled);
        own.into_iter().chain(others).map(|formula| Goal(formula, situation)).collect()
    }
}
