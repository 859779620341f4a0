//! Works out all that a snapshot means for a definition, and only then changes the machine.

use super::check::check;
use super::mapping::Mapping;
use super::report::Notes;
use super::roster::Roster;
use super::{Migration, RestoreError, Snapshot};
use crate::agent::Edit;
use crate::catalog::Catalog;
use crate::store::Store;

/// What to do where a saved state, frame or value would be lost.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Policy {
    Refuse,
    Migrate,
}

pub(crate) fn restore<T: Clone + Default>(
    store: &mut dyn Store<Value = T>,
    catalog: &dyn Catalog,
    snapshot: &Snapshot<T>,
    policy: Policy,
) -> Result<Migration, RestoreError> {
    check(snapshot)?;
    let (roster, saved) = Roster::of_snapshot(snapshot);
    let (mapping, mut notes) = (Mapping::new(roster, catalog.model()), Notes::default());
    let agent = mapping.fit(&saved, &mut notes);
    mapping.compare_parameters(&mut notes);
    if let Some(refusal) = notes.refusal.filter(|_| policy == Policy::Refuse) {
        return Err(refusal);
    }
    agent.write(Edit { store, catalog });
    Ok(Migration(notes.adjustments))
}
