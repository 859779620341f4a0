//! The part of a generated module that is the same for every file.

mod include;
mod machine;
mod names;
mod states;

use fsm_model::{Kind, Model, RuleId, Slot, StateId};
pub use names::{ParseNameError, parse_name};
pub use states::{StateType, TagType, TypeVisitor};

use crate::Standalone;
use crate::agent::{NO_FIELDS, Tick, View};
use crate::catalog::{Catalog, Space, state_of};
use crate::handle::{Key, Keyed, Payload};
use crate::rules::{Choice, Rules};
use crate::store::{Read, Store};

/// A `Machine` that was generated from a file. Name it as a bound where generic code needs `Live`.
pub trait Generated: Standalone<Base = Self, Rules: Compiled> + Default {}

impl<M: Standalone<Base = M, Rules: Compiled> + Default> Generated for M {}

/// A file's model and its plan, as `match`es. A machine with no plan keeps these functions, which
/// are the reference search.
pub trait Compiled: Copy + PartialEq + Send + Sync + 'static {
    /// The module's `State`.
    type State: Keyed;
    /// The module's `Message`.
    type Message: Payload;
    /// The file.
    const MODEL: &'static Model;
    /// Its bytes and those of its parts, for the viewer.
    #[cfg(feature = "inspect")]
    const FILES: &'static [crate::inspect::protocol::SourceFile];

    /// The first enabled transition of an active leaf, among those without `on`.
    fn poll(leaf: Self::State, agent: View<'_, impl Read, Self>) -> Option<Choice> {
        agent.search(id(leaf), None, NO_FIELDS).map(|rule| Choice::of(Self::MODEL, rule))
    }

    /// False only if `poll` would give nothing for any active leaf.
    #[inline(always)]
    fn may_fire(_agent: View<'_, impl Read, Self>) -> bool {
        true
    }

    /// Calls `arm` with the state at the place `leaf`, as a constant if the machine is small. Given an
    /// enum, the optimiser would know its range, and turn any branching into a jump table.
    #[inline(always)]
    fn with_leaf<T>(leaf: u16, arm: impl FnOnce(Self::State) -> T) -> T {
        arm(Self::State::from_key(Key::at(leaf.into())))
    }

    /// As `poll`, among those on `message`.
    fn answer(
        leaf: Self::State,
        message: &Self::Message,
        agent: View<'_, impl Read, Self>,
    ) -> Option<Choice> {
        let found =
            agent.with_fields(message, |index, fields| agent.search(id(leaf), Some(index), fields));
        found.map(|rule| Choice::of(Self::MODEL, rule))
    }

    /// Runs the `heldFor` timers.
    fn hold(timers: &mut Tick<'_, impl Store, Self>) {
        timers.search();
    }

    /// Runs the quiet reactions without `on`, and gives the first other one that is enabled.
    fn react(tick: &mut Tick<'_, impl Store, Self>) -> Option<RuleId> {
        tick.react()
    }
}

fn id(state: impl Keyed) -> StateId {
    StateId::at(state.key().position())
}

impl<C: Compiled> Catalog for C {
    #[inline(always)]
    fn model(&self) -> &Model {
        C::MODEL
    }

    #[cfg(feature = "inspect")]
    fn origin(&self) -> crate::inspect::protocol::Origin {
        crate::inspect::protocol::Origin { files: C::FILES.into(), is_compiled: true }
    }

    #[inline(always)]
    fn key(&self, _: Space, position: usize) -> Key {
        Key::at(position)
    }

    #[inline(always)]
    fn position(&self, _: Space, key: Key) -> Option<usize> {
        Some(key.position())
    }

    #[inline(always)]
    fn slot(&self, parameter: Key, _: Kind) -> Option<Slot> {
        Some(C::MODEL.parameters[parameter.position()].slot)
    }

    #[inline(always)]
    fn field_position(&self, _: usize, field: usize) -> usize {
        field
    }

    #[inline(always)]
    fn value_position(&self, parameter: Key, id: u32) -> Option<u32> {
        ((id as usize) < C::MODEL.parameters[parameter.position()].values.len()).then_some(id)
    }
}

impl<C: Compiled> Rules<C::Message> for C {
    #[inline(always)]
    fn hold(&self, timers: &mut Tick<'_, impl Store, Self>) {
        C::hold(timers);
    }

    #[inline(always)]
    fn react(&self, tick: &mut Tick<'_, impl Store, Self>) -> Option<RuleId> {
        C::react(tick)
    }

    #[inline(always)]
    fn may_fire(&self, store: &impl Read) -> bool {
        C::may_fire(View { store, catalog: self })
    }

    #[inline(always)]
    fn with_leaf<T>(&self, leaf: StateId, arm: impl FnOnce(StateId) -> T) -> T {
        C::with_leaf(
            leaf.position() as u16,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |leaf| arm(id(leaf)),
        )
    }

    #[inline(always)]
    fn poll(&self, leaf: StateId, store: &impl Read) -> Option<Choice> {
        C::poll(state_of(self, leaf), View { store, catalog: self })
    }

    #[inline(always)]
    fn answer(&self, leaf: StateId, message: &C::Message, store: &impl Read) -> Option<Choice> {
        C::answer(state_of(self, leaf), message, View { store, catalog: self })
    }
}
