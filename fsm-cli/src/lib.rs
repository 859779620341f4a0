//! The `fsm` command, as a library so that tests can run scripts on generated machines too.
//!
//! The command line is the stable interface. This library is not.

#![doc(hidden)]

pub mod attach;
mod build;
mod check;
mod completions;
mod fmt;
mod graph;
mod json;
mod lsp;
mod output;
mod progress;
mod prove;
mod rewrite;
mod run;
pub mod runner;
mod test;
mod view;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::output::Failure;

/// Checks, runs, tests and proves .fsm state machines.
///
/// The status is 0 if all is well, 1 for a bad file, a failed script or a broken promise, and 2 for
/// a bad command line.
#[derive(Parser)]
#[command(name = "fsm", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Report every error and warning in some machines
    Check(check::Check),
    /// Lay machines out in the one style
    Fmt(fmt::Fmt),
    /// Drive one agent with a script, and print its changes of state
    Run(run::Run),
    /// Run every script in some folders, each on its own machine
    Test(test::Test),
    /// Check the promises of some machines against every possible run
    Prove(prove::Prove),
    /// Try a machine in the browser, with a live diagram and a timeline
    View(view::View),
    /// Watch, steer and tune a running game in the browser
    Attach(attach::Attach),
    /// Convert a machine to binary or JSON
    Build(build::Build),
    /// Draw a machine as SVG, Graphviz or Mermaid
    Graph(graph::Graph),
    /// Serve an editor, by the Language Server Protocol on standard input and output
    Lsp(lsp::Lsp),
    /// Print a script that completes this command in a shell
    Completions(completions::Completions),
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    // Commands print changes of state themselves, the same in debug and release builds.
    fsm_core::debug::set_sink(|line| {
        if matches!(line, fsm_core::debug::Line::Fault(_)) {
            output::note(&line.to_string());
        }
    });
    let outcome = match Cli::try_parse() {
        Ok(cli) => execute(cli.command),
        Err(mistake) if mistake.use_stderr() => mistake.exit(),
        // `exit` would give status 0 even if the help could not be written.
        Err(help) => output::unless_unread(help.print()).map_err(Failure::Output),
    };
    outcome.map_err(Failure::report).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn execute(command: Command) -> Result<(), Failure> {
    match command {
        Command::Check(check) => check.execute(),
        Command::Fmt(fmt) => fmt.execute(),
        Command::Run(run) => run.execute(),
        Command::Test(test) => test.execute(),
        Command::Prove(prove) => prove.execute(),
        Command::View(view) => view.execute(),
        Command::Attach(attach) => attach.execute(),
        Command::Build(build) => build.execute(),
        Command::Graph(graph) => graph.execute(),
        Command::Lsp(_) => lsp::serve(),
        Command::Completions(completions) => completions.execute(),
    }
}
