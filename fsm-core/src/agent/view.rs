//! An agent's states, times and parameters.

use core::time::Duration;

use fsm_model::{Kind, Layout, Model, Slot, StateId};

use super::Status;
use crate::catalog::{Catalog, id_of};
use crate::handle::Keyed;
use crate::store::Read;

/// An agent's data, read through its definition.
pub struct View<'a, S: ?Sized, C: ?Sized> {
    pub(crate) store: &'a S,
    pub(crate) catalog: &'a C,
}

impl<S: ?Sized, C: ?Sized> Copy for View<'_, S, C> {}

impl<S: ?Sized, C: ?Sized> Clone for View<'_, S, C> {
    fn clone(&self) -> Self {
        *self
    }
}

/// The slot, with its kind spelt out for the optimiser where a loaded model only says it at run time.
#[inline(always)]
pub(super) fn known(kind: Kind, slot: Slot) -> Slot {
    debug_assert_eq!(slot.kind, kind);
    Slot { kind, ..slot }
}

/// The nearest int to a float, or float to an int. A reload may change a parameter's type under a
/// game's handle.
#[cold]
#[expect(clippy::cast_precision_loss, reason = "the nearest is wanted")]
pub(super) fn retyped(bits: u64, wanted: Kind) -> u64 {
    if wanted == Kind::Float {
        return ((bits as u32).cast_signed() as f32).to_bits().into();
    }
    let float = f64::from(f32::from_bits(bits as u32));
    ((float + 0.5_f64.copysign(float)) as i32).cast_unsigned().into()
}

impl<'a, S: Read + ?Sized, C: Catalog + ?Sized> View<'a, S, C> {
    #[inline(always)]
    pub(crate) fn model(self) -> &'a Model {
        self.catalog.model()
    }

    #[inline(always)]
    pub(crate) fn layout(self) -> &'a Layout {
        &self.model().layout
    }

    #[inline]
    pub(crate) fn status(self) -> Status {
        Status(self.store.read(known(Kind::Byte, self.layout().status)) as u8)
    }

    /// The bits of the parameter with this index in the model.
    #[inline]
    pub(crate) fn parameter(self, index: u16) -> u32 {
        self.store.read(self.model().parameters[usize::from(index)].slot) as u32
    }

    /// The index of the active frame.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn top(self) -> usize {
        let Some(top) = self.layout().top else { return 0 };
        self.store.read(known(Kind::Byte, top)) as usize
    }

    /// The innermost state in a lane of the active frame, if it has any.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn lane(self, lane: usize) -> StateId {
        // A state's rank is its number, and quicker to read where the kind is not a constant.
        StateId(self.store.ranked(self.layout().lanes.at(lane)) as u16)
    }

    /// The same in any frame.
    #[inline]
    pub(crate) fn lane_of(self, frame: usize, lane: usize) -> StateId {
        if frame == self.top() {
            return self.lane(lane);
        }
        let Layout { lanes, paused_lanes, .. } = self.layout();
        StateId(self.store.read(paused_lanes.at(frame * lanes.count as usize + lane)) as u16)
    }

    #[inline]
    pub(crate) fn is_active(self, state: StateId) -> bool {
        let model = self.model();
        model.is_within(self.lane(model.state(state).lanes.0 as usize), state)
    }

    /// Whether a frame holds `state`.
    #[inline]
    pub(crate) fn holds(self, frame: usize, state: StateId) -> bool {
        let model = self.model();
        model.is_within(self.lane_of(frame, model.state(state).lanes.0 as usize), state)
    }

    /// Whether a frame below the active one does.
    #[inline]
    pub(crate) fn is_below_top(self, state: StateId) -> bool {
        (0..self.top()).any(|frame| self.holds(frame, state))
    }

    /// A frame's innermost states, in file order. Outside a change of state they are its leaves.
    #[inline]
    pub(crate) fn leaves(self, frame: usize) -> impl DoubleEndedIterator<Item = StateId> {
        let lanes =
            (0..self.layout().lanes.count as usize).map(move |lane| self.lane_of(frame, lane));
        lanes.filter(|&state| state != StateId::NONE)
    }

    /// A frame's states, in file order.
    #[inline]
    pub fn frame(self, frame: usize) -> impl DoubleEndedIterator<Item = StateId> {
        self.leaves(frame).flat_map(move |leaf| self.model().state(leaf).path.iter().copied())
    }

    /// A frame's first leaf. Where it has none yet, the one that it is heading for.
    #[inline]
    pub(crate) fn first_leaf(self, frame: usize) -> StateId {
        let (model, innermost) = (self.model(), self.lane_of(frame, 0));
        if model.layout.width() == 1 && innermost != StateId::NONE {
            innermost
        } else {
            model.initial_leaf(innermost)
        }
    }

    /// The slot with the time of `state` in a frame that holds it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(crate) fn clock(self, frame: usize, state: StateId) -> Slot {
        let layout = self.layout();
        let clock = if layout.width() == 1 { 0 } else { self.model().state(state).clock.into() };
        if frame == self.top() {
            known(Kind::Clock, layout.clocks.at(clock))
        } else {
            layout.paused_clocks.at(frame * layout.width() + clock)
        }
    }

    /// Nanoseconds since a frame entered `state`, if it holds it.
    #[inline]
    pub fn time(self, frame: usize, state: StateId) -> Option<u64> {
        self.holds(frame, state).then(|| self.store.read(self.clock(frame, state)))
    }

    #[inline]
    pub(crate) fn seconds_in(self, frame: usize, state: StateId) -> f32 {
        self.time(frame, state).map_or(0.0, fsm_model::seconds)
    }

    pub(crate) fn time_in(self, state: impl Keyed) -> Option<Duration> {
        self.time(self.top(), id_of(self.catalog, state)?).map(Duration::from_nanos)
    }

    /// The slot and the bit that say whether a frame's state is still to have its `enter`.
    pub(super) fn owed_bit(self, frame: usize, state: StateId) -> (Slot, u64) {
        let place = frame * self.layout().width() + usize::from(self.model().state(state).clock);
        (self.layout().owed.at(place / 8), 1 << (place % 8))
    }

    pub(crate) fn is_owed(self, frame: usize, state: StateId) -> bool {
        let (slot, bit) = self.owed_bit(frame, state);
        self.store.read(slot) & bit != 0
    }

    /// The child that `parent` was last in, if it remembers one.
    #[inline]
    pub fn last_child(self, parent: StateId) -> Option<StateId> {
        let child = StateId(self.store.read(self.model().state(parent).record?) as u16);
        (child != StateId::NONE).then_some(child)
    }

    pub(crate) fn name(self) -> &'a str {
        self.store.name().get().unwrap_or(self.model().name())
    }
}
