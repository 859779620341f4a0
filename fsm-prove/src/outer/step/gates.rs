//! Whether a rule is enabled, and which option it draws.

use fsm_model::{Effect, Gate, Rule, RuleId, StateId};

use super::Step;

impl Step<'_> {
    /// It gives the same answer throughout a round.
    pub(super) fn is_enabled(&mut self, id: RuleId) -> bool {
        if let Some(&(_, verdict)) = self.verdicts.iter().find(|(known, _)| *known == id) {
            return verdict;
        }
        let verdict = self.passes(id, &self.program.model.rules[id].gates);
        self.verdicts.push((id, verdict));
        verdict
    }

    pub(super) fn passes(&mut self, id: RuleId, gates: &[Gate]) -> bool {
        gates.iter().all(|gate| self.passes_gate(id, gate))
    }

    fn passes_gate(&mut self, id: RuleId, gate: &Gate) -> bool {
        let (program, model) = (self.program, self.program.model);
        let (rule, active) = (&model.rules[id], &self.situation.control.active);
        match *gate {
            Gate::NotEnded => !self.has_ended(rule.owner),
            Gate::Uninterrupted => model.options(rule).iter().all(|option| {
                let exited = self.exited(option);
                !active.iter().any(|&holder| model.holds_back(holder, option, exited))
            }),
            Gate::Elsewhere => {
                model.options(rule).iter().all(|&Rule { target, effect, .. }| {
                    target == StateId::NONE
                        || !(self.is_active(target)
                            || (effect != Effect::Clear
                                && self.is_any_paused(|state| state == target)))
                })
            }
            Gate::Done(child) => {
                (child == StateId::NONE || self.is_active(child)) && self.is_done(rule.owner)
            }
            Gate::Cooled(timer, _) => !self.has_reached(timer, (Some(1), Some(1))),
            Gate::Conditions(_) => self.decide(&program.conditions[id][0]),
            Gate::Open(_) => self.decide(&program.conditions[id][1]),
            Gate::Held(slot, wait) | Gate::InState(slot, wait) => self.is_over(slot, wait),
        }
    }

    fn has_ended(&mut self, owner: StateId) -> bool {
        let (model, child) = (self.program.model, self.active_child(owner));
        (model.state(child).is_final && (model.ends_on_entry(child) || self.is_done(child)))
            || (owner == StateId::MACHINE && self.is_any_paused(|state| model.is_end(state)))
    }

    /// The rule that is taken, given the first option that is open. It is chosen before its gates
    /// are asked, so that the paths do not double with each option.
    pub(super) fn draw(&mut self, open: RuleId) -> RuleId {
        let Some(chance) = self.program.model.rules[open].chance else { return open };
        let others = open..chance.options.indices().end;
        let drawn = open + self.oracle.choose(others.len());
        let is_open = |step: &mut Self, id: RuleId| {
            let Rule { gates, chance, .. } = &step.program.model.rules[id];
            let own = chance.map_or(0, |it| usize::from(it.own_gates));
            id == open || step.passes(id, &gates[gates.len() - own..])
        };
        let is_contender = is_open(self, drawn)
            && (self.is_fresh(drawn)
                || others.into_iter().all(|id| !(self.is_fresh(id) && is_open(self, id))));
        self.require(is_contender);
        drawn
    }

    /// Whether an option is short of its `maxRepeats`.
    fn is_fresh(&mut self, id: RuleId) -> bool {
        let repeats = self.program.model.rules[id].chance.and_then(|chance| chance.repeats);
        repeats.is_none_or(|it| {
            !self.is_at_least(self.program.cells[&it.count.cell], it.most as usize)
        })
    }

    pub(super) fn is_active(&self, state: StateId) -> bool {
        state == StateId::MACHINE || self.situation.control.active.contains(&state)
    }

    /// The first, for a parallel state.
    pub(super) fn active_child(&self, parent: StateId) -> StateId {
        let mut active = self.situation.control.active.iter().copied();
        active.find(|&state| self.program.model.state(state).parent == parent).unwrap_or_default()
    }

    /// Decides whether a paused frame holds such a state.
    pub(super) fn is_any_paused(&mut self, is_wanted: impl Fn(StateId) -> bool) -> bool {
        let holds_one = |frame: &Vec<StateId>| frame.iter().any(|&state| is_wanted(state));
        let situation = &self.situation;
        let (in_some, in_all) =
            (situation.buried.iter().any(holds_one), situation.buried.iter().all(holds_one));
        situation.control.paused.iter().any(holds_one)
            || (in_some
                && self.is_at_least(self.program.buried, 1)
                && (in_all || self.oracle.flip()))
    }

    /// The state that a rule would exit or pause now, with its descendants.
    pub(super) fn exited(&self, rule: &Rule) -> StateId {
        match rule.effect {
            Effect::Stay => StateId::NONE,
            _ if rule.exited != StateId::NONE => rule.exited,
            Effect::To if self.is_active(rule.target) => rule.target,
            Effect::To => {
                let kept =
                    self.program.model.lineage(rule.target).find(|&state| self.is_active(state));
                self.active_child(kept.unwrap_or_default())
            }
            _ => self.active_child(StateId::MACHINE),
        }
    }
}
