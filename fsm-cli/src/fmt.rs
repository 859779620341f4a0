//! `fsm fmt`

use std::path::{Path, PathBuf};

use crate::output::{self, Failure, counted};
use crate::rewrite::rewrite;

#[derive(clap::Args)]
pub(crate) struct Fmt {
    /// Machines, or folders to search for .fsm files; `-` goes from standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

impl Fmt {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let (mut files, mut changed, mut failed) = (0, 0, 0);
        for file in self.paths.iter().flat_map(|path| output::files_at(path, "fsm")) {
            files += 1;
            match file.and_then(|file| self.format(&file)) {
                Ok(is_changed) => changed += usize::from(is_changed),
                Err(failure) => {
                    failed += 1;
                    failure.report();
                }
            }
        }
        let verb = if self.check { "would change" } else { "changed" };
        let left =
            if failed == 0 { String::new() } else { format!(", {failed} left alone for errors") };
        output::note(&format!("{}, {changed} {verb}{left}", counted(files, "file")));
        if failed > 0 || (self.check && changed > 0) { Err(Failure::Reported) } else { Ok(()) }
    }

    /// Says whether the file was out of style.
    fn format(&self, file: &Path) -> Result<bool, Failure> {
        let (name, bytes) = output::read(file)?;
        let formatted = fsm_ide::format_file(&name, &bytes)?;
        let is_changed = formatted != bytes;
        if self.check {
            if is_changed {
                output::print(format!("{name}\n").as_bytes())?;
            }
        } else if file == "-" {
            output::print(&formatted)?;
        } else if is_changed {
            rewrite(file, &formatted).map_err(Failure::Message)?;
        }
        Ok(is_changed)
    }
}
