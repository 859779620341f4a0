//! The rules that each asset gives the entities of one type of machine.

use std::collections::HashMap;

use bevy_app::{App, PreUpdate};
use bevy_asset::{AssetId, AssetTrackingSystems, Assets};
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use fsm_core::{Definition, Migration};

use crate::adjustments::Reported;
use crate::attach::{Occasion, attach};
use crate::markers::Spelling;
use crate::reflect::SavedFsm;
use crate::{FsmAsset, FsmMachine, FsmSource};

#[derive(Resource)]
pub(crate) struct Library<M: FsmMachine> {
    pub(crate) compiled: Option<M::Rules>,
    /// Has an entry for each asset that such an entity has followed.
    shelves: HashMap<AssetId<FsmAsset>, Shelf<M>>,
}

struct Shelf<M: FsmMachine> {
    /// The version that was last looked at.
    seen: Option<Definition>,
    /// The last version that `M` could run.
    rules: Option<M::Rules>,
    /// Whether some of the asset's entities may not be on those rules yet.
    has_news: bool,
    reported: Reported,
}

impl<M: FsmMachine> Library<M> {
    /// What the asset's entities should run, unless they have to wait.
    pub(crate) fn rules_of(world: &mut World, id: AssetId<FsmAsset>) -> Option<M::Rules> {
        let asset = world.get_resource::<Assets<FsmAsset>>().and_then(|it| it.get(id)).cloned();
        let mut library = world.resource_mut::<Self>();
        if library.compiled.is_some() && !M::IS_LIVE {
            return library.compiled.clone();
        }
        let shelf = library.shelves.entry(id).or_insert_with(Shelf::new);
        if let Some(asset) = asset {
            shelf.restock(&asset);
        }
        shelf.rules.clone()
    }

    /// Has the asset's entities looked at in the next frame.
    pub(crate) fn attach_again(&mut self, id: AssetId<FsmAsset>) {
        if let Some(shelf) = self.shelves.get_mut(&id) {
            shelf.has_news = true;
        }
    }

    pub(crate) fn report(&mut self, id: AssetId<FsmAsset>, entity: Entity, migration: &Migration) {
        if let Some(Shelf { seen, reported, .. }) = self.shelves.get_mut(&id) {
            reported.report(seen.as_ref().map_or("", Definition::name), entity, migration);
        }
    }
}

impl<M: FsmMachine> Shelf<M> {
    fn new() -> Self {
        Self { seen: None, rules: None, has_news: false, reported: Reported::default() }
    }

    fn restock(&mut self, asset: &FsmAsset) {
        let definition = asset.definition();
        if self.seen.as_ref() == Some(definition) {
            return;
        }
        self.seen = Some(definition.clone());
        match M::adopt(definition) {
            Some(Ok(rules)) => {
                (self.rules, self.has_news) = (Some(rules), true);
                self.reported = Reported::default();
            }
            Some(Err(error)) => log::error!("`{}`: {error}", definition.name()),
            None => {}
        }
    }
}

pub(crate) fn register<M: FsmMachine>(app: &mut App) {
    let compiled = M::compiled_rules();
    if compiled.is_none() {
        let systems = (look_for_markers::<M>, report_saves_without_source::<M>);
        app.add_systems(PreUpdate, systems.after(AssetTrackingSystems));
    }
    app.insert_resource(Library::<M> { compiled, shelves: HashMap::new() })
        .add_systems(PreUpdate, follow_assets::<M>.after(AssetTrackingSystems));
}

fn follow_assets<M: FsmMachine>(
    assets: Option<Res<Assets<FsmAsset>>>,
    mut library: ResMut<Library<M>>,
    sources: Query<(Entity, &FsmSource<M>), Allow<Disabled>>,
    mut commands: Commands,
) {
    let Some(assets) = assets else { return };
    library.shelves.retain(|&id, shelf| {
        let followers = || sources.iter().filter(move |(_, source)| source.asset().id() == id);
        match assets.get(id) {
            Some(asset) => shelf.restock(asset),
            None if followers().next().is_none() => return false,
            None => {}
        }
        if std::mem::take(&mut shelf.has_news) {
            for (entity, _) in followers() {
                commands
                    .queue(move |it: &mut World| attach::<M>(it, entity, Occasion::AssetLoaded));
            }
        }
        true
    });
}

/// A file that has been loaded ahead of its first entity may have a marker's name too.
fn look_for_markers<M: FsmMachine>(
    assets: Option<Res<Assets<FsmAsset>>>,
    mut spelling: ResMut<Spelling<M>>,
) {
    for (_, asset) in assets.iter().filter(|it| it.is_changed()).flat_map(|it| it.iter()) {
        if let Some(Ok(rules)) = M::adopt(asset.definition()) {
            spelling.look_in(&rules);
        }
    }
}

type WithoutSource<M> = (Added<SavedFsm<M>>, Without<FsmSource<M>>);

fn report_saves_without_source<M: FsmMachine>(saves: Query<Entity, WithoutSource<M>>) {
    for entity in &saves {
        log::error!("the saved machine of {entity} has no rules, and waits for an `FsmSource`");
    }
}
