//! Why a build script failed.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use fsm_lang::Report;

/// Everything that was wrong in one run. Return it from `main`, and Cargo shows it.
pub struct Error(pub(crate) Vec<Problem>);

pub(crate) enum Problem {
    Io { verb: &'static str, path: PathBuf, source: io::Error },
    Invalid(Report),
    Setup(String),
}

impl Problem {
    pub(crate) fn io(verb: &'static str, path: &Path) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { verb, path: path.into(), source }
    }
}

impl From<Problem> for Error {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n\n" })?;
            match problem {
                Problem::Io { verb, path, source } => {
                    write!(f, "cannot {verb} {}: {source}", path.display())?;
                }
                Problem::Invalid(report) => report.fmt(f)?,
                Problem::Setup(message) => f.write_str(message)?,
            }
        }
        Ok(())
    }
}

/// `Display` under a heading, since this is what `?` in `main` prints after `Error: `.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the state machines did not compile\n\n{self}")
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.iter().find_map(|problem| match problem {
            Problem::Io { source, .. } => Some(source as _),
            _ => None,
        })
    }
}
