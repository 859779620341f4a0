//! What stands in for the generated enums in a loaded machine.

use core::marker::PhantomData;

use smallvec::SmallVec;

use crate::Scalar;
use crate::handle::{Key, Keyed, Marked, Payload};

/// Marks the parameter handles of loaded machines: `Parameter<LoadedMarker, f32>`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LoadedMarker {}

/// A state of a loaded definition: see [`Definition::state`](crate::Definition::state). Its name
/// is in [`Outline::state`](crate::outline::Outline::state).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHandle(pub(super) Key);

impl StateHandle {
    /// A small number for indexing a game's own tables. It is the state's place in the file as
    /// first loaded; states that a reload adds get the next numbers.
    #[inline]
    pub fn index(self) -> usize {
        self.0.position()
    }
}

/// An action of a loaded definition: see [`Definition::action`](crate::Definition::action).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ActionHandle(pub(super) Key);

impl ActionHandle {
    /// A small number for indexing a game's own tables, as [`StateHandle::index`] is.
    #[inline]
    pub fn index(self) -> usize {
        self.0.position()
    }
}

/// A tag of a loaded definition: see [`Definition::tag`](crate::Definition::tag).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TagHandle(pub(super) Key);

impl crate::Tag<LoadedMarker> for TagHandle {}

/// A variant of a loaded definition: see [`Definition::variant`](crate::Definition::variant).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct VariantHandle(pub(super) Key);

impl Marked for LoadedMarker {
    type Variant = VariantHandle;
}

macro_rules! keyed {
    ($($handle:ty),+) => {$(
        impl Keyed for $handle {
            #[inline(always)]
            fn key(self) -> Key {
                self.0
            }

            #[inline(always)]
            fn from_key(key: Key) -> Self {
                Self(key)
            }
        }
    )+};
}

keyed!(StateHandle, ActionHandle, TagHandle, VariantHandle);

/// A kind of message in a loaded definition: see [`Definition::message`](crate::Definition::message).
///
/// Send it as it is, with every field zero, or fill fields in with [`MessageHandle::with`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MessageHandle(pub(super) Key);

impl MessageHandle {
    /// A message of this kind with one field set.
    pub fn with<T: Scalar>(self, field: FieldHandle<T>, value: T) -> LoadedMessage {
        LoadedMessage::from(self).with(field, value)
    }
}

/// A field of a message in a loaded definition: see [`Definition::field`](crate::Definition::field).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldHandle<T> {
    message: Key,
    position: usize,
    value: PhantomData<T>,
}

impl<T> FieldHandle<T> {
    pub(super) fn new(message: Key, position: usize) -> Self {
        Self { message, position, value: PhantomData }
    }
}

/// A message for a loaded machine. It allocates only if it has more than four fields.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LoadedMessage {
    key: Key,
    /// Never ends in a zero, so that equal messages compare equal.
    fields: SmallVec<u64, 4>,
}

impl LoadedMessage {
    /// Which message this is.
    pub fn handle(&self) -> MessageHandle {
        MessageHandle(self.key)
    }

    /// Sets a field. One of another message fails an assertion in debug builds, and is otherwise
    /// ignored.
    #[must_use]
    pub fn with<T: Scalar>(mut self, field: FieldHandle<T>, value: T) -> Self {
        debug_assert!(field.message == self.key, "this field belongs to another message");
        if field.message == self.key {
            self.fields.resize(self.fields.len().max(field.position + 1), 0);
            self.fields[field.position] = value.encode();
        }
        self.trimmed()
    }

    /// A field's value, if the field belongs to this message.
    pub fn get<T: Scalar>(&self, field: FieldHandle<T>) -> Option<T> {
        (field.message == self.key).then(|| T::decode(self.field(field.position)))
    }

    fn trimmed(mut self) -> Self {
        while self.fields.last() == Some(&0) {
            self.fields.pop();
        }
        self
    }
}

impl From<MessageHandle> for LoadedMessage {
    #[inline]
    fn from(handle: MessageHandle) -> Self {
        Self { key: handle.0, fields: SmallVec::new() }
    }
}

impl Payload for LoadedMessage {
    #[inline]
    fn key(&self) -> Key {
        self.key
    }

    #[inline]
    fn field(&self, position: usize) -> u64 {
        self.fields.get(position).copied().unwrap_or(0)
    }

    fn build(key: Key, fields: &[u64]) -> Self {
        Self { key, fields: fields.into() }.trimmed()
    }
}
