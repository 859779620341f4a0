//! The words that generated conditions are written in, which games' handles use too.

use fsm_model::{Kind, RuleId, StateId, Type, seconds, wait_end};

use super::view::{known, retyped};
use super::{NO_FIELDS, View, fields_of};
use crate::catalog::{Catalog, Space, id_of};
use crate::handle::{Keyed, Parameter, Payload, Scalar, Trigger};
use crate::role::Role;
use crate::store::Read;

/// A time, to compare with a wait.
#[derive(Clone, Copy)]
pub struct Elapsed(pub(crate) u64);

impl Elapsed {
    /// Whether a wait of this many seconds is over.
    #[inline]
    pub fn reaches(self, seconds: f32) -> bool {
        wait_end(seconds).is_some_and(|end| self.0 >= end)
    }

    /// The same for a wait whose end is given exactly.
    #[inline]
    pub fn reaches_nanoseconds(self, end: u64) -> bool {
        self.0 >= end
    }
}

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// The value of a parameter or a setting.
    #[inline]
    pub fn get<K, T: Scalar, R: Role>(self, parameter: Parameter<K, T, R>) -> T {
        let kind = T::TYPE.kind();
        if R::IS_SETTING {
            return T::decode(self.setting(parameter.key, kind));
        }
        T::decode(match self.catalog.slot(parameter.key, kind) {
            Some(slot) if T::TYPE == Type::Enum => self
                .catalog
                .value_id(parameter.key, self.store.read(known(kind, slot)) as u32)
                .into(),
            Some(slot) if slot.kind == kind => self.store.read(known(kind, slot)),
            Some(timer) if timer.kind == Kind::Wide => seconds(self.store.read(timer)).encode(),
            Some(slot) => retyped(self.store.read(slot), kind),
            None => 0,
        })
    }

    /// Whether a trigger is set.
    #[inline]
    pub fn is_triggered<K>(self, trigger: Trigger<K, impl Role>) -> bool {
        self.catalog.slot(trigger.key, Kind::Byte).is_some_and(|slot| self.store.read(slot) != 0)
    }

    /// Whether a state is active.
    #[inline]
    pub fn is_in(self, state: impl Keyed) -> bool {
        id_of(self.catalog, state).is_some_and(|state| self.is_active(state))
    }

    /// Whether a paused frame holds a state.
    #[inline]
    pub fn is_paused(self, state: impl Keyed) -> bool {
        id_of(self.catalog, state).is_some_and(|state| self.is_below_top(state))
    }

    /// Whether a state is active and done.
    pub fn is_done(self, state: impl Keyed) -> bool {
        id_of(self.catalog, state).is_some_and(|state| self.overshoot(state).is_some())
    }

    /// The time of an active state.
    #[inline]
    pub fn time_spent_in(self, state: impl Keyed) -> Elapsed {
        let clock = self.model().state(StateId::at(state.key().position())).clock;
        Elapsed(self.store.read(self.layout().clocks.at(clock.into())))
    }

    /// The time in the slot with this cell.
    #[inline]
    pub fn timer(self, cell: usize) -> Elapsed {
        Elapsed(self.store.read(self.layout().slots[cell]))
    }

    /// The same for a `heldFor` timer.
    #[inline]
    pub fn held_for(self, cell: usize) -> Elapsed {
        self.timer(cell)
    }

    /// The seconds of the evaluated duration in this cell.
    #[inline]
    pub fn duration_in(self, cell: usize) -> f32 {
        f32::from_bits(self.store.read(self.layout().slots[cell]) as u32)
    }

    /// Whether the cooldown in this cell has time left.
    #[inline]
    pub fn is_cooling(self, cell: usize) -> bool {
        self.timer(cell).0 > 0
    }

    /// Whether a rule passes its gate at this index, which reads no message.
    pub fn passes_gate(self, rule: RuleId, gate: usize) -> bool {
        let rule = &self.model().rules[rule];
        self.passes(rule, &rule.gates[gate], NO_FIELDS)
    }

    /// The same in a round for `message`.
    pub fn passes_gate_on(self, message: &impl Payload, rule: RuleId, gate: usize) -> bool {
        let rule = &self.model().rules[rule];
        self.passes(rule, &rule.gates[gate], &fields_of(self.catalog, Some(message)))
    }

    /// The seconds that a state has been active for, or zero.
    #[inline]
    pub fn seconds_spent_in(self, state: impl Keyed) -> f32 {
        self.seconds_in(self.top(), StateId::at(state.key().position()))
    }

    /// Whether an active state has a tag.
    pub fn has_tag(self, tag: impl Keyed) -> bool {
        self.catalog.position(Space::Tag, tag.key()).is_some_and(|tag| self.is_tagged(tag as u16))
    }
}

/// The leaves that would take a transition, among the first 63 states.
#[derive(Default)]
pub struct Moving(u64);

impl Moving {
    /// Adds `leaves` if `is_enabled`, with no branch.
    #[inline(always)]
    pub fn add_if(&mut self, is_enabled: bool, leaves: &[impl Keyed]) {
        let bits = leaves.iter().fold(0, |bits, leaf| bits | 2 << leaf.key().position());
        self.0 |= core::hint::select_unpredictable(is_enabled, bits, 0);
    }

    /// Whether one of them is active.
    #[inline(always)]
    pub fn includes(self, agent: View<'_, impl Read, impl Catalog>) -> bool {
        let lanes = 0..agent.layout().lanes.count as usize;
        lanes.fold(0, |found, lane| found | self.0.wrapping_shr(agent.lane(lane).0.into())) & 1 == 1
    }
}
