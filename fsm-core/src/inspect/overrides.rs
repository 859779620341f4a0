//! Puts a viewer's values in an agent's parameters for one call.
//!
//! The game's own values are back between calls. Otherwise a write of the overriding value would go
//! unseen, and be lost when the override ends.

use std::collections::BTreeMap;
use std::vec::Vec;

use fsm_model::{Model, Parameter, Slot, Type};

use crate::agent::{Edit, Status};
use crate::catalog::Catalog;
use crate::store::Store;

/// A viewer's value for one parameter.
#[derive(Clone, Copy)]
pub(super) struct Override {
    pub(super) bits: u64,
    /// A game reads such a parameter, and has no value of its own for it.
    is_output: bool,
}

impl Override {
    pub(super) fn new(model: &Model, parameter: usize, bits: u64) -> Self {
        Self { bits, is_output: model.changes_parameter(parameter) }
    }
}

/// What the overrides hide.
#[derive(Default)]
pub(super) struct Overridden(Vec<Hidden>);

struct Hidden {
    slot: Slot,
    games: u64,
}

impl Overridden {
    /// It takes the triggers out of `wanted`.
    #[cold]
    pub(super) fn apply(
        wanted: &mut BTreeMap<usize, Override>,
        mut agent: Edit<'_, impl Store, impl Catalog>,
    ) -> Self {
        let (model, mut hidden) = (agent.model(), Vec::new());
        wanted.retain(|&index, &mut Override { bits, is_output }| {
            let Parameter { slot, value_type, .. } = model.parameters[index];
            let games = agent.store.read(slot);
            agent.write_parameter(index, bits);
            if value_type == Type::Trigger {
                agent.flag(Status::TRIGGERED, true);
            } else if !is_output {
                hidden.push(Hidden { slot, games });
            }
            value_type != Type::Trigger
        });
        Self(hidden)
    }

    /// After the call. What a callback has `written` meanwhile is the game's newest value.
    #[inline]
    pub(super) fn lift(&self, store: &mut impl Store, written: &[Slot]) {
        for &Hidden { slot, games } in &self.0 {
            if written.iter().all(|other| other.cell != slot.cell) {
                store.write(slot, games);
            }
        }
    }
}
