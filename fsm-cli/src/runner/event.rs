//! What happens in a run, for a tool that shows it in its own way.

use fsm_core::outline::{Outline, TransitionInfo};
use fsm_core::{Change, Effect, Fault, StateMachine};

/// One thing that a machine has reported.
#[derive(Clone, Debug)]
pub enum Event {
    /// The state has changed.
    Change {
        /// The leaves that were left or paused, as `Fly + Slam`.
        from: String,
        /// The leaves that were entered or resumed.
        to: String,
        /// Whether it was a plain transition, a push, a pop or a clear.
        effect: Effect,
        /// Why, in the file's wording.
        reason: String,
        /// The index of the file's transition, unless the change was requested.
        transition: Option<usize>,
    },
    /// A transition with this action was taken.
    Action(String),
    /// The machine refused something.
    Fault(Fault),
}

impl Event {
    pub(super) fn of<M: StateMachine>(change: Change<'_, M>, outline: Outline<'_, M>) -> Self {
        let name = |state| outline.state(state).map_or_default(|it| it.to_string());
        Self::Change {
            from: change.left().map(name).collect::<Vec<_>>().join(" + "),
            to: change.entered().map(name).collect::<Vec<_>>().join(" + "),
            effect: change.effect(),
            reason: change.reason().to_string(),
            transition: change.transition().map(TransitionInfo::index),
        }
    }
}
