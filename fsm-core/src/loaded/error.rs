//! Why a file did not load, or a name was not found.

use core::error::Error;
use core::fmt;
use std::path::{Path, PathBuf};
use std::string::String;
use std::vec::Vec;
use std::{format, io};

use fsm_lang::{Rejected, Report};
use fsm_model::Type;

/// A file's errors or warnings. `Display` prints them with their source lines, as rustc would.
#[derive(Clone, Debug)]
pub struct Diagnostics(pub(super) Report);

impl Diagnostics {
    pub(super) fn none() -> Self {
        Self(Report::empty())
    }
    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The name of each, such as `unknown-name` or `flicker`, in file order.
    pub fn names(&self) -> impl ExactSizeIterator<Item = &'static str> {
        self.0.diagnostics.iter().map(|diagnostic| diagnostic.code.name())
    }

    #[doc(hidden)]
    pub fn report(&self) -> &Report {
        &self.0
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Why a definition did not load.
#[non_exhaustive]
pub enum LoadError {
    /// The file could not be read.
    #[non_exhaustive]
    Io {
        /// The file.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The file has errors.
    Invalid(Diagnostics),
    /// The file is valid, but a [`Live`](crate::Live) machine's types cannot follow this change.
    NeedsRebuild(String),
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, LoadError> {
    fsm_lang::read_file(path).map_err(|source| LoadError::Io { path: path.into(), source })
}

#[doc(hidden)]
impl From<Rejected> for LoadError {
    fn from(rejected: Rejected) -> Self {
        Self::Invalid(Diagnostics(rejected.errors))
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Io { path, source } => write!(f, "cannot read {}: {source}", path.display()),
            Self::Invalid(diagnostics) => diagnostics.fmt(f),
            Self::NeedsRebuild(change) => write!(
                f,
                "rebuild the game to apply this edit, which its Rust types cannot follow: {change}"
            ),
        }
    }
}

/// The same as `Display`, since this is what `unwrap` and `?` in `main` print.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self}")
    }
}

impl Error for LoadError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            Self::Io { source, .. } => Some(source),
            Self::Invalid(_) | Self::NeedsRebuild(_) => None,
        }
    }
}

/// A definition has nothing of that name, or not of that type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LookupError(String);

impl LookupError {
    pub(super) fn find<'a>(
        kind: &str,
        name: &str,
        owner: &str,
        names: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<usize, Self> {
        names.clone().position(|each| each == name).ok_or_else(|| {
            Self(format!("`{owner}` has no {kind} `{name}`; {}", fsm_lang::suggestion(name, names)))
        })
    }

    pub(super) fn is_setting(name: &str) -> Self {
        Self(format!("`{name}` is a setting; look it up with `Definition::setting`"))
    }

    pub(super) fn is_internal(name: &str, wanted: Type) -> Self {
        let reader =
            if wanted == Type::Trigger { "ParameterInfo::reader" } else { "Definition::internal" };
        Self(format!("`{name}` is internal, so only the file sets it; to read it, use `{reader}`"))
    }

    pub(super) fn check_type(name: &str, actual: Type, wanted: Type) -> Result<(), Self> {
        let rust = match actual {
            _ if actual == wanted => return Ok(()),
            Type::Timer if wanted == Type::Float => return Ok(()),
            Type::Float | Type::Timer => "as `f32`",
            Type::Enum => "as `EnumValue`",
            Type::Int => "as `i32`",
            Type::Bool => "as `bool`",
            Type::Trigger => "with `Definition::trigger`",
            _ => "as `u64`",
        };
        Err(Self(format!("`{name}` has the type {actual}, not {wanted}; look it up {rust}")))
    }
}

impl fmt::Display for LookupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for LookupError {}
