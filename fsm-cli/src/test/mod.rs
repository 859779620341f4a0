//! `fsm test`

mod coverage;
mod statistics;
mod subject;

use std::io;
use std::path::{Path, PathBuf};

use fsm_lang::Code;
use fsm_lang::script::{Command, Script};
use subject::{Subject, Subjects};

use crate::output::{self, Failure, counted, say};
use crate::progress::Progress;
use crate::runner::{Recent, Runner, Style};

#[derive(clap::Args)]
pub(crate) struct Test {
    /// Scripts, or folders to search for .script files
    #[arg(default_value = ".", value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// List the states that were never entered, and the rules that never fired
    #[arg(long)]
    coverage: bool,
    /// Run each script that has no `seed` with the seeds 0 to N - 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    seeds: Option<u64>,
    /// Show each state's share of the time, and how often each option was drawn
    #[arg(long)]
    statistics: bool,
}

/// A script that did not pass.
struct Failed {
    cause: Failure,
    /// If `--seeds` chose it.
    seed: Option<u64>,
    recent: Recent,
}

impl From<Failure> for Failed {
    fn from(cause: Failure) -> Self {
        Self { cause, seed: None, recent: Recent::default() }
    }
}

impl Test {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let (mut subjects, mut passed, mut failed) = (Subjects::default(), 0, 0);
        for path in &self.paths {
            for file in output::files_at(path, "script") {
                let shown = file.as_ref().unwrap_or(path);
                let shown = shown
                    .strip_prefix(".")
                    .ok()
                    .filter(|it| !it.is_empty())
                    .unwrap_or(shown)
                    .to_owned();
                match file
                    .map_err(|cause| Failed::from(cause).into())
                    .and_then(|_| self.test(&shown, &mut subjects))
                {
                    Ok(remark) => {
                        passed += 1;
                        say(&format!("\x1b[32mok\x1b[0m      {}{remark}", shown.display()))?;
                    }
                    Err(failure) => {
                        failed += 1;
                        say(&failure.describe(&shown))?;
                    }
                }
            }
        }
        subjects.iter().try_for_each(|subject| self.summarise(subject))?;
        say(&format!("\n{passed} passed, {failed} failed"))?;
        if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    /// Gives what is worth adding to the line of a script that passes.
    fn test(&self, path: &Path, subjects: &mut Subjects) -> Result<String, Box<Failed>> {
        if path.extension().is_some_and(|end| ["fsm", "fsmb", "json"].iter().any(|it| end == *it)) {
            let message = "this is a machine; give its scripts or their folder, or use `fsm prove`";
            return Err(Failed::from(Failure::Message(message.into())).into());
        }
        let script = output::read_script(path).map_err(Failed::from)?;
        let subject = subjects.of(&script).map_err(Failed::from)?;
        let seeds = self.seeds.filter(|_| depends_on_seed(&script, subject));
        let mut progress = Progress::new();
        for count in 0..seeds.unwrap_or(1) {
            progress.report(|| format!("{}: {count} seeds done", path.display()));
            run(&script, subject, seeds.and(Some(count)))?;
        }
        let is_checked = script.lines.iter().any(|line| is_check(&line.command));
        let seeds = seeds.map(|count| format!(" ({})", counted(count as usize, "seed")));
        Ok(seeds.unwrap_or_default() + if is_checked { "" } else { " (it checks nothing)" })
    }

    fn summarise(&self, subject: &Subject) -> Result<(), Failure> {
        let mut lines = Vec::new();
        if self.coverage {
            lines.extend(coverage::lines(subject));
        }
        if self.statistics {
            lines.extend(statistics::lines(subject));
        }
        if !lines.is_empty() && subject.tally.is_cut_short {
            lines.push("  note: what a script does after a `reload` is not counted".into());
        }
        lines.iter().try_for_each(|line| say(line))
    }
}

fn run(script: &Script, subject: &mut Subject, seed: Option<u64>) -> Result<(), Box<Failed>> {
    let mut runner = Runner::reloadable(subject.definition.spawn(), Style::Counts).seeded(seed);
    let outcome = runner.run(script, &mut io::sink());
    let (tally, recent) = runner.into_counts();
    subject.tally.add(&tally);
    subject.runs += 1;
    outcome.map_err(|cause| {
        let is_mistake = matches!(&cause, Failure::Diagnostics(report)
            if report.diagnostics.iter().all(|it| it.code != Code::FailedExpect));
        Failed { cause, seed: seed.filter(|_| !is_mistake), recent }.into()
    })
}

fn is_check(command: &Command) -> bool {
    matches!(
        command,
        Command::Expect(_)
            | Command::Assert(_)
            | Command::UpdateUntil(..)
            | Command::UpdateWhile(..)
    )
}

/// A `snapshot` is a moment of one recorded run, which only its own seed repeats.
fn depends_on_seed(script: &Script, subject: &Subject) -> bool {
    let may_draw = subject.definition.outline().has_chance() || !script.reloaded.is_empty();
    may_draw
        && !script
            .lines
            .iter()
            .any(|line| matches!(line.command, Command::Seed(_) | Command::Snapshot(_)))
}

impl Failed {
    fn describe(&self, script: &Path) -> String {
        let seed = self.seed.map_or_default(|seed| format!(" with seed {seed}"));
        let mut lines = vec![format!("\x1b[1;91mFAILED\x1b[0m  {}{seed}", script.display())];
        lines.extend(self.cause.text().map(|text| text.trim_end().into()));
        if !self.recent.lines.is_empty() {
            lines
                .push(format!("the last {} of state:", counted(self.recent.lines.len(), "change")));
        }
        let recent = self.recent.lines.iter();
        lines.extend(recent.map(|(time, line)| format!("{:>10.3} s  {line}", time.as_secs_f64())));
        lines.extend(self.seed.map(|seed| {
            format!("to repeat this run, add `seed {seed}` at the start, and after any `restore`")
        }));
        lines.join("\n") + "\n"
    }
}
