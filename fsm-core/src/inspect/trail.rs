//! Notices that an agent was changed between two calls in a way that no script line says.

use std::vec::Vec;

use fsm_model::{Layout, Model, Slot};

use crate::agent::{Status, View};
use crate::catalog::Catalog;
use crate::store::Read;

/// Each slot but the parameters, as the last call left it. It is empty before the first.
#[derive(Default)]
pub(super) struct Trail(Vec<u64>);

impl Trail {
    #[inline]
    pub(super) fn copy(&mut self, agent: View<'_, impl Read, impl Catalog>) {
        self.0.clear();
        self.0.extend(others(agent.model()).iter().map(|&slot| agent.store.read(slot)));
    }

    /// Whether only inputs differ, which `set`, `variant` and `seed` repeat.
    #[inline]
    pub(super) fn leads_to(&self, agent: View<'_, impl Read, impl Catalog>) -> bool {
        let (layout, slots) = (agent.layout(), others(agent.model()));
        self.0.len() == slots.len()
            && slots.iter().zip(&self.0).all(|(&slot, &left)| {
                let difference = agent.store.read(slot) ^ left;
                difference == 0 || is_input(slot, difference, layout)
            })
    }
}

/// The slots after the parameters, which the log follows by itself.
#[inline]
fn others(model: &Model) -> &[Slot] {
    &model.layout.slots[model.parameters.len()..]
}

fn is_input(slot: Slot, difference: u64, layout: &Layout) -> bool {
    slot == layout.status && difference == u64::from(Status::TRIGGERED.0)
        || Some(slot) == layout.variant
        || layout.generator.is_some_and(|it| slot == it.state || slot == it.origin)
}
