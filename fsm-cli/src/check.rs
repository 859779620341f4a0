//! `fsm check`

use std::path::{Path, PathBuf};

use fsm_lang::{Report, Severity};

use crate::json::{self, Format};
use crate::output::{self, Failure, counted};

#[derive(clap::Args)]
pub(crate) struct Check {
    /// Machines, or folders to search for .fsm files; `-` reads standard input
    #[arg(required = true, value_name = "FILE")]
    paths: Vec<PathBuf>,
    /// Treat warnings as errors
    #[arg(long)]
    deny_warnings: bool,
    /// How to print diagnostics
    #[arg(long, value_enum, default_value_t, value_name = "FORMAT")]
    message_format: Format,
}

impl Check {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let (mut checked, mut failed, mut warnings) = (0, 0, 0);
        for path in &self.paths {
            for file in output::files_at(path, "fsm") {
                checked += 1;
                let shown = file.as_ref().unwrap_or(path).display().to_string();
                match file.and_then(|file| self.check(&file)) {
                    Ok(report) => {
                        let is_warning =
                            |each: &&fsm_lang::Diagnostic| each.severity == Severity::Warning;
                        let count = report.diagnostics.iter().filter(is_warning).count();
                        warnings += count + report.left_out.filter(|_| count > 0).unwrap_or(0);
                        failed += usize::from(count < report.diagnostics.len());
                        self.print(&report)?;
                    }
                    Err(Failure::Message(message)) if self.message_format == Format::Json => {
                        failed += 1;
                        json::print(&json::unplaced(&shown, &message))?;
                    }
                    Err(failure) => {
                        failed += 1;
                        failure.report();
                    }
                }
            }
        }
        if self.message_format == Format::Human {
            let errors =
                if failed == 0 { "no errors".into() } else { format!("{failed} with errors") };
            let warnings = if warnings == 0 {
                String::new()
            } else {
                format!(", {}", counted(warnings, "warning"))
            };
            output::note(&format!("{} checked, {errors}{warnings}", counted(checked, "file")));
        }
        if failed == 0 { Ok(()) } else { Err(Failure::Reported) }
    }

    fn check(&self, file: &Path) -> Result<Report, Failure> {
        let (name, bytes) = output::read(file)?;
        Ok(match fsm_lang::compile_with(&name, &bytes, &mut |part| fsm_lang::read_file(part)) {
            Ok(accepted) if self.deny_warnings => accepted.warnings.into_errors(),
            Ok(accepted) => accepted.warnings,
            Err(rejected) => rejected.errors,
        })
    }

    fn print(&self, report: &Report) -> Result<(), Failure> {
        if self.message_format == Format::Json {
            return json::report(report).try_for_each(|object| json::print(&object));
        }
        output::print_report(report);
        Ok(())
    }
}
