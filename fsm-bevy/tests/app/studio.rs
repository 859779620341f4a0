//! A game with an asset server that watches real folders.

use std::time::{Duration, Instant};

use bevy_app::TaskPoolPlugin;
use bevy_asset::io::AssetSourceBuilder;
use bevy_asset::{AssetApp, AssetPlugin, AssetServer, Assets, Handle, LoadState};
use bevy_ecs::prelude::*;
use bevy_scene::ScenePlugin;
use fsm_bevy::FsmMachine;
use fsm_bevy::prelude::*;
use fsm_core::Definition;
use tempfile::TempDir;

use crate::game::Game;

pub struct Studio {
    pub game: Game,
    /// Holds `assets`, which is the default source, and the source `mods`.
    pub folder: TempDir,
}

impl Studio {
    pub fn new<M: FsmMachine>(plugin: FsmPlugin<M>) -> Self {
        Self::with_assets(plugin, AssetPlugin::default())
    }

    /// `AssetPlugin` comes last, as it may in a game.
    pub fn with_assets<M: FsmMachine>(plugin: FsmPlugin<M>, assets: AssetPlugin) -> Self {
        let (mut game, folder) = (Game::new(plugin), tempfile::tempdir().unwrap());
        let [file_path, mods] = ["assets", "mods"].map(|source| {
            // A watcher may miss a file in a folder that is newer than itself.
            std::fs::create_dir_all(folder.path().join(source).join("parts")).unwrap();
            folder.path().join(source).to_str().unwrap().to_owned()
        });
        game.register_asset_source("mods", AssetSourceBuilder::platform_default(&mods, None));
        game.add_plugins((
            TaskPoolPlugin::default(),
            AssetPlugin { file_path, ..assets },
            ScenePlugin,
        ));
        game.finish();
        Self { game, folder }
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::write(self.folder.path().join("assets").join(name), text).unwrap();
    }

    pub fn load(&self, name: &'static str) -> Handle<FsmAsset> {
        self.game.world().resource::<AssetServer>().load(name)
    }

    /// Runs frames until `is_done`. The limit only keeps a failure from hanging.
    #[track_caller]
    pub fn until(&mut self, is_done: impl Fn(&mut Game) -> bool) {
        let start = Instant::now();
        while !is_done(&mut self.game) {
            assert!(start.elapsed() < Duration::from_mins(1), "it never happened");
            std::thread::sleep(Duration::from_millis(2));
            self.game.update();
        }
    }

    #[track_caller]
    pub fn until_failed(&mut self, asset: &Handle<FsmAsset>) -> String {
        let state = |game: &Game| game.world().resource::<AssetServer>().load_state(asset);
        self.until(|game| state(game).is_failed());
        let LoadState::Failed(error) = state(&self.game) else { unreachable!() };
        error.to_string()
    }

    /// Outlasts the watcher's delay of 300 ms and two polls of the parts, so that no earlier write can stand in for the next.
    pub fn settle(&mut self) {
        let start = Instant::now();
        self.until(|_| start.elapsed() > Duration::from_millis(800));
    }

    pub fn assets(&mut self) -> Mut<'_, Assets<FsmAsset>> {
        self.game.world_mut().resource_mut()
    }

    /// Makes an asset arrive at a moment of the test's choosing.
    pub fn supply(&mut self, asset: &Handle<FsmAsset>, name: &str, text: &str) {
        self.assets().insert(asset, Definition::from_bytes(name, text).unwrap().into()).unwrap();
    }
}
