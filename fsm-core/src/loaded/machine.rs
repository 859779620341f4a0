//! One agent of a loaded definition.

use core::fmt;

use super::{ActionHandle, Definition, LoadedMarker, LoadedMessage, StateHandle};
use crate::access::format_machine;
use crate::agent::{are_equal, initialised};
use crate::machine::Parts;
use crate::snapshot::switch;
use crate::standalone::Spawn;
use crate::store::Heap;
use crate::{LoadError, Migration, StateMachine};

/// One agent of a [`Definition`], with a `T` on each frame of its stack.
///
/// It allocates when it is spawned or cloned, and never while it runs.
#[derive(Clone)]
pub struct LoadedMachine<T = ()> {
    store: Heap<T>,
    definition: Definition,
}

impl<T: Clone + Default> LoadedMachine<T> {
    /// Moves onto another version of its definition, as [`StateMachine::migrate`] would. On the
    /// version that it runs already, this compares a pointer.
    ///
    /// Handles stay valid if `definition` came from [`Definition::reload`] or from a watcher.
    pub fn reload(&mut self, definition: &Definition) -> Migration {
        switch(self, definition)
    }

    /// The definition that it runs.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }
}

#[cfg(feature = "serde")]
impl<T: Clone + Default + serde::Serialize> serde::Serialize for LoadedMachine<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.snapshot().serialize(serializer)
    }
}

impl<T: Clone + Default> Spawn for LoadedMachine<T> {
    fn adopt(definition: &Definition) -> Option<Result<Definition, LoadError>> {
        Some(Ok(definition.clone()))
    }

    fn with_rules(definition: &Definition) -> Self {
        Self {
            store: initialised(Heap::blank(&definition.0.model.layout), definition),
            definition: definition.clone(),
        }
    }
}

impl<T: PartialEq> PartialEq for LoadedMachine<T> {
    fn eq(&self, other: &Self) -> bool {
        self.definition == other.definition
            && are_equal(&self.store, &other.store, &self.definition)
    }
}

impl<T: Eq> Eq for LoadedMachine<T> {}

impl<T> Parts<LoadedMessage, T> for LoadedMachine<T> {
    type Store = Heap<T>;
    type Rules = Definition;

    #[inline(always)]
    fn parts(&self) -> (&Heap<T>, &Definition) {
        (&self.store, &self.definition)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut Heap<T>, &Definition) {
        (&mut self.store, &self.definition)
    }
}

impl<T: Clone + Default> StateMachine for LoadedMachine<T> {
    type State = StateHandle;
    type Action = ActionHandle;
    type Message = LoadedMessage;
    type Value = T;
    type Marker = LoadedMarker;
    type Base = Self;
}

impl<T: Clone + Default> fmt::Debug for LoadedMachine<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_machine(self, f)
    }
}
