//! Tells the log what moving machines onto other rules has changed.

use bevy_ecs::prelude::*;
use fsm_core::{Adjustment, Migration};
use log::Level;

/// What has been said of one version of an asset. A crowd would say it once for each entity.
#[derive(Default)]
pub(crate) struct Reported(Vec<Adjustment>);

impl Reported {
    pub(crate) fn report(&mut self, machine: &str, entity: Entity, migration: &Migration) {
        for adjustment in migration.adjustments() {
            if !self.0.contains(adjustment) {
                log::log!(level(adjustment), "`{machine}`: {adjustment} (first for {entity})");
                self.0.push(adjustment.clone());
            }
        }
    }
}

/// Whatever is not known to be harmless is a loss.
fn level(adjustment: &Adjustment) -> Level {
    match adjustment {
        Adjustment::ParameterAdded(_)
        | Adjustment::ParameterRenamed { .. }
        | Adjustment::ValueConverted(_)
        | Adjustment::StateAdded(_)
        | Adjustment::StateRenamed { .. }
        | Adjustment::StateMoved(_) => Level::Info,
        _ => Level::Warn,
    }
}
