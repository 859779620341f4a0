//! Saves the scripts of `--scripts`.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use fsm_core::Definition;
use fsm_lang::promise::Promise;
use fsm_model::quoted;

use crate::output::{self, Failure};

/// Marks a script as one that a later proof may replace.
const MARK: &str = "# Found by `fsm prove`";
/// Leaves room for the machine's name within a file name's 255 bytes.
const LONGEST_NAME: usize = 32;

pub(super) struct Folder<'a> {
    path: &'a Path,
    written: HashSet<PathBuf>,
    pub(super) has_failed: bool,
}

impl<'a> Folder<'a> {
    pub(super) fn new(path: &'a Path) -> Self {
        Self { path, written: HashSet::new(), has_failed: false }
    }

    /// It reports a failure itself, since the verdicts are worth having all the same.
    pub(super) fn save(
        &mut self,
        definition: &Definition,
        promise: &Promise,
        script: &str,
    ) -> Option<PathBuf> {
        let saved = self.write(definition, promise, script);
        self.has_failed |= saved.is_err();
        saved.map_err(Failure::report).ok()
    }

    fn write(
        &mut self,
        definition: &Definition,
        promise: &Promise,
        script: &str,
    ) -> Result<PathBuf, Failure> {
        let report = definition.warnings().report();
        let machine = Path::new(report.source.path());
        let folder = fs::create_dir_all(self.path).and_then(|()| self.path.canonicalize());
        let folder = folder.map_err(|error| Failure::io("create", self.path, &error))?;
        let real = output::true_path(machine)
            .map_err(|error| Failure::io("save a script for", machine, &error))?;
        let way = pathdiff::diff_paths(&real, folder).unwrap_or(real);
        let way = way.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
        let head = format!("{MARK} for the promise: {}\nmachine {}\n", promise.name, quoted(&way));
        let path = self.free_path(machine, &promise.name, &head);
        output::write(&path, (head + script).as_bytes(), report)?;
        self.written.insert(path.clone());
        Ok(path)
    }

    /// `guard.it-can-flee.script`, with a number if that holds anything but this promise's script.
    fn free_path(&self, machine: &Path, promise: &str, head: &str) -> PathBuf {
        let words: Vec<_> =
            promise.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
        let words: String = words.join("-").to_lowercase().chars().take(LONGEST_NAME).collect();
        let stem = format!(
            "{}.{}",
            machine.file_prefix().unwrap_or_default().display(),
            if words.is_empty() { "promise" } else { words.trim_end_matches('-') }
        );
        let is_own = |text: String| text.lines().take(2).eq(head.lines());
        let (mut path, mut count) = (self.path.join(format!("{stem}.script")), 1);
        while self.written.contains(&path)
            || (path.exists() && !fs::read_to_string(&path).is_ok_and(is_own))
        {
            count += 1;
            path.set_file_name(format!("{stem}-{count}.script"));
        }
        path
    }
}
