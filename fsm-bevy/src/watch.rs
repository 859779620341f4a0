//! Reloads a machine when its file or one of its parts changes, by polling their contents.
//!
//! Bevy's watcher is not enough. Its asset server discards rename and removal events, and nothing else
//! can receive them. It records loader dependencies only for a load that succeeds, so it would miss the
//! repair of a part, and it overflows the stack once two files have included each other in turn.

use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use bevy_app::{App, PreUpdate};
use bevy_asset::{
    AssetLoadFailedEvent, AssetPath, AssetServer, AssetServerMode, AssetTrackingSystems,
};
use bevy_ecs::prelude::*;
use bevy_platform::time::Instant;
use bevy_tasks::IoTaskPool;

use crate::FsmAsset;
use crate::parts::Contents;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// How many consecutive polls must read a part's new contents, so that a partial write is not loaded.
const PART_STABLE_POLLS: u8 = 2;
/// The same for a machine's own file. It exceeds Bevy's debounce time, so an edit reloads only once.
const MACHINE_STABLE_POLLS: u8 = 4;

/// Shared by the loader, the system and the polling task. The asset server is never called with it
/// locked, since a single-threaded one runs the loader synchronously.
#[derive(Resource, Clone, Debug, Default)]
pub(crate) struct Watch(Arc<Mutex<WatchState>>);

#[derive(Debug, Default)]
struct WatchState {
    files_by_machine: HashMap<AssetPath<'static>, HashMap<AssetPath<'static>, WatchedFile>>,
    outdated_machines: HashSet<AssetPath<'static>>,
    /// None while a poll is running.
    next_poll: Option<Instant>,
}

/// None for a file that cannot be read, whatever the reason.
type Fingerprint = Option<u64>;

fn compute_fingerprint(bytes: Option<&[u8]>) -> Fingerprint {
    let mut hasher = DefaultHasher::new();
    bytes?.hash(&mut hasher);
    Some(hasher.finish())
}

#[derive(Debug)]
struct WatchedFile {
    loaded: Fingerprint,
    polled: Fingerprint,
    /// How many consecutive polls have read `polled`.
    poll_count: u8,
}

impl WatchedFile {
    fn new(loaded: Fingerprint) -> Self {
        Self { loaded, polled: loaded, poll_count: 0 }
    }

    /// Returns true once for each change that has lasted `stable_polls` polls.
    fn record_poll(&mut self, polled: Fingerprint, stable_polls: u8) -> bool {
        self.poll_count = if polled == self.polled { self.poll_count.saturating_add(1) } else { 1 };
        self.polled = polled;
        self.poll_count >= stable_polls && std::mem::replace(&mut self.loaded, polled) != polled
    }
}

impl Watch {
    /// Records the files that a load of `machine` has read, whether or not it succeeded.
    pub(crate) fn record<'a>(
        &self,
        machine: &AssetPath<'static>,
        files: impl Iterator<Item = (AssetPath<'static>, &'a Contents)>,
    ) {
        let files = files.map(|(path, contents)| {
            (path, WatchedFile::new(compute_fingerprint(contents.as_deref().ok())))
        });
        let files = files.collect();
        self.lock().files_by_machine.insert(machine.clone(), files);
    }

    /// The loader does not run for a file that cannot be opened.
    fn record_failure(&self, machine: &AssetPath<'static>) {
        let create_entry = || HashMap::from([(machine.clone(), WatchedFile::new(None))]);
        self.lock().files_by_machine.entry(machine.clone()).or_insert_with(create_entry);
    }

    async fn poll_files(self, server: AssetServer) {
        self.remove_unloaded(&server);
        let paths: HashSet<_> =
            self.lock().files_by_machine.values().flat_map(HashMap::keys).cloned().collect();
        let mut fingerprints = HashMap::new();
        for path in paths.into_iter().filter(|path| is_source_watched(&server, path)) {
            let bytes = read_bytes(&server, &path).await;
            fingerprints.insert(path, compute_fingerprint(bytes.as_deref()));
        }
        let WatchState { files_by_machine, outdated_machines, next_poll } = &mut *self.lock();
        for (machine, files) in files_by_machine {
            for (path, file) in files {
                let stable_polls =
                    if path == machine { MACHINE_STABLE_POLLS } else { PART_STABLE_POLLS };
                if fingerprints.get(path).is_some_and(|&it| file.record_poll(it, stable_polls)) {
                    outdated_machines.insert(machine.clone());
                }
            }
        }
        *next_poll = Some(Instant::now() + POLL_INTERVAL);
    }

    fn remove_unloaded(&self, server: &AssetServer) {
        let machines: Vec<_> = self.lock().files_by_machine.keys().cloned().collect();
        for machine in machines.iter().filter(|&machine| server.get_path_id(machine).is_none()) {
            self.lock().files_by_machine.remove(machine);
        }
    }

    fn lock(&self) -> MutexGuard<'_, WatchState> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A source without a watcher, such as an HTTP one, is not polled either.
fn is_source_watched(server: &AssetServer, path: &AssetPath<'_>) -> bool {
    server.get_source(path.source()).is_ok_and(|source| match server.mode() {
        AssetServerMode::Unprocessed => source.event_receiver().is_some(),
        AssetServerMode::Processed => source.processed_event_receiver().is_some(),
    })
}

async fn read_bytes(server: &AssetServer, path: &AssetPath<'_>) -> Option<Vec<u8>> {
    let source = server.get_source(path.source()).ok()?;
    let reader = match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => source.processed_reader().ok()?,
    };
    let mut bytes = Vec::new();
    reader.read(path.path()).await.ok()?.read_to_end(&mut bytes).await.ok()?;
    Some(bytes)
}

/// None in an app that does not watch its assets.
pub(crate) fn register(app: &mut App) -> Option<Watch> {
    app.world().get_resource::<AssetServer>().filter(|server| server.watching_for_changes())?;
    let watch = Watch::default();
    watch.lock().next_poll = Some(Instant::now());
    app.insert_resource(watch.clone())
        .add_systems(PreUpdate, reload_outdated.after(AssetTrackingSystems));
    Some(watch)
}

fn reload_outdated(
    watch: Res<Watch>,
    server: Res<AssetServer>,
    mut failures: MessageReader<AssetLoadFailedEvent<FsmAsset>>,
) {
    failures.read().for_each(|failure| watch.record_failure(&failure.path));
    let outdated_machines = std::mem::take(&mut watch.lock().outdated_machines);
    for machine in outdated_machines {
        log::info!("reloading {machine}, since its file or one of its parts has changed");
        server.reload(machine);
    }
    if watch.lock().next_poll.take_if(|time| *time <= Instant::now()).is_some() {
        IoTaskPool::get().spawn(watch.clone().poll_files(server.clone())).detach();
    }
}
