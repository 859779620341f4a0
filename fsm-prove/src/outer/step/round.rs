//! What the active leaves pick, in a first round and in those that follow it.

use fsm_core::__private::MOST_CHOSEN;
use fsm_model::{Effect, Model, Rule, RuleId, StateId};

use super::Step;

#[derive(Clone, Copy)]
pub(super) struct Pick<'p> {
    pub(super) rule: &'p Rule,
    pub(super) exited: StateId,
}

impl Pick<'_> {
    pub(super) fn moves(&self) -> bool {
        self.rule.effect != Effect::Stay
    }

    fn conflicts_with(&self, other: &Self, model: &Model) -> bool {
        self.moves()
            && other.moves()
            && model.is_within(self.exited.max(other.exited), self.exited.min(other.exited))
    }
}

impl<'p> Step<'p> {
    pub(super) fn round(&mut self, message: u16) {
        let picks = self.first_picks(Some(message.into()));
        self.take(picks);
    }

    /// An update's.
    pub(super) fn rounds(&mut self) {
        let (model, mut picks) = (self.program.model, self.first_picks(None));
        if picks.is_empty() || !model.uses.further_rounds {
            self.take(picks);
            return;
        }
        let (mut listeners, mut chosen) = (self.situation.control.active.clone(), Vec::new());
        let seen = self.triggers_to_follow_up();
        while !picks.is_empty() && chosen.len() + picks.len() <= MOST_CHOSEN {
            chosen.extend(picks.iter().map(|pick| pick.rule));
            for pick in self.take(picks).iter().filter(|pick| pick.moves()) {
                listeners.retain(|&state| !model.is_within(state, pick.exited));
            }
            let is_heard = |rule: &Rule| {
                let is_used = |trigger| {
                    let mut inside =
                        chosen.iter().filter(|it| model.is_within(it.owner, rule.owner));
                    inside.any(|it| triggers(model, it).contains(&trigger))
                };
                listeners.contains(&rule.owner)
                    && model.may_follow_up(rule)
                    && triggers(model, rule)
                        .into_iter()
                        .any(|it| seen.contains(&it) && !is_used(it))
            };
            picks = self.gather(is_heard);
        }
    }

    /// Those that are set, of the triggers that a further round could ask for.
    fn triggers_to_follow_up(&mut self) -> Vec<u16> {
        let model = self.program.model;
        let rules = self
            .owners()
            .into_iter()
            .flat_map(|owner| &model.rules[model.state(owner).transitions.indices()]);
        let named =
            rules.filter(|rule| model.may_follow_up(rule)).flat_map(|rule| triggers(model, rule));
        named.filter(|&trigger| self.is_at_least(trigger.into(), 1)).collect()
    }

    fn first_picks(&mut self, message: Option<usize>) -> Vec<Pick<'p>> {
        self.gather(|rule| rule.answers(message))
    }

    /// Asks each active leaf for its choice, and keeps the picks that survive their conflicts.
    fn gather(&mut self, is_checked: impl Fn(&Rule) -> bool) -> Vec<Pick<'p>> {
        let model = self.program.model;
        let (mut picks, mut seen) = (Vec::<Pick<'p>>::new(), Vec::<RuleId>::new());
        self.verdicts.clear();
        for leaf in self.owners().into_iter().filter(|&state| model.state(state).is_leaf()) {
            let choice = model
                .candidates(leaf)
                .find(|&id| is_checked(&model.rules[id]) && self.is_enabled(id));
            let Some(id) = choice.filter(|id| !seen.contains(id)) else { continue };
            seen.push(id);
            let rule = &model.rules[self.draw(id)];
            let pick = Pick { rule, exited: self.exited(rule) };
            let mut rivals = picks.iter().filter(|earlier| earlier.conflicts_with(&pick, model));
            if rivals.all(|rival| model.is_below(rule.owner, rival.rule.owner)) {
                picks.retain(|earlier| !earlier.conflicts_with(&pick, model));
                picks.push(pick);
            }
        }
        picks
    }
}

fn triggers(model: &Model, rule: &Rule) -> Vec<u16> {
    let mut named = Vec::new();
    model.for_each_trigger(rule, |trigger| named.push(trigger));
    named
}
