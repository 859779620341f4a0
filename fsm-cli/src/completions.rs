//! `fsm completions`

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::output::{self, Failure};

#[derive(clap::Args)]
pub(crate) struct Completions {
    /// The shell that will load the script
    shell: Shell,
}

impl Completions {
    pub(crate) fn execute(self) -> Result<(), Failure> {
        // Buffered, because `generate` panics if its writer fails.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "fsm", &mut script);
        output::print(&script)
    }
}
