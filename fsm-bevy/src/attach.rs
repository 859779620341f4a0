//! Moves an entity onto its asset's rules, or makes it wait for them.

use bevy_ecs::prelude::*;
use bevy_ecs::world::DeferredWorld;
use fsm_core::__private::{renew_seed, switch, switch_unused};
use fsm_core::Migration;

use crate::library::Library;
use crate::lifecycle::Seat;
use crate::reflect::SavedFsm;
use crate::relay::{Relay, deliver};
use crate::request::Request;
use crate::scoped::Stack;
use crate::waiting::stop_waiting;
use crate::{Fsm, FsmMachine, FsmSource, FsmWaiting};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Occasion {
    SourceInserted,
    MachineInserted,
    AssetLoaded,
}

pub(crate) fn attach_later<M: FsmMachine>(
    world: &mut DeferredWorld<'_>,
    entity: Entity,
    occasion: Occasion,
) {
    if world.get::<FsmSource<M>>(entity).is_some() {
        world.commands().queue(move |world: &mut World| attach::<M>(world, entity, occasion));
    }
}

pub(crate) fn attach<M: FsmMachine>(world: &mut World, entity: Entity, occasion: Occasion) {
    let Some(source) = world.get::<FsmSource<M>>(entity).cloned() else { return };
    let rules = Library::<M>::rules_of(world, source.asset().id());
    let compiled = world.resource::<Library<M>>().compiled.clone();
    let is_compiled = compiled.is_some();
    let first = rules.clone().or(compiled);
    let mut found = world.entity_mut(entity);
    let is_reload = occasion == Occasion::AssetLoaded && !found.contains::<FsmWaiting<M>>();
    if rules.is_none() {
        found.insert_if_new(FsmWaiting::<M>(Vec::new()));
    }
    // An observer of that marker may have despawned it.
    let Some(first) = first.filter(|_| !found.is_despawned()) else { return };

    // Two loaded files share neither handles nor variants.
    let is_other_file = !is_compiled
        && !is_reload
        && found.get::<Fsm<M>>().is_some_and(|fsm| *fsm.parts().1 != first);
    if occasion == Occasion::SourceInserted
        && !is_other_file
        && let Some(mut fsm) = found.get_mut::<Fsm<M>>()
    {
        source.prepare(fsm.machine_mut(), entity);
    }
    // An asset must not bring back a machine that the game has removed.
    let has_had_one = is_reload || is_compiled && occasion == Occasion::AssetLoaded;
    let is_missing = !found.contains::<Fsm<M>>() && !has_had_one;
    // Inserting a machine comes back here, and does the rest.
    if let Some((fsm, migration)) = open_save::<M>(&mut found, &first) {
        let is_in_use = found.get::<Fsm<M>>().is_some_and(|old| old.is_started() || old.is_stopped);
        if is_in_use && !migration.is_empty() && occasion == Occasion::MachineInserted {
            // The scene may be about to bring the file that the save is for.
            found.resource_mut::<Library<M>>().attach_again(source.asset().id());
            found.insert_if_new(FsmWaiting::<M>(Vec::new()));
            return;
        }
        found.resource_mut::<Library<M>>().report(source.asset().id(), entity, &migration);
        if found.remove::<SavedFsm<M>>().contains::<Fsm<M>>() {
            assign(world, entity, fsm, is_other_file);
        } else {
            found.insert(fsm);
        }
    } else if is_missing {
        let mut machine = M::with_rules(&first);
        source.prepare(&mut machine, entity);
        found.insert(Fsm::new(machine));
    } else if let Some(rules) = rules {
        let migration = move_onto::<M>(world, entity, rules, is_reload);
        world.resource_mut::<Library<M>>().report(source.asset().id(), entity, &migration);
        if is_other_file {
            settle_in(world, entity, source, occasion);
        }
        deliver::<M>(world);
        stop_waiting::<M>(world, entity);
    }
}

/// For a loaded machine that has just come from another file.
fn settle_in<M: FsmMachine>(
    world: &mut World,
    entity: Entity,
    source: FsmSource<M>,
    occasion: Occasion,
) {
    let prepare = move |machine: &mut M| source.prepare(machine, entity);
    if let Some(mut waiting) = world.get_mut::<FsmWaiting<M>>(entity) {
        waiting.drop_handles(entity);
        waiting.put_first(Request::Write(Box::new(prepare)));
    } else if occasion == Occasion::SourceInserted
        && let Some(mut fsm) = world.get_mut::<Fsm<M>>(entity)
    {
        prepare(fsm.machine_mut());
    }
}

/// A damaged one stays where it is.
fn open_save<M: FsmMachine>(
    entity: &mut EntityWorldMut<'_>,
    rules: &M::Rules,
) -> Option<(Fsm<M>, Migration)> {
    let opened = entity.get::<SavedFsm<M>>()?.open(rules, M::migrate);
    let report =
        |error: &String| log::error!("cannot open the machine of {}: {error}", entity.id());
    opened.inspect_err(report).ok()
}

/// As a scene does to any other kind of machine. An insert would run the old one's exits.
fn assign<M: FsmMachine>(world: &mut World, entity: Entity, saved: Fsm<M>, is_other_file: bool) {
    let mut found = world.entity_mut(entity);
    if let Ok((mut fsm, mut seat)) = found.get_components_mut::<(&mut Fsm<M>, &mut Seat<M>)>() {
        seat.rules = Some(saved.parts().1.clone());
        *fsm = saved;
        renew_seed(fsm.machine_mut());
    }
    if let Some(mut waiting) = found.get_mut::<FsmWaiting<M>>() {
        if is_other_file {
            waiting.drop_handles(entity);
        }
        waiting.drop_direct_writes();
    }
    // Any call brings the markers up to date.
    Relay::<M>::call(&mut world.into(), entity, |_, _| {});
    deliver::<M>(world);
    stop_waiting::<M>(world, entity);
}

fn move_onto<M: FsmMachine>(
    world: &mut World,
    entity: Entity,
    rules: M::Rules,
    is_reload: bool,
) -> Migration {
    let mut migration = Migration::default();
    if world.get::<Fsm<M>>(entity).is_some_and(|fsm| *fsm.parts().1 != rules) {
        Relay::<M>::call(&mut world.into(), entity, |fsm, scribe| {
            let machine = fsm.machine_mut();
            let before = Stack::of(machine);
            migration =
                if is_reload { switch(machine, &rules) } else { switch_unused(machine, &rules) };
            if machine.seed().is_none() {
                renew_seed(machine);
            }
            if machine.is_started() {
                scribe.catch_up(Some(before), machine);
            }
        });
    }
    if let Some(mut seat) = world.get_mut::<Seat<M>>(entity) {
        seat.rules = Some(rules);
    }
    migration
}
