//! Which states a diagram hides inside folded boxes.

use fsm_core::outline::{StateInfo, TransitionInfo};
use fsm_core::{Definition, Effect, LoadedMachine};

pub(crate) type State<'a> = StateInfo<'a, LoadedMachine>;
pub(super) type Transition<'a> = TransitionInfo<'a, LoadedMachine>;

pub(crate) struct Folds {
    /// For each state, the index of the one that is drawn for it: its own, unless it is hidden.
    boxes: Vec<usize>,
}

impl Folds {
    pub(crate) fn new(definition: &Definition, is_folded: impl Fn(State<'_>) -> bool) -> Self {
        let mut folds = Self { boxes: Vec::new() };
        // The outline lists a parent before its children.
        for state in definition.outline().states() {
            let cover = state.parent().filter(|&parent| folds.hides(parent) || is_folded(parent));
            folds.boxes.push(cover.map_or(state.index(), |parent| folds.box_of(parent)));
        }
        folds
    }

    pub(super) fn box_of(&self, state: State<'_>) -> usize {
        self.boxes[state.index()]
    }

    pub(super) fn hides(&self, state: State<'_>) -> bool {
        self.box_of(state) != state.index()
    }

    /// Whether it starts and ends among the states that one box hides.
    pub(super) fn hides_transition(&self, transition: Transition<'_>) -> bool {
        let Some(owner) = transition.owner().filter(|_| self.hides_source(transition)) else {
            return false;
        };
        match transition.target() {
            Some(target) => self.hides(target) && self.box_of(target) == self.box_of(owner),
            None => transition.effect() == Effect::Stay,
        }
    }

    /// An `anyState` list is drawn among its owner's children, and is hidden with them.
    pub(super) fn hides_source(&self, transition: Transition<'_>) -> bool {
        transition.owner().is_some_and(|owner| {
            self.hides(owner)
                || transition.is_any_state() && owner.children().any(|child| self.hides(child))
        })
    }

    /// ` (from Jab.Strike) (to Flee.Run)`, for the ends that the arrow can no longer point at.
    pub(super) fn hidden_ends(&self, transition: Transition<'_>) -> String {
        let list = if transition.is_any_state() { "any state of " } else { "" };
        let source = transition.owner().filter(|_| self.hides_source(transition));
        let source = source.map(|owner| format!(" (from {list}{})", owner.name()));
        let target = transition.target().filter(|&target| self.hides(target));
        source.into_iter().chain(target.map(|target| format!(" (to {})", target.name()))).collect()
    }
}
