//! The boxes that the user has folded.

use std::collections::HashSet;

use fsm_core::Definition;

use crate::graph::{Folds, State};

/// They go by full name, which outlasts an edit that moves or for a while removes a state.
#[derive(Default)]
pub(super) struct Folded(HashSet<String>);

impl Folded {
    /// `None` for a state with nothing inside.
    pub(super) fn get(&self, state: State<'_>) -> Option<bool> {
        (!state.is_leaf()).then(|| self.0.contains(state.name()))
    }

    pub(super) fn set(
        &mut self,
        definition: &Definition,
        name: String,
        is_folded: bool,
    ) -> Result<(), String> {
        if !definition.outline().states().any(|it| it.name() == name && self.get(it).is_some()) {
            return Err(format!("the machine has no box `{name}` that folds"));
        }
        if is_folded {
            self.0.insert(name);
        } else {
            self.0.remove(&name);
        }
        Ok(())
    }

    pub(super) fn folds(&self, definition: &Definition) -> Folds {
        Folds::new(definition, |state| self.get(state) == Some(true))
    }
}
