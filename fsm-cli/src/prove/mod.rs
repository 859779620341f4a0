//! `fsm prove`

mod report;
mod scripts;

use std::io;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use fsm_core::Definition;
use fsm_lang::promise::{Pledge, Promise};
use fsm_lang::script::Script;
use fsm_prove::{Finding, Verdict};
use report::{describe, object, word};
use scripts::Folder;

use crate::json::{self, Format};
use crate::output::{self, Failure, counted, say};
use crate::progress::Progress;
use crate::runner::{Runner, Style};

const RUNS: &str = "A run chooses a variant and a seed, and then sets inputs, starts, sends messages and updates.\n\
    Game code makes no other request, such as `go_to`, `push` or a change of variant.";

#[derive(clap::Args)]
pub(crate) struct Prove {
    /// Machines, or folders to search for .fsm files
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// The most time to spend on each machine
    #[arg(long, default_value = "10", value_parser = seconds)]
    seconds: Duration,
    /// Exit with status 0 even if a promise is undecided
    #[arg(long)]
    allow_undecided: bool,
    /// Save the scripts here, for `fsm test` and `fsm view`
    #[arg(long, value_name = "FOLDER")]
    scripts: Option<PathBuf>,
    /// How to print the verdicts
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: Format,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("write a number of seconds from 0 up, such as 10 or 0.5")
}

impl Prove {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let (mut verdicts, mut has_errors) = (Vec::new(), false);
        let mut folder = self.scripts.as_deref().map(Folder::new);
        for file in self.paths.iter().flat_map(|path| output::files_at(path, "fsm")) {
            match file.and_then(|file| self.prove(&file, folder.as_mut())) {
                Ok(found) => verdicts.extend(found),
                Err(failure) => {
                    has_errors = true;
                    failure.report();
                }
            }
        }
        let [holds, broken, undecided] = ["holds", "broken", "undecided"]
            .map(|each| verdicts.iter().filter(|&it| word(it) == each).count());
        let summary = match verdicts.len() {
            0 if has_errors => return Err(Failure::Reported),
            0 => "There is nothing to prove. Add `promises = { [\"it can flee\"] = { reaches = \"isIn(Flee)\" } }`.".into(),
            all => format!("{RUNS}\n{}: {holds} held, {broken} broken, {undecided} undecided", counted(all, "promise")),
        };
        match self.message_format {
            Format::Human => say(&summary)?,
            Format::Json => output::note(&summary),
        }
        if undecided > 0 && !self.allow_undecided {
            output::note(
                "note: an undecided promise fails; raise `--seconds`, or pass `--allow-undecided`",
            );
        }
        has_errors |= folder.is_some_and(|folder| folder.has_failed);
        let has_failed = has_errors || broken > 0 || (undecided > 0 && !self.allow_undecided);
        if has_failed { Err(Failure::Reported) } else { Ok(()) }
    }

    fn prove(
        &self,
        file: &Path,
        mut folder: Option<&mut Folder<'_>>,
    ) -> Result<Vec<Verdict>, Failure> {
        let (mut accepted, _) = output::compile(file)?;
        output::print_report(&accepted.warnings);
        let promises = std::mem::take(&mut accepted.promises);
        let definition = Definition::from(accepted);
        self.note_unproved_parts(&definition);
        let (name, mut progress) = (definition.warnings().report().source.path(), Progress::new());
        let findings = fsm_prove::prove(&definition, &promises, &mut |so_far| {
            let line = || {
                format!(
                    "{name}: {} of {} decided",
                    so_far.decided,
                    counted(promises.len(), "promise")
                )
            };
            if progress.report(line) < self.seconds {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        });
        let mut lines = vec![name.to_owned()];
        let findings: Vec<_> = findings.into_iter().map(|it| replayed(it, &definition)).collect();
        for (promise, finding) in promises.iter().zip(&findings) {
            let script = folder.as_mut().zip(finding.test_script.as_ref());
            let saved =
                script.and_then(|(folder, script)| folder.save(&definition, promise, script));
            match self.message_format {
                Format::Json => json::print(&object(name, promise, finding))?,
                Format::Human => lines.extend(describe(&definition, promise, finding, saved)),
            }
        }
        if self.message_format == Format::Human && !promises.is_empty() {
            say(&(lines.join("\n") + "\n"))?;
        }
        Ok(findings.into_iter().map(|finding| finding.verdict).collect())
    }

    /// A host's proof covers only the `never` promises of its parts.
    fn note_unproved_parts(&self, definition: &Definition) {
        let asked: Vec<_> = self.paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
        for part in definition.parts().map(Path::new) {
            let is_asked =
                part.canonicalize().is_ok_and(|part| asked.iter().any(|it| part.starts_with(it)));
            let is_skipped =
                |it: &Promise| matches!(it.pledge, Pledge::Reaches(_) | Pledge::ReturnsTo { .. });
            if !is_asked
                && output::compile(part).is_ok_and(|(it, _)| it.promises.iter().any(is_skipped))
            {
                output::note(&format!(
                    "note: {} has `reaches` or `returnsTo` promises; pass that file to prove them",
                    part.display()
                ));
            }
        }
    }
}

/// Runs the script's very text, as `fsm run` would. One that fails shows nothing.
fn replayed(finding: Finding, definition: &Definition) -> Finding {
    let Some(text) = &finding.script else { return finding };
    let script = Script::parse("the script that was found", text.as_bytes()).map_err(Failure::from);
    match script
        .and_then(|it| Runner::new(definition.spawn(), Style::Counts).run(&it, &mut io::sink()))
    {
        Ok(()) => finding,
        Err(failure) => {
            failure.report();
            Finding::undecided("a run was found, but a script cannot repeat it".into())
        }
    }
}
