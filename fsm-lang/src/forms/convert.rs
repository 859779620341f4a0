//! Writes a valid machine as binary or as JSON.

use std::path::Path;
use std::rc::Rc;

use super::export;
use crate::include::Unit;
use crate::{Accepted, ReadPart, Rejected, Report, Span, limits};

/// A form that a machine can be converted to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// `.fsmb`
    #[cfg(feature = "binary")]
    Binary,
    /// `.json`
    #[cfg(feature = "json")]
    Json,
}

impl Form {
    const ALL: &[Self] = &[
        #[cfg(feature = "binary")]
        Self::Binary,
        #[cfg(feature = "json")]
        Self::Json,
    ];

    /// The form that a path's extension asks for.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL.iter().copied().find(|form| extension.eq_ignore_ascii_case(form.extension()))
    }

    /// What its files end in, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            #[cfg(feature = "binary")]
            Self::Binary => "fsmb",
            #[cfg(feature = "json")]
            Self::Json => "json",
        }
    }
}

/// A file that passed validation, kept as it was written so that it can be given other forms.
#[derive(Debug)]
pub struct Convertible {
    /// The machine and its warnings.
    pub accepted: Accepted,
    unit: Rc<Unit>,
}

impl Convertible {
    /// Reads a machine.
    ///
    /// # Errors
    ///
    /// As [`compile_with`](crate::compile_with).
    pub fn compile(path: &str, bytes: &[u8], read: ReadPart<'_>) -> Result<Self, Rejected> {
        crate::validate(path, bytes, Some(read)).map(|(accepted, unit)| Self { accepted, unit })
    }

    /// The contents of a file in `form`, which carries its parts.
    ///
    /// # Errors
    ///
    /// If they would be too large to read back.
    pub fn to_form(&self, form: Form) -> Result<Vec<u8>, Report> {
        let source = &self.accepted.warnings.source;
        let tree = export::machine(&self.unit, source.stem());
        let bytes = match form {
            #[cfg(feature = "binary")]
            Form::Binary => super::binary::write(&tree),
            #[cfg(feature = "json")]
            Form::Json => super::json::write(&tree),
        };
        bytes
            .filter(|bytes| bytes.len() <= limits::INPUT.most)
            .ok_or_else(|| Report::of(source.clone(), limits::INPUT.exceeded(Span::default())))
    }
}
