//! Files as Bevy assets.

use std::collections::HashMap;
use std::sync::{Mutex, PoisonError};

use bevy_app::App;
use bevy_asset::io::Reader;
use bevy_asset::{Asset, AssetApp, AssetLoader, AssetPath, AssetServer, Assets, LoadContext};
use bevy_ecs::error::BevyError;
use bevy_reflect::{Reflect, TypePath};
use fsm_core::{Definition, LoadError};

use crate::parts::Files;
use crate::watch::{self, Watch};

/// A `.fsm` or `.fsmb` file and its parts, loaded: see [`FsmSource`](crate::FsmSource).
///
/// Handles that were looked up in one version of a file stay valid when it is reloaded. Errors and
/// warnings go to the log, in the words of `fsm check`.
#[derive(Asset, Reflect, Clone, Debug)]
#[reflect(opaque, Clone)]
pub struct FsmAsset(Definition);

impl FsmAsset {
    /// The rules, to look handles up in.
    pub fn definition(&self) -> &Definition {
        &self.0
    }
}

impl From<Definition> for FsmAsset {
    fn from(definition: Definition) -> Self {
        Self(definition)
    }
}

/// A game's `.meta` files name this type by its path, so it must not move or be renamed.
#[derive(TypePath, Debug)]
struct FsmLoader {
    histories: Mutex<HashMap<AssetPath<'static>, History>>,
    watch: Option<Watch>,
}

/// What the earlier loads of a file have left.
#[derive(Debug, Default)]
struct History {
    /// The last good version, whose handles the next must accept.
    version: Option<Definition>,
    /// Those of the last load, if it failed.
    errors: Option<String>,
}

impl History {
    fn accept(&mut self, definition: Definition) -> FsmAsset {
        if !definition.warnings().is_empty() {
            log::warn!("{}", definition.warnings());
        }
        *self = Self { version: Some(definition.clone()), errors: None };
        FsmAsset(definition)
    }

    /// Bevy tries a failed reload twice, and again at each `load`, and logs every failure.
    fn refuse(&mut self, error: LoadError) -> BevyError {
        let errors = error.to_string();
        if self.errors.as_ref() == Some(&errors) {
            let first = errors.lines().next().unwrap_or_default();
            return format!("the same errors as before, from \"{first}\" on").into();
        }
        self.errors = Some(errors);
        error.into()
    }
}

impl FsmLoader {
    /// None if it takes parts that have yet to be fetched.
    fn compile(
        &self,
        path: &AssetPath<'static>,
        files: &mut Files,
    ) -> Option<Result<FsmAsset, BevyError>> {
        let mut histories = self.histories.lock().unwrap_or_else(PoisonError::into_inner);
        let (history, name) = (histories.entry(path.clone()).or_default(), path.to_string());
        let outcome = match &history.version {
            Some(last) => last.reload_with(&name, |file| files.get(file)),
            None => Definition::load_with(&name, |file| files.get(file)),
        };
        if files.has_missed() {
            return None;
        }
        if let Some(watch) = &self.watch {
            watch.record(path, files.iter());
        }
        Some(match outcome {
            Ok(definition) => Ok(history.accept(definition)),
            Err(error) => Err(history.refuse(error)),
        })
    }
}

impl AssetLoader for FsmLoader {
    type Asset = FsmAsset;
    type Settings = ();
    type Error = BevyError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<FsmAsset, BevyError> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await?;
        let mut files = Files::new(context.path().clone(), bytes);
        // Each round uncovers another level of parts.
        loop {
            if let Some(outcome) = self.compile(context.path(), &mut files) {
                return outcome;
            }
            files.fetch_missed(context).await;
        }
    }

    fn extensions(&self) -> &[&str] {
        &["fsm", "fsmb"]
    }
}

/// Does nothing in an app without assets, or if the plugin of another machine has been here.
pub(crate) fn register(app: &mut App) {
    let world = app.world();
    if world.contains_resource::<AssetServer>() && !world.contains_resource::<Assets<FsmAsset>>() {
        let loader = FsmLoader { histories: Mutex::default(), watch: watch::register(app) };
        app.init_asset::<FsmAsset>()
            .register_asset_reflect::<FsmAsset>()
            .register_asset_loader(loader);
    }
}
