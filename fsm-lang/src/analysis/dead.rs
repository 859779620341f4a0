//! Transitions that cannot fire: `never-true`, `shadowed`, and `held` in every state.

use std::collections::BTreeSet;

use fsm_model::{RuleId, StateId};

use super::obstacles::Hold;
use super::rounds::Round;
use super::solver::OutOfSteps;
use super::{Analysis, MOST_LABELS, reads_states};
use crate::{Code, Diagnostic};

/// What keeps a transition from firing.
#[derive(Default)]
struct Culprits {
    rivals: BTreeSet<RuleId>,
    holders: BTreeSet<StateId>,
    /// A state that defers its message.
    deferrer: Option<StateId>,
}

impl Analysis<'_> {
    pub(super) fn find_never_true(&mut self) {
        let mut unchecked = Vec::new();
        for id in 0..self.model.rules.len() {
            match self.may_be_true(id) {
                Ok(true) => {}
                Ok(false) => {
                    self.dead[id] = true;
                    let message = format!("the conditions of {} are never true", self.describe(id));
                    let help = "no values satisfy them all; look for an `and` that should be `or`, or a comparison the wrong way round";
                    let weight =
                        self.model.rules[id].chance.map(|it| self.model.expression(it.weight));
                    let is_nothing = |tree| {
                        let mut weights =
                            (0..=self.model.variants.len()).map(|it| self.model.settled(tree, it));
                        weights.all(|weight| weight.is_some_and(|it| it.float() <= 0.0))
                    };
                    let (message, help) = match weight {
                        Some(weight) if is_nothing(weight) => (
                            "this option is never drawn: it has no weight".into(),
                            "give it one above 0",
                        ),
                        _ => (message, help),
                    };
                    let span = self.places.transitions[id].span;
                    self.warn(id, Diagnostic::new(Code::NeverTrue, span, message, help));
                }
                Err(OutOfSteps) => unchecked.push(id),
            }
        }
        self.report_unchecked_transitions(&[Code::NeverTrue], &unchecked);
    }

    pub(super) fn find_shadowed(&mut self) {
        let mut unchecked = Vec::new();
        for id in 0..self.model.rules.len() {
            if self.dead[id] {
                continue;
            }
            let mut culprits = Culprits::default();
            match self.may_fire(id, &mut culprits) {
                Ok(true) => {}
                Ok(false) => {
                    self.dead[id] = true;
                    self.report_dead(id, &culprits);
                }
                Err(OutOfSteps) => unchecked.push(id),
            }
        }
        let codes = [Code::Shadowed, Code::Held, Code::Unreachable];
        self.report_unchecked_transitions(&codes, &unchecked);
    }

    fn warn(&mut self, id: RuleId, warning: Diagnostic) {
        if !self.places.transitions[id].allows(warning.code) {
            self.sink.push(warning);
        }
    }

    fn may_be_true(&mut self, id: RuleId) -> Result<bool, OutOfSteps> {
        let rule = &self.model.rules[id];
        for leaf in self.leaves(rule.owner).take(if reads_states(rule) { usize::MAX } else { 1 }) {
            if self.solver.may_hold(&[self.holds(id, leaf)])? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn may_fire(&mut self, id: RuleId, culprits: &mut Culprits) -> Result<bool, OutOfSteps> {
        for round in self.first_rounds(id) {
            if self.may_fire_in(id, round, culprits)? {
                return Ok(true);
            }
        }
        Ok(self.may_get_further_round(id)? && self.may_fire_in(id, Round::Further, culprits)?)
    }

    fn may_fire_in(
        &mut self,
        id: RuleId,
        round: Round,
        culprits: &mut Culprits,
    ) -> Result<bool, OutOfSteps> {
        let (model, rule) = (self.model, &self.model.rules[id]);
        for leaf in self.leaves(rule.owner) {
            self.solver.spend(1)?;
            if self.obstacles.is_ended_by(rule, leaf) == Some(true) {
                continue;
            }
            if let Round::First(Some(message)) = round
                && let Some(state) = self.deferrer(leaf, message as u16)
            {
                culprits.deferrer = Some(state);
                continue;
            }
            if rule.is_reaction {
                return Ok(true);
            }
            if let Hold::By(holder) = self.obstacles.hold(rule, leaf) {
                if culprits.holders.len() < MOST_LABELS && self.may_win(id, leaf, &[])? {
                    culprits.holders.insert(holder);
                }
                continue;
            }
            // What wins in one leaf mostly does in the next, which saves going through a long list.
            let known = culprits.rivals.iter().copied();
            let known = known.filter(|&each| model.is_within(leaf, model.rules[each].owner));
            let known = self.rivals(id, leaf, round, known)?;
            if !known.is_empty() && !self.may_win(id, leaf, &known)? {
                continue;
            }
            let rivals = self.rivals(id, leaf, round, self.earlier(id, leaf))?;
            if self.may_win(id, leaf, &rivals)? {
                return Ok(true);
            }
            if culprits.rivals.len() < MOST_LABELS {
                let needed = self.needed_rivals(id, leaf, rivals);
                culprits.rivals.extend(needed.into_iter().take(MOST_LABELS));
            }
        }
        Ok(false)
    }

    fn deferrer(&self, leaf: StateId, message: u16) -> Option<StateId> {
        self.model.lineage(leaf).find(|&state| self.model.state(state).defer.contains(&message))
    }

    /// The rivals that it takes to shadow a transition, found by leaving out ever shorter runs.
    fn needed_rivals(&mut self, id: RuleId, leaf: StateId, mut rivals: Vec<RuleId>) -> Vec<RuleId> {
        let mut run = rivals.len().next_power_of_two();
        while run > 0 {
            for start in (0..rivals.len()).step_by(run).rev() {
                let rest = [&rivals[..start], &rivals[rivals.len().min(start + run)..]].concat();
                match self.may_win(id, leaf, &rest) {
                    Ok(true) => {}
                    Ok(false) => rivals = rest,
                    // The verdict stands; it only points at more than it needs to.
                    Err(OutOfSteps) => return rivals,
                }
            }
            run /= 2;
        }
        rivals
    }

    fn report_dead(&mut self, id: RuleId, Culprits { rivals, holders, deferrer }: &Culprits) {
        if let Some(state) = deferrer.filter(|_| rivals.is_empty() && holders.is_empty()) {
            let message =
                format!("{} never fires: its message is always deferred", self.describe(id));
            let help =
                "take the message out of `defer`, or answer it in a state that does not defer it";
            let warning =
                Diagnostic::new(Code::Shadowed, self.places.transitions[id].span, message, help);
            return self
                .warn(id, warning.also(self.places.states[state.index()].span, "this defers it"));
        }
        let (who, label) = match rivals.len() {
            // It is only ever skipped or switched off, and `unreachable` tells what that cuts off.
            0 if holders.is_empty() => return,
            0 => ("`interruptible = false` always holds it back", ""),
            1 => (
                "an earlier transition always wins",
                "this is checked first, and holds whenever it does",
            ),
            _ => ("earlier transitions together always win", "this is checked first"),
        };
        let (code, help) = if rivals.is_empty() {
            let help = "give it `force = true`, or move it into the state that holds it back";
            (Code::Held, help)
        } else {
            let help = "put the more particular transition first, or narrow the conditions of the earlier one";
            (Code::Shadowed, help)
        };
        let has_both = !rivals.is_empty() && !holders.is_empty();
        let unless = if has_both { " where it is not held back" } else { "" };
        let message = format!("{} never fires: {who}{unless}", self.describe(id));
        let mut warning = Diagnostic::new(code, self.places.transitions[id].span, message, help);
        for &rival in rivals.iter().take(MOST_LABELS) {
            warning = warning.also(self.places.transitions[rival].span, label);
        }
        for holder in holders {
            let place = self.places.states[holder.index()];
            if place.allows(code) && code == Code::Held {
                return;
            }
            warning = warning.also(place.span, "this is not interruptible");
        }
        self.warn(id, warning);
    }
}
