//! The names that a game can know a state by.

use fsm_core::StateMachine;
use fsm_core::outline::StateInfo;

/// Its name in the file, then those in `formerly`, so that a rename breaks nothing that names it.
pub(crate) fn names_of<M: StateMachine>(state: StateInfo<'_, M>) -> impl Iterator<Item = &str> {
    [state.name()].into_iter().chain(state.formerly())
}
