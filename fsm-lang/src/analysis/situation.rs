//! What follows from knowing one active state.

use fsm_model::{Effect, Model, Rule, StateId};

/// `state` is active. `None` answers mean that it depends on another region or on a child.
#[derive(Clone, Copy)]
pub(super) struct Situation<'a> {
    pub(super) model: &'a Model,
    pub(super) state: StateId,
}

/// The active state that a transition exits or pauses, with its descendants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Exit {
    Exactly(StateId),
    /// Some descendant of this active state.
    Below(StateId),
}

impl Situation<'_> {
    pub(super) fn is_active(self, other: StateId) -> Option<bool> {
        let nearest = self.nearest_active(other);
        if nearest == other {
            return Some(true);
        }
        self.model.is_below(self.state, nearest).then_some(false)
    }

    /// What a transition that changes state exits. Its owner must be `state` or lie around it.
    pub(super) fn exit(self, rule: &Rule) -> Exit {
        let (model, state) = (self.model, self.state);
        let parent = match rule.effect {
            Effect::To if !rule.any_state => return Exit::Exactly(rule.exited),
            Effect::To => match self.nearest_active(rule.target) {
                nearest if nearest == rule.target => return Exit::Exactly(nearest),
                nearest => nearest,
            },
            _ => StateId::MACHINE,
        };
        if model.is_below(state, parent) {
            Exit::Exactly(model.child_towards(parent, state))
        } else {
            Exit::Below(parent)
        }
    }

    /// Whether a transition that changes state is sure to exit or pause `other`.
    pub(super) fn leaves(self, rule: &Rule, other: StateId) -> bool {
        matches!(self.exit(rule), Exit::Exactly(exited) if self.model.is_within(other, exited))
    }

    /// The innermost of `other` and its ancestors that is sure to be active.
    fn nearest_active(self, other: StateId) -> StateId {
        let model = self.model;
        let mut nearest = other;
        while !model.is_within(self.state, nearest) {
            nearest = model.state(nearest).parent;
        }
        while nearest != other && model.state(nearest).parallel {
            nearest = model.child_towards(nearest, other);
        }
        nearest
    }
}
