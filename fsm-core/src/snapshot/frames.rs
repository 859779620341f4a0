//! Fits one frame's states to a definition that may have changed. The saved leaves decide.

use std::string::ToString;
use std::vec::Vec;

use fsm_model::{Model, StateId};

use super::agent::{Active, state_id};
use super::mapping::Mapping;
use super::report::Notes;
use super::{Adjustment, RestoreError};

pub(super) struct Fitter<'a> {
    mapping: &'a Mapping<'a>,
    saved: &'a [Active],
    /// What must be active: the leaves that are kept, and what the others fall back to.
    anchors: Vec<StateId>,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(mapping: &'a Mapping<'a>, saved: &'a [Active], notes: &mut Notes) -> Self {
        let mut fitter = Self { mapping, saved, anchors: Vec::new() };
        let is_leaf = |&state: &usize| {
            saved.iter().all(|other| mapping.old.states[other.state].parent != state)
        };
        let mut lost = Vec::new();
        for leaf in saved.iter().map(|active| active.state).filter(is_leaf) {
            match mapping.states[leaf].map(|id| (id, fitter.rival_of(id))) {
                Some((id, None)) => fitter.anchors.push(id),
                Some((id, Some(rival))) => {
                    let [first, second] = [rival, id].map(|id| &mapping.new.state(id).name);
                    notes.refuse(|| {
                        RestoreError::StatesApart(first.to_string(), second.to_string())
                    });
                    lost.push(leaf);
                }
                None => lost.push(leaf),
            }
        }
        for leaf in lost {
            let mut survivors = mapping.old.lineage(leaf).filter_map(|state| mapping.states[state]);
            let fallback = survivors.find(|&id| fitter.rival_of(id).is_none());
            fitter.anchors.extend(fallback);
        }
        fitter
    }

    fn rival_of(&self, state: StateId) -> Option<StateId> {
        let mut anchors = self.anchors.iter().copied();
        anchors.find(|&anchor| !can_be_together(self.mapping.new, anchor, state))
    }

    /// Whether any saved state is kept.
    pub(super) fn survives(&self) -> bool {
        !self.anchors.is_empty()
    }

    /// The frame's states, which are the initial ones unless it survives.
    pub(super) fn place(&self) -> Vec<Active> {
        let mut placed = Vec::with_capacity(self.saved.len());
        self.place_below(StateId::MACHINE, &mut placed);
        placed
    }

    fn place_below(&self, parent: StateId, placed: &mut Vec<Active>) {
        let (model, state) = (self.mapping.new, self.mapping.new.state(parent));
        let mut place = |child: StateId| {
            let saved = self.saved_as(child).copied().unwrap_or_default();
            placed.push(Active { state: child.index(), ..saved });
            self.place_below(child, placed);
        };
        if state.parallel {
            model.children(parent).for_each(place);
        } else if !state.is_leaf() {
            let anchor = self.anchors.iter().find(|&&anchor| model.is_below(anchor, parent));
            place(anchor.map_or(state.initial, |&anchor| model.child_towards(parent, anchor)));
        }
    }

    /// Backwards, so that a leaf that was merged with its parent keeps its own time.
    fn saved_as(&self, state: StateId) -> Option<&Active> {
        self.saved.iter().rfind(|saved| self.mapping.states[saved.state] == Some(state))
    }

    /// Notes how `placed` differs from what was saved.
    pub(super) fn compare(&self, placed: &[Active], notes: &mut Notes) {
        let Mapping { old, new, states, .. } = self.mapping;
        for saved in self.saved.iter().map(|active| active.state) {
            let (name, parent) = (old.states[saved].name, old.states[saved].parent);
            match states[saved] {
                Some(id) if placed.iter().any(|active| active.state == id.index()) => {
                    let state = new.state(id);
                    if *state.name != *name {
                        let (from, to) = (name.into(), state.name.to_string());
                        notes.add(Adjustment::StateRenamed { from, to });
                    }
                    if states[parent] != Some(state.parent) {
                        notes.add(Adjustment::StateMoved(state.name.to_string()));
                    }
                }
                None if !self.is_unwrapped(saved) => {
                    notes.add(Adjustment::StateGone(name.into()));
                    notes.refuse(|| RestoreError::StateGone(name.into()));
                }
                _ => notes.add(Adjustment::StateLeft(name.into())),
            }
        }
        for id in placed.iter().map(|active| state_id(active.state)) {
            if self.saved_as(id).is_none() {
                notes.add(Adjustment::StateAdded(new.state(id).name.to_string()));
            }
        }
    }

    /// Whether a state that is gone was only taken from around its children. If they have a new
    /// ancestor instead, that looks like a rename, which would lose the state's time and timers.
    fn is_unwrapped(&self, gone: usize) -> bool {
        let Mapping { old, new, states, .. } = self.mapping;
        let inside = self.saved.iter().filter(|it| old.lineage(it.state).any(|it| it == gone));
        let mut survivors = inside.filter_map(|active| states[active.state]).peekable();
        survivors.peek().is_some()
            && survivors
                .flat_map(|id| new.lineage(id))
                .all(|id| id == StateId::MACHINE || self.saved_as(id).is_some())
    }
}

fn can_be_together(model: &Model, first: StateId, second: StateId) -> bool {
    model.is_within(first.max(second), first.min(second)) || model.are_side_by_side(first, second)
}
