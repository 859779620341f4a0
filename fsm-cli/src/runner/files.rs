//! The commands that use files: `save`, `restore` and `reload`, and `snapshot`, which holds one.

use std::path::{Path, PathBuf};

use fsm_build::files::write_output;
use fsm_core::{Definition, LoadError, LoadedMachine, Migration, Snapshot, StateMachine};
use fsm_lang::script::{Script, Word};
use fsm_lang::{Code, Diagnostic, Report};

use super::{Failure, Runner, Style};
use crate::output;

const PATH_HELP: &str =
    "a path starts at the script's folder, or at the current one for standard input";

pub(super) type Reload<M> = fn(&mut M, &Path) -> Result<Migration, LoadError>;

impl Runner<LoadedMachine> {
    /// A run that can also `reload`.
    pub fn reloadable(machine: LoadedMachine, style: Style) -> Self {
        let reload: Reload<LoadedMachine> = |machine, path| {
            let definition = machine.definition().reload(path)?;
            output::print_report(definition.warnings().report());
            Ok(machine.reload(&definition))
        };
        let machine_files =
            output::files_of(machine.definition().warnings().report()).map(Into::into).collect();
        Self { reload: Some(reload), machine_files, ..Self::new(machine, style) }
    }
}

impl<M: StateMachine> Runner<M> {
    pub(super) fn save(&self, script: &Script, file: &Word) -> Result<(), Report> {
        let json = serde_json::to_string_pretty(&self.machine.snapshot().map_values(|_| ()));
        let mut reloaded = Vec::new();
        for file in script.reloaded.iter().map(|file| find(script, file)) {
            // Loading it names its parts, also if one of them is broken for now.
            let _ = Definition::load_with(&file.to_string_lossy(), |path| {
                reloaded.push(PathBuf::from(path));
                fsm_lang::read_file(path)
            });
        }
        let machines = self.machine_files.iter().chain(&reloaded).map(PathBuf::as_path);
        let inputs: Vec<_> =
            machines.chain([output::file_behind(script.source.path().as_ref())]).collect();
        let path = find(script, file);
        let written = json
            .map_err(Into::into)
            .and_then(|json| write_output(&path, (json + "\n").as_bytes(), &inputs));
        written.map(drop).map_err(|error| {
            failure(script, file, &format!("cannot save {}: {error}", path.display()), PATH_HELP)
        })
    }

    pub(super) fn restore(&mut self, script: &Script, file: &Word) -> Result<(), Report> {
        let path = find(script, file);
        let fail = |cause: &dyn std::fmt::Display, help| {
            failure(script, file, &format!("cannot restore {}: {cause}", path.display()), help)
        };
        let bytes = fsm_lang::read_file(&path).map_err(|error| fail(&error, PATH_HELP))?;
        let (text, _, has_strays) = encoding_rs::UTF_8.decode(&bytes);
        if has_strays {
            return Err(fail(&"it is not valid Unicode text", "save it as UTF-8"));
        }
        self.restore_from(&text, &path.display().to_string(), script, file)
    }

    pub(super) fn restore_from(
        &mut self,
        json: &str,
        what: &str,
        script: &Script,
        place: &Word,
    ) -> Result<(), Report> {
        let fail = |cause: &dyn std::fmt::Display, help| {
            failure(script, place, &format!("cannot restore {what}: {cause}"), help)
        };
        // A game's snapshot may carry frame values, which a script has no use for.
        let snapshot: Snapshot<serde_json::Value> =
            serde_json::from_str(json).map_err(|error| {
                fail(&error, "give a file that `save` wrote, or its JSON after `snapshot`")
            })?;
        let migration = self.machine.restore(&snapshot.map_values(|_| M::Value::default()));
        note(&migration.map_err(|error| {
            fail(&error, "restore into the machine that saved it, then `reload`")
        })?);
        Ok(())
    }

    /// A broken file leaves the last good definition running, as in a game. The run fails at its end.
    pub(super) fn reload(&mut self, script: &Script, file: &Word) -> Result<(), Report> {
        let Some(reload) = self.reload else {
            return Err(failure(script, file, "this machine cannot be reloaded", "use `fsm run`"));
        };
        match reload(&mut self.machine, &find(script, file)) {
            Ok(migration) => note(&migration),
            Err(error) => {
                Failure::from(error).report();
                self.has_failed = true;
            }
        }
        Ok(())
    }
}

/// A path starts at the script's folder. One that comes through a pipe has none.
pub(crate) fn find(script: &Script, file: &Word) -> PathBuf {
    let script = Path::new(script.source.path());
    let has_folder = script.is_file() && script != "/dev/stdin";
    if has_folder { script.with_file_name(&file.text) } else { file.text.clone().into() }
}

fn note(migration: &Migration) {
    for adjustment in migration.adjustments() {
        output::note(&format!("note: {adjustment}"));
    }
}

fn failure(script: &Script, file: &Word, message: &str, help: &str) -> Report {
    Report::of(script.source.clone(), Diagnostic::new(Code::BadCommand, file.span, message, help))
}
