//! Further rounds, in which a trigger that another state's move would lose is heard.

use arrayvec::ArrayVec;
use fsm_model::{Effect, MOST_PARAMETERS, Model, Rule, StateId, Type};

use super::Engine;
use super::pick::PerLeaf;
use crate::agent::{NO_FIELDS, View};
use crate::catalog::Catalog;
use crate::rules::{Choice, Rules};
use crate::store::{Read, Store};
use crate::{Behavior, Fault, StateMachine};

/// A chosen transition uses its triggers up, so hardly anything can take an update past this.
pub const MOST_CHOSEN: usize = 512;

/// Who may still use which trigger in this update.
struct Unheard {
    /// By parameter, a bit for each trigger that the first round saw.
    seen: [u64; MOST_PARAMETERS / 64],
    /// The states that have been active since the first round chose.
    listeners: PerLeaf<StateId>,
    chosen: ArrayVec<u32, MOST_CHOSEN>,
}

impl Unheard {
    fn new(view: View<'_, impl Read, impl Catalog>) -> Self {
        let mut seen = [0; _];
        for (index, parameter) in view.model().parameters.iter().enumerate() {
            let is_seen =
                parameter.value_type == Type::Trigger && view.parameter(index as u16) != 0;
            seen[index / 64] |= u64::from(is_seen) << (index % 64);
        }
        Self { seen, listeners: view.frame(view.top()).collect(), chosen: ArrayVec::new() }
    }

    fn is_unused(&self, model: &Model, trigger: u16, state: StateId) -> bool {
        let uses_it = |&id: &u32| {
            let (rule, mut names_it) = (&model.rules[id as usize], false);
            model.for_each_trigger(rule, |each| names_it |= each == trigger);
            names_it && model.is_within(rule.owner, state)
        };
        self.seen[usize::from(trigger) / 64] >> (trigger % 64) & 1 == 1
            && !self.chosen.iter().any(uses_it)
    }

    fn admits(&self, model: &Model, rule: &Rule) -> bool {
        let mut names_unused = false;
        model
            .for_each_trigger(rule, |each| names_unused |= self.is_unused(model, each, rule.owner));
        names_unused && model.may_follow_up(rule)
    }

    fn choose(&self, view: View<'_, impl Read, impl Catalog>, leaf: StateId) -> Option<Choice> {
        let model = view.model();
        let owners = model.lineage(leaf).filter(|owner| self.listeners.contains(owner));
        let found = owners.flat_map(|owner| model.state(owner).transitions.indices()).find(|&id| {
            self.admits(model, &model.rules[id]) && view.is_enabled(&model.rules[id], NO_FIELDS)
        });
        found.map(|id| Choice::of(model, id))
    }
}

impl<M, S, R, B> Engine<'_, M, S, R, B>
where
    M: StateMachine,
    S: Store<Value = M::Value>,
    R: Rules<M::Message>,
    B: Behavior<M> + ?Sized,
{
    /// An update's first round and those that follow it.
    pub(super) fn rounds(mut self) {
        let (model, mut picks) = (self.agent.model(), PerLeaf::new());
        self.gather(&mut picks, None, |engine, leaf| engine.choose(leaf, None));
        if picks.is_empty() {
            return;
        }
        let mut unheard = Unheard::new(self.agent.view());
        while !picks.is_empty() {
            if unheard.chosen.remaining_capacity() < picks.len() {
                return self.game.fault(&mut self.agent, Fault::Runaway, None);
            }
            unheard.chosen.extend(picks.iter().filter_map(|pick| pick.flight.rule));
            self.take_admitted(&mut picks, None);
            for pick in picks.drain(..).filter(|pick| pick.flight.effect != Effect::Stay) {
                unheard.listeners.retain(|state| !model.is_within(*state, pick.exited));
            }
            self.gather(&mut picks, None, |engine, leaf| unheard.choose(engine.agent.view(), leaf));
        }
    }
}
