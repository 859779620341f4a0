//! What an outline says of a state.

use core::fmt;

use fsm_model::{Duration, StateId, Value};

use super::{MessageInfo, StateInfo, TransitionInfo, spelt};
use crate::StateMachine;
use crate::catalog::{Catalog, state_of};

impl<'a, M: StateMachine> StateInfo<'a, M> {
    pub(super) fn unless_root(catalog: &'a dyn Catalog, id: StateId) -> Option<Self> {
        (id != StateId::MACHINE).then(|| Self::new(catalog, id))
    }

    /// The name that it is declared under, without its scopes: `Windup`.
    pub fn short_name(self) -> &'a str {
        self.name().rsplit('.').next().unwrap_or_default()
    }

    /// The file that fills it by `include`, as a path from the machine's folder.
    pub fn part(self) -> Option<&'a str> {
        self.model().state(self.id).part.as_deref()
    }

    /// Its full name: `Jab.Windup`.
    pub fn name(self) -> &'a str {
        &self.model().state(self.id).name
    }

    /// The names in its `formerly`.
    pub fn formerly(self) -> impl ExactSizeIterator<Item = &'a str> {
        self.model().state(self.id).formerly.iter().map(|name| &**name)
    }

    /// Its place in [`Outline::states`](super::Outline::states).
    pub fn index(self) -> usize {
        self.id.position()
    }

    /// The value that game code names the state by.
    pub fn handle(self) -> M::State {
        state_of(self.catalog, self.id)
    }

    /// The state that holds this one, unless it is a top-level state.
    pub fn parent(self) -> Option<Self> {
        Self::unless_root(self.catalog, self.model().state(self.id).parent)
    }

    /// Its children, in file order.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.model().children(self.id).map(move |id| Self::new(self.catalog, id))
    }

    /// Whether it has no children.
    pub fn is_leaf(self) -> bool {
        self.model().state(self.id).is_leaf()
    }

    /// Whether it is the `initialState` of its parent, or of the machine.
    pub fn is_initial(self) -> bool {
        self.model().state(self.model().state(self.id).parent).initial == self.id
    }

    /// Whether all of its children are active together.
    pub fn is_parallel(self) -> bool {
        self.model().state(self.id).parallel
    }

    /// Whether a transition from outside may cut it short without `force`.
    pub fn is_interruptible(self) -> bool {
        self.model().state(self.id).interruptible
    }

    /// Whether its parent ends here.
    pub fn is_final(self) -> bool {
        self.model().state(self.id).is_final
    }

    /// Its `tags`.
    pub fn tags(self) -> impl ExactSizeIterator<Item = &'a str> {
        let model = self.model();
        model.state(self.id).tags.iter().map(|&tag| &*model.tags[usize::from(tag)])
    }

    /// Its `duration`, as seconds or as the file's expression.
    pub fn duration(self) -> Option<impl fmt::Display + use<'a, M>> {
        let (model, duration) = (self.model(), self.model().state(self.id).duration?);
        Some(fmt::from_fn(move |f| match duration {
            Duration::Fixed(seconds) => write!(f, "{}", Value::Float(seconds)),
            Duration::Evaluated(id, _) => write!(f, "{}", model.spell(model.expression(id))),
        }))
    }

    /// Each entry of its `setOnEnter`, as `combo = 0`.
    pub fn set_on_enter(self) -> impl ExactSizeIterator<Item = impl fmt::Display> {
        spelt(self.model(), &self.model().state(self.id).on_enter)
    }

    /// Each entry of its `setOnExit`.
    pub fn set_on_exit(self) -> impl ExactSizeIterator<Item = impl fmt::Display> {
        spelt(self.model(), &self.model().state(self.id).on_exit)
    }

    /// The messages in its `defer`.
    pub fn deferred(self) -> impl ExactSizeIterator<Item = MessageInfo<'a, M>> {
        let indices = self.model().state(self.id).defer.iter();
        indices.map(move |&index| MessageInfo::new(self.catalog, index.into()))
    }

    /// Its `reactions`.
    pub fn reactions(self) -> impl ExactSizeIterator<Item = TransitionInfo<'a, M>> {
        TransitionInfo::all(self.catalog, self.model().state(self.id).reactions)
    }

    /// Its `anyState` list, then its `transitions`.
    pub fn transitions(self) -> impl ExactSizeIterator<Item = TransitionInfo<'a, M>> {
        TransitionInfo::all(self.catalog, self.model().state(self.id).owned())
    }
}
