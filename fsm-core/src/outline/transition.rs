//! What an outline says of a transition, an option or a reaction.

use core::fmt;

use fsm_model::{Effect, History, Reason, Run};

use super::{ActionInfo, MessageInfo, StateInfo, TransitionInfo, spelt};
use crate::StateMachine;
use crate::catalog::Catalog;

impl<'a, M: StateMachine> TransitionInfo<'a, M> {
    pub(super) fn all(catalog: &'a dyn Catalog, run: Run) -> impl ExactSizeIterator<Item = Self> {
        run.indices().map(move |index| Self::new(catalog, index))
    }

    fn rule(self) -> &'a fsm_model::Rule {
        &self.model().rules[self.index]
    }

    /// Its place in [`Outline::transitions`](super::Outline::transitions).
    pub fn index(self) -> usize {
        self.index
    }

    /// The state whose list holds it, or `None` for the machine's `anyState`.
    pub fn owner(self) -> Option<StateInfo<'a, M>> {
        StateInfo::unless_root(self.catalog, self.rule().owner)
    }

    /// Whether it is in an `anyState` list.
    pub fn is_any_state(self) -> bool {
        self.rule().any_state
    }

    /// What it does.
    pub fn effect(self) -> Effect {
        self.rule().effect
    }

    /// The state that `to` or `push` names.
    pub fn target(self) -> Option<StateInfo<'a, M>> {
        StateInfo::unless_root(self.catalog, self.rule().target)
    }

    /// Its `history`.
    pub fn history(self) -> Option<History> {
        self.rule().history
    }

    /// Whether it fires in spite of `interruptible = false`.
    pub fn is_forced(self) -> bool {
        self.rule().force
    }

    /// The messages that `on` names.
    pub fn messages(self) -> impl ExactSizeIterator<Item = MessageInfo<'a, M>> {
        self.rule().on.iter().map(move |&index| MessageInfo::new(self.catalog, index.into()))
    }

    /// Its `action`.
    pub fn action(self) -> Option<ActionInfo<'a, M>> {
        self.rule().action().map(|index| ActionInfo::new(self.catalog, index.into()))
    }

    /// Its `cooldown`, as seconds or as the file's expression. An option's own follows its transition's.
    pub fn cooldowns(self) -> impl Iterator<Item = impl fmt::Display> {
        self.rule().cooldowns().map(move |(_, length)| self.model().spell_length(length))
    }

    /// Its `weight`, if it is an option of a `choose`.
    pub fn weight(self) -> Option<impl fmt::Display> {
        Some(self.model().spell(self.model().expression(self.rule().chance?.weight)))
    }

    /// Each entry of its `set`, as `combo = combo + 1`.
    pub fn assignments(self) -> impl ExactSizeIterator<Item = impl fmt::Display> {
        spelt(self.model(), self.rule().assignments())
    }

    /// The message in its `send`.
    pub fn sent(self) -> Option<MessageInfo<'a, M>> {
        self.rule().sent().map(|index| MessageInfo::new(self.catalog, index.into()))
    }

    /// What makes it fire, as debug lines word it.
    pub fn reason(self) -> Reason<'a> {
        self.model().reason(Some(self.rule()), None)
    }
}

impl<M: StateMachine> fmt::Display for TransitionInfo<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.model().summary(self.rule()).fmt(f)
    }
}
