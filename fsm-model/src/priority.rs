//! Which rules a leaf may pick, in what order, and who may hold them back.

use crate::{Effect, Model, Rule, RuleId, Run, StateId, Type};

/// A state's ancestors, root first, are at most this many.
const LONGEST_LINEAGE: usize = crate::MOST_LEVELS + 1;

impl Model {
    /// Every rule that `leaf` may pick, highest priority first: the `anyState` lists from
    /// the root inwards, then the `transitions` from the leaf outwards.
    pub fn candidates(&self, leaf: StateId) -> impl Iterator<Item = RuleId> {
        let mut inwards = [None; LONGEST_LINEAGE];
        for (place, state) in inwards.iter_mut().rev().zip(self.lineage(leaf)) {
            *place = Some(state);
        }
        let any_state = inwards.into_iter().flatten().map(|owner| self.state(owner).any_state);
        let own = self.lineage(leaf).map(|owner| self.state(owner).transitions);
        any_state.chain(own).flat_map(Run::indices)
    }

    /// Whether the active state `holder` holds back a transition that would exit or pause `exited`.
    #[inline]
    pub fn holds_back(&self, holder: StateId, rule: &Rule, exited: StateId) -> bool {
        !self.state(holder).interruptible
            && !self.passes_holders(rule)
            && !self.is_within(rule.owner, holder)
            && (self.is_within(holder, exited) || self.is_within(exited, holder))
    }

    /// Whether `interruptible = false` means nothing to a transition.
    #[inline]
    pub fn passes_holders(&self, rule: &Rule) -> bool {
        match rule.effect {
            Effect::Stay => true,
            _ if rule.waits_until_done() => true,
            Effect::To | Effect::Clear => {
                let end = self.find_end_around(rule.target);
                rule.force || end.is_some_and(|end| !self.is_within(rule.owner, end))
            }
            Effect::Push | Effect::Pop => rule.force,
        }
    }

    /// Whether a transition can be chosen in a further round, for a trigger that it names.
    pub fn may_follow_up(&self, rule: &Rule) -> bool {
        let owner = rule.owner;
        let mut names_trigger = false;
        self.for_each_trigger(rule, |_| names_trigger = true);
        names_trigger
            && !rule.any_state
            && !rule.is_reaction
            && rule.on.is_empty()
            && (!self.state(owner).is_leaf()
                || self.lineage(owner).any(|id| self.state(id).parallel))
    }

    /// Visits the index of each trigger that a transition's conditions name, or any option's.
    pub fn for_each_trigger(&self, rule: &Rule, mut visit: impl FnMut(u16)) {
        let own = self.options(rule).iter().map(Rule::own_condition);
        for condition in own.chain([rule.condition()]) {
            condition.for_each_parameter(|index| {
                if self.parameters[usize::from(index)].value_type == Type::Trigger {
                    visit(index);
                }
            });
        }
    }

    /// Whether the `final` state `end` ends its parent from the moment that it is entered. Otherwise
    /// it does so once it is done.
    #[inline]
    pub fn ends_on_entry(&self, end: StateId) -> bool {
        self.is_end(end) || !self.state(end).can_be_done
    }

    /// Whether a `final` child of `parent` switches its `anyState` off.
    pub fn can_end(&self, parent: StateId) -> bool {
        !self.state(parent).parallel && self.children(parent).any(|id| self.state(id).is_final)
    }
}
