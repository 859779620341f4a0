//! Moves running agents onto other rules, with no snapshot in between.

use std::collections::HashSet;
use std::string::ToString;

use fsm_model::{Model, all_names};

use super::Migration;
use super::agent::Agent;
use super::mapping::Mapping;
use super::report::Notes;
use super::roster::Roster;
use crate::Standalone;
use crate::agent::{Edit, View};
use crate::catalog::Catalog;
use crate::machine::view;
use crate::store::{Read, Store};

/// The way from one model to another, for any number of agents. It fits them as `migrate` does.
pub(crate) struct Transfer<'a, C> {
    new: &'a C,
    mapping: Mapping<'a>,
}

impl<'a, C: Catalog> Transfer<'a, C> {
    pub(crate) fn between(old: &'a Model, new: &'a C) -> Self {
        Self { new, mapping: Mapping::new(Roster::of_model(old), new.model()) }
    }

    /// Makes `to` the agent in `from`, and lists what changed beyond [`Self::common_changes`].
    #[must_use]
    pub(crate) fn apply<T: Clone + Default>(
        &self,
        from: View<'_, impl Read<Value = T>, C>,
        to: &mut impl Store<Value = T>,
    ) -> Migration {
        let mut notes = Notes::default();
        self.mapping
            .fit(&Agent::read(from), &mut notes)
            .write(Edit { store: to, catalog: self.new });
        to.name_mut().clone_from(from.store.name());
        Migration(notes.adjustments)
    }

    /// What changes for every agent alike.
    pub(crate) fn common_changes(&self) -> Migration {
        let mut notes = Notes::default();
        self.mapping.compare_parameters(&mut notes);
        Migration(notes.adjustments)
    }
}

/// Moves a machine onto other rules.
pub fn switch<M: Standalone>(machine: &mut M, rules: &M::Rules) -> Migration {
    let (store, old) = machine.parts();
    if old == rules {
        return Migration::default();
    }
    let (transfer, mut moved) = (Transfer::between(old.model(), rules), M::with_rules(rules));
    let mut migration = transfer.apply(View { store, catalog: old }, moved.parts_mut().0);
    migration.0.extend(transfer.common_changes().0);
    machine.replace_with(moved);
    migration
}

/// The same for an agent that was made on compiled rules to wait for its file's. Unless it has
/// started it is still new, so the parameters that the game has left alone take the file's defaults.
pub fn switch_unused<M: Standalone>(machine: &mut M, rules: &M::Rules) -> Migration {
    let (old, is_new) = (view(machine), !machine.is_started());
    let untouched = old.model().parameters.iter().enumerate().filter(|&(index, parameter)| {
        is_new
            && old.store.read(parameter.slot) == old.model().default_in(old.variant(), index).bits()
    });
    let untouched: HashSet<_> =
        untouched.map(|(_, parameter)| parameter.name.to_string()).collect();
    let migration = switch(machine, rules);
    let (model, variant) = (rules.model(), view(machine).variant());
    for (index, parameter) in model.parameters.iter().enumerate() {
        if all_names(&parameter.name, &parameter.formerly).any(|name| untouched.contains(name)) {
            machine.parts_mut().0.write(parameter.slot, model.default_in(variant, index).bits());
        }
    }
    migration
}
