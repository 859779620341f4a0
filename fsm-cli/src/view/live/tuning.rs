//! Tuning the file that an agent of a game runs on, if the game can follow it.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use fsm_core::__private::protocol::Origin;
use fsm_core::__private::registry::Game;
use fsm_core::Definition;
use serde_json::{Value as Json, json};

use crate::attach::file_on_disk;
use crate::view::tune::Tuner;

/// How long a game may take to reload before the page remarks on it.
const PATIENCE: Duration = Duration::from_secs(3);

const COMPILED: &str =
    "Tuning is off, since these rules are compiled in. Run them as a `Live` machine to tune them.";

pub(super) struct Tuning {
    /// Or else why there is none.
    file: Result<File, String>,
    /// When the file was written, until the game has reloaded it.
    written: Option<Instant>,
}

struct File {
    /// What the game calls it.
    name: String,
    path: PathBuf,
    tuner: Tuner,
    /// Rules that differ from the file only by tuning, for as long as the tuner has this edition.
    untuned: Option<(Definition, u64)>,
}

impl Tuning {
    pub(super) fn of(origin: &Origin, game: &Game) -> Self {
        let open = |path: PathBuf| File {
            name: origin.files[0].path.to_string(),
            tuner: Tuner::open(&path),
            untuned: None,
            path,
        };
        let found = || {
            file_on_disk(origin, &game.folders)
                .map(open)
                .map_err(|cause| format!("Tuning is off, since {cause}."))
        };
        Self {
            file: if origin.is_compiled { Err(COMPILED.into()) } else { found() },
            written: None,
        }
    }

    /// After a reload. The file may have moved on again by now.
    pub(super) fn follow(&mut self, origin: &Origin, game: &Game) {
        match &mut self.file {
            Ok(file) if origin.files.first().is_some_and(|it| it.path == file.name) => {
                file.tuner.read_again(&file.path);
                self.written = None;
            }
            _ => *self = Self::of(origin, game),
        }
    }

    /// Takes over what can be undone, from an agent on the same file.
    pub(super) fn inherit(&mut self, earlier: &mut Self) {
        if let (Ok(own), Ok(other)) = (&mut self.file, &mut earlier.file)
            && own.path == other.path
        {
            std::mem::swap(&mut own.tuner, &mut other.tuner);
            own.tuner.read_again(&own.path);
        }
    }

    pub(super) fn change(
        &mut self,
        shown: &Definition,
        change: impl FnOnce(&mut Tuner) -> Result<String, String>,
    ) -> Result<String, String> {
        let file = self.file.as_mut().map_err(|obstacle| obstacle.clone())?;
        file.tuner.read_again(&file.path);
        let is_in_step = file.tuner.holds(shown) || file.is_ahead_of(shown);
        let edition = file.tuner.edition();
        let outcome = change(&mut file.tuner);
        file.tuner.read_again(&file.path);
        file.untuned = is_in_step.then(|| (shown.clone(), edition));
        outcome.inspect(|_| self.written = Some(Instant::now()))
    }

    /// True once.
    pub(super) fn has_waited_in_vain(&mut self, shown: &Definition) -> bool {
        self.written.take_if(|written| written.elapsed() > PATIENCE).is_some()
            && self.file.as_ref().is_ok_and(|file| !file.tuner.holds(shown))
    }

    pub(super) fn describe(&self, shown: &Definition) -> Json {
        match &self.file {
            Ok(file) => file.tuner.describe(file.tuner.holds(shown) || file.is_ahead_of(shown)),
            Err(obstacle) => json!({ "knobs": [], "obstacle": obstacle, "undo": null }),
        }
    }
}

impl File {
    fn is_ahead_of(&self, shown: &Definition) -> bool {
        self.untuned.as_ref().is_some_and(|it| it.0 == *shown && it.1 == self.tuner.edition())
    }
}
