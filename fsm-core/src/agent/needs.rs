//! Whether an update can read a parameter.

use fsm_model::{Effect, Input, Model, Rule, StateId};

use super::{Status, View};
use crate::catalog::Catalog;
use crate::store::Read;

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// It goes by the states alone, and takes no account of what callbacks request.
    pub(crate) fn needs(self, parameter: u16) -> bool {
        if self.status().without_hints().has(Status::BEHIND) {
            return true;
        }
        let (model, top) = (self.model(), self.top());
        let has_ended = model.uses.end && self.end(StateId::MACHINE).is_some();
        let (mut is_read, mut may_send) = (false, self.has_deferred());
        let note = &mut |input| is_read |= input == Input::Parameter(parameter);
        for owner in [StateId::MACHINE].into_iter().chain(self.frame(top)).map(|id| model.state(id))
        {
            let rules = [owner.owned(), owner.reactions].map(|run| &model.rules[run.indices()]);
            let is_checked =
                |rule: &&Rule| rule.on.is_empty() && !(has_ended && rule.owner == StateId::MACHINE);
            for rule in rules.into_iter().flatten().filter(is_checked) {
                self.inputs_of(rule, note);
                may_send |= rule.sent().is_some();
            }
        }
        // A message can lead anywhere, and on from there.
        for rule in model.rules.iter().take_while(|_| may_send).filter(|rule| !rule.on.is_empty()) {
            model.gate_inputs(rule, note);
            model.step_inputs(rule, note);
        }
        for state in model.states.iter().take_while(|_| may_send) {
            model.entry_inputs(state, note);
            model.assignment_inputs(&state.on_exit, note);
        }
        is_read
    }

    fn inputs_of(self, rule: &Rule, note: &mut dyn FnMut(Input)) {
        let model = self.model();
        model.gate_inputs(rule, note);
        model.step_inputs(rule, note);
        if !model.uses.state_steps || rule.effect == Effect::Stay {
            return;
        }
        let lowest = if rule.effect == Effect::Clear { 0 } else { self.top() };
        for state in (lowest..=self.top()).flat_map(|frame| self.frame(frame)) {
            model.assignment_inputs(&model.state(state).on_exit, note);
        }
        for state in may_enter(model, rule) {
            model.entry_inputs(model.state(state), note);
        }
    }
}

/// The target, what lies around and inside it, and the regions beside it.
fn may_enter(model: &Model, rule: &Rule) -> impl Iterator<Item = StateId> {
    let initial = model.state(StateId::MACHINE).initial;
    let target = if rule.target == StateId::NONE { initial } else { rule.target };
    let top_level = model.child_towards(StateId::MACHINE, target);
    (top_level.0..=model.state(top_level).last.0).map(StateId).filter(move |&state| {
        model.is_within(state, target)
            || model.is_within(target, state)
            || model.are_side_by_side(state, target)
    })
}
