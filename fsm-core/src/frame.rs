//! One frame of a machine's stack, to read.

use core::fmt;
use core::time::Duration;

use fsm_model::StateId;

use crate::StateMachine;
use crate::agent::View;
use crate::catalog::{Catalog, id_of, state_of};
use crate::store::Read;

/// One frame of the stack: see [`StateMachine::stack`].
pub struct Frame<'a, M: StateMachine> {
    view: View<'a, dyn Read<Value = M::Value> + 'a, dyn Catalog + 'a>,
    index: usize,
}

impl<'a, M: StateMachine> Frame<'a, M> {
    pub(crate) fn all(
        store: &'a dyn Read<Value = M::Value>,
        catalog: &'a dyn Catalog,
    ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator {
        let view = View { store, catalog };
        let depth = view.top() + 1;
        (0..depth).map(move |index| Self { view, index })
    }

    fn leaf(&self) -> StateId {
        self.view.first_leaf(self.index)
    }

    /// The frame's first leaf.
    pub fn state(&self) -> M::State {
        state_of(self.view.catalog, self.leaf())
    }

    /// All of the frame's states, in file order.
    pub fn states(&self) -> impl DoubleEndedIterator<Item = M::State> + use<'a, M> {
        let catalog = self.view.catalog;
        self.view.frame(self.index).map(move |state| state_of(catalog, state))
    }

    /// Seconds that [`Frame::state`] has been active, not counting pauses.
    pub fn time_in_state(&self) -> f32 {
        self.view.seconds_in(self.index, self.leaf())
    }

    /// The exact time that `state` has been active, not counting pauses, if this frame holds it.
    pub fn time_in(&self, state: M::State) -> Option<Duration> {
        self.view.time(self.index, id_of(self.view.catalog, state)?).map(Duration::from_nanos)
    }

    /// The frame's value.
    pub fn value(&self) -> &'a M::Value {
        self.view.store.value(self.index)
    }
}

/// Each state with its time. The value is left out, since it need not be `Debug`.
impl<M: StateMachine> fmt::Debug for Frame<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.view.frame(self.index).map(|state| {
            let time = self.view.time(self.index, state).unwrap_or(0);
            (&*self.view.model().state(state).name, Duration::from_nanos(time))
        });
        f.debug_map().entries(entries).finish()
    }
}
