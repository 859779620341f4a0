//! States and the tree that they form.

use core::iter;

use crate::{Assignment, ExpressionId, Model, Run, Slot, Slots, Table, Text};

/// A state's place in file order, counted from 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateId(pub u16);

impl StateId {
    /// The machine itself: the non-parallel ancestor of every state.
    pub const MACHINE: Self = Self(0);
    /// No state. The machine is never a child, a target or in a lane, so they can share a number.
    pub const NONE: Self = Self(0);

    /// The state at this place among the file's states, counted from 0.
    #[inline(always)]
    pub fn at(position: usize) -> Self {
        Self((position as u16).wrapping_add(1))
    }

    /// The inverse of [`StateId::at`].
    #[inline(always)]
    pub fn position(self) -> usize {
        self.0.wrapping_sub(1).into()
    }

    /// The index in [`Model::states`].
    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A state, or the machine as the root of the tree.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts")]
pub struct State {
    /// Its full name. The root has the machine's name.
    pub name: Text,
    /// Earlier names, under which saves know it.
    pub formerly: Table<Text>,
    /// The root is its own parent.
    pub parent: StateId,
    /// The last descendant in file order. A leaf names itself.
    pub last: StateId,
    /// The child entered by default; none for a leaf or a parallel state.
    pub initial: StateId,
    /// Whether all children are active together.
    pub parallel: bool,
    /// Whether a transition from outside may cut it short.
    pub interruptible: bool,
    /// Whether its parent ends here.
    pub is_final: bool,
    /// Whether a `duration` or its `final` states can make it done.
    pub can_be_done: bool,
    /// If it has a `whenDone`: bit 0 is set if it was done when the latest update's first round chose,
    /// and bit 1 is the same for the update before. Both are zero when it is entered.
    pub done_flags: Option<Slot>,
    /// Which of a frame's clocks counts its time. States that can be active together have different
    /// ones, in file order.
    pub clock: u8,
    /// The lanes of its leaves. It is itself in the first.
    pub lanes: Run,
    /// Its ancestors in that lane, outermost first, and then itself.
    pub path: Table<StateId>,
    /// Its `anyState` list, in [`Model::rules`].
    pub any_state: Run,
    /// Its `transitions`, which follow `any_state` directly.
    pub transitions: Run,
    /// Its `heldFor` timers. States that are never active together share them.
    pub timers: Slots,
    /// Where its last child is recorded, if some `history` reads that.
    pub record: Option<Slot>,
    /// Its `reactions`, in [`Model::rules`].
    pub reactions: Run,
    /// Its `setOnEnter`.
    pub on_enter: Table<Assignment>,
    /// Its `setOnExit`.
    pub on_exit: Table<Assignment>,
    /// Its `duration`.
    pub duration: Option<Duration>,
    /// The indices of its `tags`.
    pub tags: Table<u16>,
    /// The indices of the messages in its `defer`.
    pub defer: Table<u16>,
    /// The file that fills it, by its path from the machine's folder.
    pub part: Option<Text>,
}

/// How long a state takes to be done.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Duration {
    /// These seconds.
    Fixed(f32),
    /// What an expression gave when it was entered, kept at this offset in its frame's durations.
    Evaluated(ExpressionId, u32),
}

impl State {
    /// Whether the state has no children.
    #[inline(always)]
    pub fn is_leaf(&self) -> bool {
        self.initial == StateId::NONE && !self.parallel
    }

    /// Both of its lists of transitions.
    #[inline(always)]
    pub fn owned(&self) -> Run {
        Run(self.any_state.0, self.transitions.1)
    }
}

impl Model {
    /// The state with this id.
    #[inline(always)]
    pub fn state(&self, id: StateId) -> &State {
        &self.states[id.index()]
    }

    /// Every state but the root, in file order.
    pub fn state_ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = StateId> + ExactSizeIterator + use<> {
        (0..self.states.len() - 1).map(StateId::at)
    }

    /// Whether `state` is a `final` top-level state: the end of the machine.
    #[inline(always)]
    pub fn is_end(&self, state: StateId) -> bool {
        self.state(state).is_final && self.state(state).parent == StateId::MACHINE
    }

    /// The `final` top-level state that is or contains `state`.
    #[inline]
    pub fn find_end_around(&self, state: StateId) -> Option<StateId> {
        self.lineage(state).find(|&id| self.is_end(id))
    }

    /// Whether `state` is `ancestor` or lies inside it.
    #[inline(always)]
    pub fn is_within(&self, state: StateId, ancestor: StateId) -> bool {
        ancestor <= state && state <= self.state(ancestor).last
    }

    /// Whether `state` is a proper descendant of `ancestor`.
    #[inline(always)]
    pub fn is_below(&self, state: StateId, ancestor: StateId) -> bool {
        ancestor < state && state <= self.state(ancestor).last
    }

    /// The state, its ancestors, and last the root.
    #[inline]
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        iter::successors(Some(state), |&id| (id != StateId::MACHINE).then(|| self.state(id).parent))
    }

    /// The children, in file order.
    #[inline]
    pub fn children(&self, parent: StateId) -> impl Iterator<Item = StateId> {
        let last = self.state(parent).last;
        let after = move |id: StateId| (id < last).then(|| StateId(id.0 + 1));
        iter::successors(after(parent), move |&child| after(self.state(child).last))
    }

    /// The child of `ancestor` that is or contains `state`, which must be below it.
    #[inline]
    pub fn child_towards(&self, ancestor: StateId, mut state: StateId) -> StateId {
        while self.state(state).parent != ancestor {
            state = self.state(state).parent;
        }
        state
    }

    /// The innermost state that is or contains both.
    fn common_ancestor(&self, a: StateId, b: StateId) -> StateId {
        self.lineage(a).find(|&id| self.is_within(b, id)).unwrap_or_default()
    }

    /// Whether two states lie in different regions of one parallel state.
    pub fn are_side_by_side(&self, a: StateId, b: StateId) -> bool {
        let common = self.common_ancestor(a, b);
        common != a && common != b && self.state(common).parallel
    }

    /// The state that a `to` in the `transitions` of `owner` exits.
    pub fn exited_between(&self, owner: StateId, target: StateId) -> StateId {
        let common = self.common_ancestor(owner, target);
        if common == owner || common == target || self.state(common).parallel {
            common
        } else {
            self.child_towards(common, owner)
        }
    }

    /// The first leaf that entering `state` leads to, without history.
    pub fn initial_leaf(&self, mut state: StateId) -> StateId {
        while !self.state(state).is_leaf() {
            let parent = self.state(state);
            state = if parent.parallel { StateId(state.0 + 1) } else { parent.initial };
        }
        state
    }
}
