//! Reading inputs, and telling the user what went wrong.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use fsm_build::files::{files_in, write_output};
use fsm_core::{Definition, LoadError};
use fsm_lang::limits::{self, Limit};
use fsm_lang::script::Script;
use fsm_lang::{Accepted, Position, Report, Span, Spans};

/// What diagnostics call standard input.
const STDIN: &str = "<stdin>";

/// Why a command did not succeed.
#[derive(Debug)]
pub enum Failure {
    /// Errors that point into a file.
    Diagnostics(Report),
    /// Anything else.
    Message(String),
    /// Standard output could not be written.
    Output(io::Error),
    /// The command has already said why.
    Reported,
}

impl Failure {
    pub(crate) fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Self::Message(format!("cannot {verb} {}: {error}", path.display()))
    }

    /// In colour, unless it has been told already.
    pub(crate) fn text(&self) -> Option<String> {
        match self {
            Self::Diagnostics(report) => Some(format!("{}\n", report.render(true))),
            Self::Message(message) => Some(format!("\x1b[1;91merror\x1b[0m: {message}")),
            Self::Output(error) => {
                Self::Message(format!("cannot write the output: {error}")).text()
            }
            Self::Reported => None,
        }
    }

    pub(crate) fn report(self) {
        self.text().as_deref().map(note);
    }
}

impl From<Report> for Failure {
    fn from(report: Report) -> Self {
        Self::Diagnostics(report)
    }
}

impl From<LoadError> for Failure {
    fn from(error: LoadError) -> Self {
        match error {
            LoadError::Invalid(diagnostics) => Self::Diagnostics(diagnostics.report().clone()),
            other => Self::Message(other.to_string()),
        }
    }
}

/// Standard output. A reader that leaves early, as `head` does, is no error and stops nothing, so
/// the status still tells how the whole command went.
pub(crate) struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_unread(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_unread(io::stdout().flush())
    }
}

pub(crate) fn unless_unread(written: io::Result<()>) -> io::Result<()> {
    written.or_else(
        |error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) },
    )
}

pub(crate) fn print(bytes: &[u8]) -> Result<(), Failure> {
    Stdout.write_all(bytes).and_then(|()| Stdout.flush()).map_err(Failure::Output)
}

/// Writes a line to standard output. Colour is stripped unless that is a terminal.
pub(crate) fn say(text: &str) -> Result<(), Failure> {
    unless_unread(writeln!(anstream::stdout().lock(), "{text}")).map_err(Failure::Output)
}

/// Writes the `-o` file of a command that has read the machine of `report`.
pub(crate) fn write(path: &Path, contents: &[u8], report: &Report) -> Result<(), Failure> {
    let written = write_output(path, contents, &files_of(report).collect::<Vec<_>>());
    written.map(drop).map_err(|error| Failure::io("write", path, &error))
}

/// The machine's file and its parts, which no output may replace.
pub(crate) fn files_of(report: &Report) -> impl Iterator<Item = &Path> {
    [file_behind(report.source.path().as_ref())]
        .into_iter()
        .chain(report.part_paths().map(Path::new))
}

/// A path that leads to an input, also to one that the shell has redirected.
pub(crate) fn file_behind(input: &Path) -> &Path {
    if input == "-" || input == STDIN { Path::new("/dev/stdin") } else { input }
}

/// Writes a line to standard error. Colour is stripped unless that is a terminal.
pub(crate) fn note(text: &str) {
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(anstream::stderr().lock(), "{text}");
}

pub(crate) fn print_report(report: &Report) {
    if !report.is_empty() {
        note(&format!("{}\n", report.render(true)));
    }
}

/// A machine's name for diagnostics, and its contents. `-` is standard input.
pub(crate) fn read(path: &Path) -> Result<(String, Vec<u8>), Failure> {
    read_within(path, limits::INPUT)
}

pub(crate) fn read_script(path: &Path) -> Result<Script, Failure> {
    let (name, bytes) = read_within(path, limits::SCRIPT)?;
    Ok(Script::parse(&name, &bytes)?)
}

fn read_within(path: &Path, limit: Limit) -> Result<(String, Vec<u8>), Failure> {
    let (name, bytes) = if path == "-" {
        (STDIN.into(), limit.read(io::stdin().lock()))
    } else {
        (path.display().to_string(), File::open(path).and_then(|file| limit.read(file)))
    };
    Ok((name, bytes.map_err(|error| Failure::io("read", path, &error))?))
}

/// Loads a machine, and prints its warnings.
pub(crate) fn load(path: &Path) -> Result<Definition, Failure> {
    let definition = Definition::load(path)?;
    print_report(definition.warnings().report());
    Ok(definition)
}

/// Reads a machine for a command that needs more of it than a [`Definition`] keeps.
pub(crate) fn compile(path: &Path) -> Result<(Accepted, Spans), Failure> {
    let (name, bytes) = read(path)?;
    let compiled =
        fsm_lang::compile_with_spans(&name, &bytes, &mut |part| fsm_lang::read_file(part));
    compiled.map_err(|rejected| rejected.errors.into())
}

/// The one path of a machine that exists. A link to its file stays, since its parts lie beside that.
pub(crate) fn true_path(machine: &Path) -> io::Result<PathBuf> {
    machine.metadata()?;
    let folder = machine.with_file_name(".").canonicalize()?;
    Ok(folder.join(machine.file_name().unwrap_or_default()))
}

/// `guard.fsm:12:5`
pub(crate) fn place(span: Span, report: &Report) -> String {
    let source = report.source_of(span);
    let Position { line, column, .. } = source.position(span.start());
    format!("{}:{line}:{column}", source.path())
}

pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The path itself, or the files with this extension in that folder.
pub(crate) fn files_at(path: &Path, extension: &'static str) -> Vec<Result<PathBuf, Failure>> {
    if !path.is_dir() {
        return vec![Ok(path.into())];
    }
    let found = files_in(path, extension)
        .map(|file| file.map_err(|error| Failure::io("read", path, &error)));
    let mut found: Vec<_> = found.collect();
    if found.is_empty() {
        found.push(Err(Failure::Message(format!(
            "there is no .{extension} file in {}",
            path.display()
        ))));
    }
    found
}
