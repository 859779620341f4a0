//! `held`: states that are not interruptible and cannot be left, and what they hold back for ever.

use fsm_model::{Effect, Rule, RuleId, StateId};

use super::situation::Exit;
use super::solver::OutOfSteps;
use super::{Analysis, MOST_LABELS, reads_states};
use crate::{Code, Diagnostic};

/// A holder in a region, and the transitions that might lead out of it.
type Waiting = (StateId, Vec<RuleId>);

struct Search {
    /// The transitions that get past holders, and after which the machine goes on.
    forced: Vec<RuleId>,
    /// By state: whether a way into it asks what else is active, and so may avoid a meeting.
    is_guarded: Vec<bool>,
    waiting: Vec<Waiting>,
    /// By transition.
    reported: Vec<bool>,
}

impl Analysis<'_> {
    pub(super) fn find_endless_holds(&mut self) {
        let model = self.model;
        let is_holder = |id: &StateId| {
            !model.state(*id).interruptible
                && self.reached[id.index()]
                && !self.places.states[id.index()].allows(Code::Held)
        };
        let mut holders: Vec<_> = model.state_ids().filter(is_holder).collect();
        if holders.is_empty() {
            return;
        }
        let mut search = self.prepare_holds();
        holders.retain(|&holder| self.check_holder(holder, &mut search).is_err());
        self.report_unchecked_states(&[Code::Held], &holders);
    }

    fn prepare_holds(&self) -> Search {
        let model = self.model;
        let moves: Vec<_> = (0..model.rules.len()).filter(|&id| self.is_move(id)).collect();
        let mut has_move = vec![false; model.states.len()];
        let mut is_guarded = vec![false; model.states.len()];
        for rule in moves.iter().map(|&id| &model.rules[id]) {
            model.lineage(rule.owner).for_each(|each| has_move[each.index()] = true);
            if reads_states(rule) {
                model.lineage(rule.target).for_each(|each| is_guarded[each.index()] = true);
            }
        }
        let is_forced = |&id: &RuleId| {
            let rule = &model.rules[id];
            let end = model.find_end_around(rule.target);
            let is_last = end.is_some_and(|end| !has_move[end.index()]);
            model.passes_holders(rule) && !is_last
        };
        let forced = moves.into_iter().filter(is_forced).collect();
        let reported = vec![false; model.rules.len()];
        Search { forced, is_guarded, waiting: Vec::new(), reported }
    }

    fn is_move(&self, id: RuleId) -> bool {
        self.is_live(id) && self.model.rules[id].effect != Effect::Stay
    }

    fn check_holder(&mut self, holder: StateId, search: &mut Search) -> Result<(), OutOfSteps> {
        let Some(ways) = self.ways_out(holder, &search.forced)? else { return Ok(()) };
        if ways.is_empty() {
            return self.report_held(&[holder], search);
        }
        if search.is_guarded[holder.index()] {
            return Ok(());
        }
        for index in 0..search.waiting.len() {
            self.solver.spend(1)?;
            let (other, theirs) = &search.waiting[index];
            let is_elsewhere = !self.model.is_within(holder, *other)
                && self.situation(holder).is_active(*other) != Some(false);
            if is_elsewhere
                && self.blocks(*other, holder, &ways)?
                && self.blocks(holder, *other, theirs)?
            {
                self.report_held(&[*other, holder], search)?;
            }
        }
        search.waiting.push((holder, ways));
        Ok(())
    }

    /// What might exit or pause `holder`; `None` if no other region could prevent one of those.
    fn ways_out(
        &mut self,
        holder: StateId,
        forced: &[RuleId],
    ) -> Result<Option<Vec<RuleId>>, OutOfSteps> {
        let (model, mut ways) = (self.model, Vec::new());
        for id in self.transitions_within(holder).chain(forced.iter().copied()) {
            self.solver.spend(1)?;
            let rule = &model.rules[id];
            let spares_it = rule.effect == Effect::To
                && if rule.any_state {
                    model.is_below(rule.target, holder)
                } else {
                    !model.is_within(holder, rule.exited)
                };
            let is_elsewhere = self.situation(holder).is_active(rule.owner) == Some(false);
            if !self.is_move(id) || spares_it || is_elsewhere {
                continue;
            }
            if !self.is_in_region(holder) {
                return Ok(None);
            }
            ways.push(id);
        }
        Ok(Some(ways))
    }

    /// Whether none of `ways` can fire while both states are active.
    fn blocks(
        &mut self,
        blocker: StateId,
        holder: StateId,
        ways: &[RuleId],
    ) -> Result<bool, OutOfSteps> {
        for &id in ways {
            self.solver.spend(1)?;
            let goals = [blocker, holder].map(|state| self.holds(id, state));
            if !self.is_held_by(&self.model.rules[id], blocker) && self.solver.may_hold(&goals)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn is_held_by(&self, rule: &Rule, holder: StateId) -> bool {
        let exit = self.situation(rule.owner).exit(rule);
        matches!(exit, Exit::Exactly(exited) if self.model.holds_back(holder, rule, exited))
    }

    /// Reports the `transitions` that `stuck` hold back. To shut out `anyState` is a use of
    /// `interruptible = false` in itself.
    fn report_held(&mut self, stuck: &[StateId], search: &mut Search) -> Result<(), OutOfSteps> {
        let (model, places, mut waiting) = (self.model, self.places, Vec::new());
        for id in self.transitions_within(model.child_towards(StateId::MACHINE, stuck[0])) {
            self.solver.spend(1)?;
            let rule = &model.rules[id];
            let is_guarded = |state: StateId| search.is_guarded[state.index()];
            let meets = |&holder: &StateId| {
                let is_active = self.situation(holder).is_active(rule.owner);
                is_active.unwrap_or(!is_guarded(holder) && !is_guarded(rule.owner))
            };
            if !rule.any_state
                && self.is_move(id)
                && !search.reported[id]
                && !places.transitions[id].allows(Code::Held)
                && stuck.iter().all(meets)
                && stuck.iter().any(|&holder| self.is_held_by(rule, holder))
            {
                waiting.push(id);
            }
        }
        let Some((&first, others)) = waiting.split_first() else { return Ok(()) };
        let name = self.name(stuck[0]);
        let (once, label, help) = match *stuck {
            [_, second] => (
                format!("`{name}` and `{}` are both active", self.name(second)),
                "this is not interruptible, and waits for the other",
                "give a transition `force = true`, or one of the states a way out within its region".into(),
            ),
            _ => (
                format!("`{name}` is active"),
                "this is not interruptible, and has no way out",
                format!("give the transition `force = true`, or `{name}` a transition of its own"),
            ),
        };
        let message = format!("{} is held back for ever once {once}", self.describe(first));
        let mut warning =
            Diagnostic::new(Code::Held, places.transitions[first].span, message, help);
        for holder in stuck {
            warning = warning.also(places.states[holder.index()].span, label);
        }
        for &id in others.iter().take(MOST_LABELS) {
            warning = warning.also(places.transitions[id].span, "this is held back too");
        }
        self.sink.push(warning);
        for id in waiting {
            search.reported[id] = true;
        }
        Ok(())
    }
}
