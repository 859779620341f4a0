//! The `.fsm` language: bytes in, a validated model or diagnostics out.
//!
//! This crate is internal and has no stable API. Games depend on `fsm-core`.

mod analysis;
mod data;
mod diagnostic;
mod document;
#[cfg(feature = "editor")]
pub mod editor;
mod expression;
mod forms;
pub mod identifier;
mod include;
mod index;
pub mod keys;
pub mod limits;
mod lua;
pub mod promise;
mod resolve;
pub mod script;
mod source;
mod suggest;
mod trail;
#[cfg(feature = "editor")]
pub mod tuning;

use std::rc::Rc;

#[cfg(feature = "editor")]
pub use analysis::Spans;
pub use analysis::Witness;
pub use diagnostic::{Code, Diagnostic, Label, Report, Severity, Slip};
#[cfg(any(feature = "binary", feature = "json"))]
pub use forms::convert::{Convertible, Form};
use fsm_model::Model;
pub use include::ReadPart;
pub use index::NameKind;
pub use source::{FileId, Position, Source, Span, read_file};
pub use suggest::suggestion;

use crate::diagnostic::Sink;
use crate::include::{Loaded, Unit};
use crate::promise::Promise;

/// A file that passed validation.
#[derive(Debug)]
pub struct Accepted {
    /// The machine.
    pub model: Model,
    /// Its own promises, and then the `never` promises of each inclusion of a part.
    pub promises: Vec<Promise>,
    /// What looks like a mistake in it.
    pub warnings: Report,
}

/// A file that has errors.
#[derive(Debug)]
pub struct Rejected {
    /// The errors.
    pub errors: Report,
    /// The file's names with no transitions, if they could be read. Code generated from this
    /// keeps one typo from causing errors all over a game.
    pub skeleton: Option<Box<Model>>,
}

/// Reads a machine that is all in one file. `path` is shown in diagnostics, and its stem is the
/// machine's default name.
///
/// # Errors
///
/// Every error that the file has, up to [`limits::DIAGNOSTICS`].
pub fn compile(path: &str, bytes: &[u8]) -> Result<Accepted, Rejected> {
    validate(path, bytes, None).map(|(accepted, _)| accepted)
}

/// As [`compile`], and asks `read` once for each part.
///
/// # Errors
///
/// Also those of the parts, and that one cannot be read.
pub fn compile_with(path: &str, bytes: &[u8], read: ReadPart<'_>) -> Result<Accepted, Rejected> {
    validate(path, bytes, Some(read)).map(|(accepted, _)| accepted)
}

/// As [`compile_with`], and says where each state and rule is written.
///
/// # Errors
///
/// As [`compile_with`].
#[cfg(feature = "editor")]
pub fn compile_with_spans(
    path: &str,
    bytes: &[u8],
    read: ReadPart<'_>,
) -> Result<(Accepted, Spans), Rejected> {
    validate(path, bytes, Some(read)).map(|(accepted, unit)| (accepted, Spans::of(&unit.document)))
}

fn validate(
    path: &str,
    bytes: &[u8],
    read: Option<ReadPart<'_>>,
) -> Result<(Accepted, Rc<Unit>), Rejected> {
    validate_into(&mut Sink::default(), path, bytes, read, true)
}

/// Leaves only the index in `sink`.
fn validate_into(
    sink: &mut Sink,
    path: &str,
    bytes: &[u8],
    read: Option<ReadPart<'_>>,
    wants_warnings: bool,
) -> Result<(Accepted, Rc<Unit>), Rejected> {
    let Loaded { source, machine, sources, has_bad_part } = include::load(path, bytes, read, sink);
    // After a bad part only the skeleton is of use, and the errors would be echoes of that one.
    let mut echoes = Sink::default();
    echoes.index = sink.index.take_if(|_| has_bad_part);
    let heard = if has_bad_part { &mut echoes } else { &mut *sink };
    let model = machine.as_ref().and_then(|unit| resolve::resolve(&unit.document, heard));
    let index = sink.index.take().or(echoes.index);
    let mut found = std::mem::take(sink);
    sink.index = index;
    let report = |found: Sink| Report { parts: sources, ..found.finish(source) };
    match (model, machine) {
        (Some((model, promises)), Some(unit)) if !found.has_errors() => {
            if wants_warnings {
                analysis::analyse(&model, &promises, &unit.document, &mut found);
            }
            Ok((Accepted { model, promises, warnings: report(found) }, unit))
        }
        (skeleton, _) => Err(Rejected {
            errors: report(found),
            skeleton: skeleton.map(|(model, _)| model.into()),
        }),
    }
}
