//! How a game's handles map onto a model.

use fsm_model::{Kind, Model, Slot, StateId};

use crate::handle::{Key, Keyed};

/// A namespace of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Space {
    State,
    Parameter,
    Message,
    Action,
    Tag,
    Setting,
    Variant,
}

/// A model, and how a game's handles map onto it. Handles outlive reloads; positions do not.
pub trait Catalog {
    fn model(&self) -> &Model;

    /// What the model was read from.
    #[cfg(feature = "inspect")]
    fn origin(&self) -> crate::inspect::protocol::Origin;

    /// The key of what the model declares at `position`.
    fn key(&self, space: Space, position: usize) -> Key;

    /// The inverse of `key`, or `None` for a handle that is foreign or whose name is gone.
    fn position(&self, space: Space, key: Key) -> Option<usize>;

    /// Where an agent keeps the parameter of a handle of this kind, which a reload may have changed.
    fn slot(&self, parameter: Key, kind: Kind) -> Option<Slot>;

    /// Where a game's message holds a field of the model's.
    fn field_position(&self, message: usize, field: usize) -> usize;

    /// What a game calls the value at this position in an enum's list.
    #[inline(always)]
    fn value_id(&self, _parameter: Key, position: u32) -> u32 {
        position
    }

    /// The inverse of `value_id`, or `None` for a value that is gone.
    fn value_position(&self, parameter: Key, id: u32) -> Option<u32>;
}

/// The game's name for a state.
#[inline(always)]
pub(crate) fn state_of<S: Keyed>(catalog: &(impl Catalog + ?Sized), state: StateId) -> S {
    S::from_key(catalog.key(Space::State, state.position()))
}

/// The inverse of [`state_of`].
#[inline(always)]
pub(crate) fn id_of(catalog: &(impl Catalog + ?Sized), state: impl Keyed) -> Option<StateId> {
    catalog.position(Space::State, state.key()).map(StateId::at)
}
