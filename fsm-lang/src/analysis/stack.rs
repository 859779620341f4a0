//! `unbounded-stack`: pushes that can go round with no pop.

use std::collections::{HashMap, VecDeque};

use fsm_model::{Effect, Gate, RuleId, StateId};

use super::solver::OutOfSteps;
use super::{Analysis, MOST_LABELS};
use crate::{Code, Diagnostic};

/// How many leaves the search from one push may visit.
const MOST_VISITS: usize = 2000;

/// A leaf, and the transition that it takes.
type Step = (StateId, RuleId);

impl Analysis<'_> {
    pub(super) fn find_unbounded_stacks(&mut self) {
        let model = self.model;
        let mut reported = vec![false; model.rules.len()];
        let (mut takes, mut unchecked) = (HashMap::new(), Vec::new());
        for (push, rule) in model.rules.iter().enumerate() {
            let is_allowed = self.places.transitions[push].allows(Code::UnboundedStack);
            if rule.effect != Effect::Push || reported[push] || is_allowed || !self.is_live(push) {
                continue;
            }
            let cycle = match self.way_back(push, &mut takes) {
                Ok(Some(cycle)) if self.can_repeat(&cycle) => cycle,
                Ok(_) => continue,
                Err(OutOfSteps) => {
                    unchecked.push(push);
                    continue;
                }
            };
            for &(_, id) in &cycle {
                reported[id] = true;
            }
            let mut names: Vec<_> = cycle.iter().map(|&(leaf, _)| self.name(leaf)).collect();
            names.push(names[0]);
            let message =
                format!("the stack can grow until it is full: {} has no pop", names.join(" -> "));
            let help = self.help_for_stack(&cycle);
            let span = |id: RuleId| self.places.transitions[id].span;
            let warning = Diagnostic::new(Code::UnboundedStack, span(push), message, help);
            let others = cycle.iter().skip(1).take(MOST_LABELS);
            self.sink.push(
                others.fold(warning, |warning, &(_, id)| warning.also(span(id), "then this")),
            );
        }
        self.report_unchecked_transitions(&[Code::UnboundedStack], &unchecked);
    }

    fn help_for_stack(&self, cycle: &[Step]) -> String {
        let model = self.model;
        let pushed = model.rules[cycle[0].1].target;
        let mut own = self.transitions_within(pushed).chain(model.states[0].any_state.indices());
        if !own.any(|id| model.rules[id].effect == Effect::Pop && !self.dead[id]) {
            return "return with `pop = true`, or use `to` where there is nothing to return to"
                .into();
        }
        let name = self.name(pushed);
        let mut rest = cycle[1..].iter().map(|&(_, id)| (id, &model.rules[id]));
        match rest
            .find(|(_, rule)| rule.effect == Effect::Push || !model.is_within(rule.target, pushed))
        {
            None => format!(
                "`{name}` can be pushed again before it pops; make the conditions fail while it is active, with `isIn`"
            ),
            Some((_, rule)) if rule.effect == Effect::Push => format!(
                "`{name}` can be paused by another push before it pops; make one of the pushes a `to`, or narrow its conditions"
            ),
            Some((id, _)) => format!(
                "`{name}` pops, but {} leaves the paused frame behind; give that one `clear = true`",
                self.describe(id)
            ),
        }
    }

    /// The shortest cycle that starts with `push`. `takes` remembers which steps are possible.
    fn way_back(
        &mut self,
        push: RuleId,
        takes: &mut HashMap<Step, bool>,
    ) -> Result<Option<Vec<Step>>, OutOfSteps> {
        let model = self.model;
        let rule = &model.rules[push];
        let mut queue = VecDeque::from(self.entered(rule.target)?);
        let mut came_from: HashMap<_, Option<Step>> =
            queue.iter().map(|&leaf| (leaf, None)).collect();
        while let Some(leaf) = queue.pop_front() {
            if came_from.len() > MOST_VISITS {
                return Err(OutOfSteps);
            }
            for id in model.candidates(leaf) {
                self.solver.spend(2)?;
                let step = &model.rules[id];
                if !matches!(step.effect, Effect::To | Effect::Push) {
                    continue;
                }
                if id == push && self.can_take((leaf, id), takes)? {
                    let first = Some((leaf, push));
                    let mut cycle: Vec<_> =
                        std::iter::successors(first, |(earlier, _)| came_from[earlier]).collect();
                    cycle[1..].reverse();
                    return Ok(Some(cycle));
                }
                // A push that is skipped while its target is paused cannot come round that way.
                let pauses_target = step.effect == Effect::Push
                    && self.situation(leaf).is_active(rule.target) == Some(true);
                let mut new = self.entered(step.target)?;
                new.retain(|next| !came_from.contains_key(next));
                if !(new.is_empty() || rule.gates.contains(&Gate::Elsewhere) && pauses_target)
                    && self.can_take((leaf, id), takes)?
                {
                    came_from.extend(new.iter().map(|&next| (next, Some((leaf, id)))));
                    queue.extend(new);
                }
            }
        }
        Ok(None)
    }

    fn can_take(
        &mut self,
        (leaf, id): Step,
        takes: &mut HashMap<Step, bool>,
    ) -> Result<bool, OutOfSteps> {
        if let Some(&known) = takes.get(&(leaf, id)) {
            return Ok(known);
        }
        let is_allowed = [self.places.transitions[id], self.places.states[leaf.index()]]
            .iter()
            .any(|place| place.allows(Code::UnboundedStack));
        let can_take = !is_allowed && self.can_pick(id, leaf, None)?;
        takes.insert((leaf, id), can_take);
        Ok(can_take)
    }

    /// The leaves that entering `state` makes active below it.
    fn entered(&mut self, state: StateId) -> Result<Vec<StateId>, OutOfSteps> {
        let (model, mut work, mut leaves) = (self.model, VecDeque::from([state]), Vec::new());
        while let Some(state) = work.pop_front() {
            self.solver.spend(1)?;
            match model.state(state) {
                it if it.is_leaf() => leaves.push(state),
                it if it.parallel => work.extend(model.children(state)),
                it => work.push_back(it.initial),
            }
        }
        Ok(leaves)
    }

    /// Whether the states that the first time round leaves paused stop no step of the second.
    fn can_repeat(&self, cycle: &[Step]) -> bool {
        let transitions = &self.model.rules;
        let paused = || cycle.iter().filter(|&&(_, id)| transitions[id].effect == Effect::Push);
        cycle.iter().filter(|&&(_, id)| transitions[id].any_state).all(|&(leaf, id)| {
            let is_off = |below| self.obstacles.is_off(&transitions[id], &[below, leaf]);
            paused().all(|&(below, _)| is_off(below) == Some(false))
        })
    }
}
