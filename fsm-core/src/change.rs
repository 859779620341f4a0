//! A change of state, as callbacks see it.

use core::fmt;
use core::marker::PhantomData;

use fsm_model::{Effect, Reason, StateId};

use crate::StateMachine;
use crate::catalog::{Catalog, Space, state_of};
use crate::debug::{ChangeLine, LeafNames, Line};
use crate::handle::Payload;
use crate::outline::TransitionInfo;

#[derive(Clone, Copy)]
pub(crate) struct Flight {
    pub(crate) effect: Effect,
    pub(crate) from: StateId,
    pub(crate) to: StateId,
    /// None for a request from code.
    pub(crate) rule: Option<u32>,
}

/// The leaves that a change leaves and enters. Each is a run of lanes, some of which may be
/// empty. Without regions there are none, and the flight names the only leaf.
#[derive(Clone, Copy)]
pub(crate) struct Leaves<'a> {
    pub(crate) left: &'a [StateId],
    pub(crate) entered: &'a [StateId],
}

impl Leaves<'_> {
    pub(crate) const NONE: Self = Self { left: &[], entered: &[] };
}

/// A transition or a request that is being taken, or has just been.
///
/// `Display` gives the debug line without the agent's name:
/// `Patrol -> Chase (transition: wasHit is set)`.
pub struct Change<'a, M> {
    catalog: &'a dyn Catalog,
    flight: Flight,
    leaves: Leaves<'a>,
    message: Option<usize>,
    machine: PhantomData<fn() -> M>,
}

impl<M> Copy for Change<'_, M> {}

impl<M> Clone for Change<'_, M> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, M: StateMachine> Change<'a, M> {
    #[inline(always)]
    pub(crate) fn new(
        catalog: &'a dyn Catalog,
        flight: Flight,
        leaves: Leaves<'a>,
        message: Option<&M::Message>,
    ) -> Self {
        let message = message.and_then(|message| catalog.position(Space::Message, message.key()));
        Self { catalog, flight, leaves, message, machine: PhantomData }
    }

    /// The first leaf that is left or paused. If only an action is reported, the state that owns
    /// the transition, or the first active leaf for the machine's own `anyState`.
    pub fn from(&self) -> M::State {
        state_of(self.catalog, self.flight.from)
    }

    /// Where the machine is going. In [`Behavior::changed`](crate::Behavior::changed) this is the
    /// first leaf entered or resumed; before that it is the target, which may have children.
    pub fn to(&self) -> M::State {
        state_of(self.catalog, self.flight.to)
    }

    /// Every leaf that is left or paused, in file order. The first is [`Change::from`].
    pub fn left(&self) -> impl Iterator<Item = M::State> + use<'a, M> {
        self.all(self.flight.from, self.leaves.left)
    }

    /// Every leaf that is entered or resumed, in file order. The first is [`Change::to`], and before
    /// [`Behavior::changed`](crate::Behavior::changed) that is the only one.
    pub fn entered(&self) -> impl Iterator<Item = M::State> + use<'a, M> {
        self.all(self.flight.to, self.leaves.entered)
    }

    fn all(
        &self,
        first: StateId,
        leaves: &'a [StateId],
    ) -> impl Iterator<Item = M::State> + use<'a, M> {
        let catalog = self.catalog;
        [first]
            .into_iter()
            .chain(leaves.iter().skip(1).copied().filter(|&id| id != StateId::NONE))
            .map(move |id| state_of(catalog, id))
    }

    /// Whether it is a plain transition, a push, a pop, a clear, or only an action.
    pub fn effect(&self) -> Effect {
        self.flight.effect
    }

    /// The file's transition, or `None` if code asked for the change.
    pub fn transition(&self) -> Option<TransitionInfo<'a, M>> {
        self.flight.rule.map(|index| TransitionInfo::new(self.catalog, index as usize))
    }

    /// Why, in the file's wording.
    pub fn reason(&self) -> Reason<'a> {
        let model = self.catalog.model();
        let transition = self.flight.rule.map(|index| &model.rules[index as usize]);
        model.reason(transition, self.message)
    }

    fn parts(&self, agent: &'a str) -> ChangeLine<'a> {
        let Flight { effect, from, to, .. } = self.flight;
        let name = |state| &*self.catalog.model().state(state).name;
        let [left, entered] =
            [(from, self.leaves.left), (to, self.leaves.entered)].map(|(first, all)| LeafNames {
                model: self.catalog.model(),
                first,
                others: all.get(1..).unwrap_or_default(),
            });
        ChangeLine {
            agent,
            from: name(from),
            to: name(to),
            left,
            entered,
            effect,
            reason: self.reason(),
        }
    }

    pub(crate) fn line(&self, agent: &'a str) -> Line<'a> {
        Line::Change(self.parts(agent))
    }
}

impl<M: StateMachine> fmt::Display for Change<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.parts("").write_without_agent(f)
    }
}

impl<M: StateMachine> fmt::Debug for Change<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Change({self})")
    }
}
