//! `fsm run`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use crate::output::{self, Failure};
use crate::runner::{Runner, Style};

#[derive(clap::Args)]
pub(crate) struct Run {
    /// The machine
    machine: PathBuf,
    /// The commands, one a line; `-` reads standard input
    script: PathBuf,
    /// Print each command and each callback instead
    #[arg(long)]
    trace: bool,
}

impl Run {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        let definition = output::load(&self.machine)?;
        let script = output::read_script(&self.script)?;
        let style = if self.trace { Style::Trace } else { Style::Changes };
        let mut out = BufWriter::new(output::Stdout);
        let outcome = Runner::reloadable(definition.spawn(), style).run(&script, &mut out);
        let flushed = out.flush().map_err(Failure::Output);
        outcome.and(flushed)
    }
}
