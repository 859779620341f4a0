//! What the engine needs from a definition, generated or loaded.

use fsm_model::{Effect, History, Model, Rule, RuleId, StateId};

use crate::agent::Tick;
use crate::catalog::Catalog;
use crate::handle::Keyed;
use crate::store::{Read, Store};

/// Chooses for one active leaf. What follows from the choice is the engine's job.
pub trait Rules<Message>: Catalog + Clone + PartialEq + Send + Sync + 'static {
    /// Runs the `heldFor` timers.
    fn hold(&self, timers: &mut Tick<'_, impl Store, Self>);

    /// Runs the quiet reactions without `on`, up to the first other one that is enabled.
    fn react(&self, tick: &mut Tick<'_, impl Store, Self>) -> Option<RuleId>;

    /// False only if no active leaf has an enabled transition without `on`. Worth answering where
    /// that takes no branch.
    #[inline(always)]
    fn may_fire(&self, _store: &impl Read) -> bool {
        true
    }

    /// Calls `arm` with `leaf`. Small generated rules branch on it first, so that each inlined copy
    /// of `arm` sees a constant.
    #[inline(always)]
    fn with_leaf<T>(&self, leaf: StateId, arm: impl FnOnce(StateId) -> T) -> T {
        arm(leaf)
    }

    /// The leaf's first enabled transition without `on`.
    fn poll(&self, leaf: StateId, store: &impl Read) -> Option<Choice>;

    /// Its first enabled transition on `message`.
    fn answer(&self, leaf: StateId, message: &Message, store: &impl Read) -> Option<Choice>;
}

/// The transition that a leaf has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(crate) rule: u32,
    pub(crate) target: StateId,
    pub(crate) effect: Effect,
    pub(crate) history: Option<History>,
}

impl Choice {
    pub(crate) fn of(model: &Model, id: RuleId) -> Self {
        let Rule { target, effect, history, .. } = model.rules[id];
        Self { rule: id as u32, target, effect, history }
    }

    #[inline]
    fn new(effect: Effect, target: StateId) -> Self {
        Self { rule: 0, target, effect, history: None }
    }

    /// `to = target`.
    #[inline]
    pub fn to(target: impl Keyed) -> Self {
        Self::new(Effect::To, StateId::at(target.key().position()))
    }

    /// `push = target`.
    #[inline]
    pub fn push(target: impl Keyed) -> Self {
        Self { effect: Effect::Push, ..Self::to(target) }
    }

    /// `to = target, clear = true`.
    #[inline]
    pub fn clear_to(target: impl Keyed) -> Self {
        Self { effect: Effect::Clear, ..Self::to(target) }
    }

    /// `pop = true`.
    #[inline]
    pub fn pop() -> Self {
        Self::new(Effect::Pop, StateId::NONE)
    }

    /// No change of state.
    #[inline]
    pub fn stay() -> Self {
        Self::new(Effect::Stay, StateId::NONE)
    }

    /// `history = kind`.
    #[inline]
    #[must_use]
    pub fn with_history(self, kind: History) -> Self {
        Self { history: Some(kind), ..self }
    }

    /// Names the rule, which has the action and the wording.
    #[inline]
    pub fn by_rule(self, rule: u32) -> Option<Self> {
        Some(Self { rule, ..self })
    }
}
