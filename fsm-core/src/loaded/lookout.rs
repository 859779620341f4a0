//! Notices that files may have changed.

use core::time::Duration;
use std::collections::BTreeSet;
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Instant, SystemTime};
use std::vec::Vec;

use notify_debouncer_mini::notify::{self, RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{
    DebounceEventResult, DebouncedEventBatch, DebouncedEventKind, Debouncer, new_debouncer,
};

/// How long a file must be left alone before it is read, since saving takes several steps.
const SETTLE: Duration = Duration::from_millis(40);
/// How often to check the stamps, and to read again while a file or its watch is failing.
const RETRY: Duration = Duration::from_millis(250);

pub(super) struct Lookout {
    /// Each file, with its stamp when it was last read, unless reading or watching failed then.
    files: Vec<(PathBuf, Option<Stamp>)>,
    /// The files' stamps at the last check, and when to check again.
    stamps: (Vec<Option<Stamp>>, Instant),
    /// The system's notifications set it from their own thread.
    is_due: Arc<AtomicBool>,
    /// The files and folders that those count for.
    relevant: Arc<Mutex<BTreeSet<PathBuf>>>,
    system: Option<Debouncer<RecommendedWatcher>>,
    /// The folders that have been watched anew since the last `begin`.
    renewed: BTreeSet<PathBuf>,
}

/// A file's time of change and its size.
type Stamp = (Option<SystemTime>, u64);

impl Lookout {
    /// It is due at first.
    pub(super) fn new() -> Self {
        let (files, relevant, system, renewed) = Default::default();
        let (stamps, is_due) = ((Vec::new(), Instant::now()), Arc::new(AtomicBool::new(true)));
        Self { files, stamps, is_due, relevant, system, renewed }
    }

    /// Whether the files should be read again. If so, it forgets them until they have been.
    pub(super) fn begin(&mut self) -> bool {
        self.check_stamps();
        let is_due = self.is_due.swap(false, Ordering::Relaxed);
        if is_due {
            self.forget();
            self.renewed.clear();
        }
        is_due
    }

    pub(super) fn forget(&mut self) {
        self.files.clear();
    }

    /// Reads a file, and watches it from then on.
    pub(super) fn read(&mut self, path: &Path) -> std::io::Result<Vec<u8>> {
        // Watching and the stamp come first, so that no change falls between them and reading.
        let (is_watched, stamp) = (self.watch(path).is_ok(), stamp(path));
        let contents = fsm_lang::read_file(path);
        self.files.push((path.into(), stamp.filter(|_| is_watched && contents.is_ok())));
        contents
    }

    /// Notifications miss some changes: on a network drive, or when a folder further up is replaced.
    fn check_stamps(&mut self) {
        let now = Instant::now();
        if now < self.stamps.1 {
            return;
        }
        let new: Vec<_> = self.files.iter().map(|(path, _)| stamp(path)).collect();
        let is_stale =
            new.iter().zip(&self.files).any(|(new, (_, read))| new.is_none() || new != read);
        // A stamp that is still moving belongs to a save in progress.
        self.is_due.fetch_or(is_stale && new == self.stamps.0, Ordering::Relaxed);
        self.stamps = (new, now + RETRY);
    }

    /// Watches the folder and not the file, since editors save by putting a new file in its place.
    /// The watch is renewed at each look, since the folder may have been replaced too.
    fn watch(&mut self, path: &Path) -> notify::Result<()> {
        let file = path::absolute(path)?;
        let folder = file.parent().unwrap_or(&file).canonicalize()?;
        // Where the file is a link, edits happen at its other end.
        let ends =
            [Some(folder.join(file.file_name().unwrap_or_default())), file.canonicalize().ok()];
        let system = match &mut self.system {
            Some(system) => system,
            None => self.system.insert(listen(self.is_due.clone(), self.relevant.clone())?),
        };
        for file in ends.into_iter().flatten() {
            let folder = file.parent().unwrap_or(&file).to_path_buf();
            self.relevant
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .extend([file, folder.clone()]);
            if !self.renewed.contains(&folder) {
                let _ = system.watcher().unwatch(&folder);
                system.watcher().watch(&folder, RecursiveMode::NonRecursive)?;
                self.renewed.insert(folder);
            }
        }
        Ok(())
    }
}

fn listen(
    is_due: Arc<AtomicBool>,
    relevant: Arc<Mutex<BTreeSet<PathBuf>>>,
) -> notify::Result<Debouncer<RecommendedWatcher>> {
    new_debouncer(SETTLE, move |batch: DebounceEventResult| {
        let relevant = relevant.lock().unwrap_or_else(PoisonError::into_inner);
        let has_changed = match batch {
            // The other kind says that writing goes on, and this one follows it.
            Ok(DebouncedEventBatch::Events(events)) => events.iter().any(|event| {
                event.kind == DebouncedEventKind::Any && relevant.contains(&event.path)
            }),
            _ => true,
        };
        is_due.fetch_or(has_changed, Ordering::Relaxed);
    })
}

fn stamp(path: &Path) -> Option<Stamp> {
    path.metadata().ok().map(|found| (found.modified().ok(), found.len()))
}
