//! What an editor needs of the front end, beyond diagnostics.

use std::ops::Range;

use fsm_model::Model;

use crate::data::Quoted;
use crate::diagnostic::Sink;
pub use crate::expression::{Piece, Signature, is_expression_name, signatures};
pub use crate::include::beside;
pub use crate::index::{Declaration, Index, Mention};
pub use crate::lua::{is_identifier, is_line_comment};
use crate::{Code, FileId, ReadPart, Report, Source, Span, expression, forms, limits, lua};

/// All that could be made of a machine, whatever its errors.
#[derive(Debug)]
pub struct Examined {
    /// Its errors, or else its warnings.
    pub report: Report,
    /// Whether it has none of the first.
    pub is_accepted: bool,
    /// After errors it has no rules, if there is one at all.
    pub model: Option<Model>,
    /// As far as the errors let names be looked up.
    pub index: Index,
}

/// As [`compile_with`](crate::compile_with). Without `wants_warnings` it skips the analysis.
pub fn examine(path: &str, text: &str, read: ReadPart<'_>, wants_warnings: bool) -> Examined {
    let mut sink = Sink::default();
    sink.index = Some(Index::default());
    let outcome =
        crate::validate_into(&mut sink, path, text.as_bytes(), Some(read), wants_warnings);
    let (index, is_accepted) = (sink.index.unwrap_or_default(), outcome.is_ok());
    let (report, model) = match outcome {
        Ok((accepted, _)) => (accepted.warnings, Some(accepted.model)),
        Err(rejected) => (rejected.errors, rejected.skeleton.map(|skeleton| *skeleton)),
    };
    Examined { report, is_accepted, model, index }
}

/// Whether the bytes are well-formed Lua data, whatever they mean.
///
/// # Errors
///
/// The parser's, or that they are a machine in another form.
pub fn check_syntax(path: &str, bytes: &[u8]) -> Result<(), Report> {
    let mut sink = Sink::default();
    let (source, _) = forms::parse(FileId::default(), path, bytes, &mut sink);
    if !sink.has_errors() && (source.text().is_empty() || forms::is_json(source.text())) {
        let message = "this machine is JSON or binary, and only the `.fsm` form has a style";
        sink.error(Code::Encoding, Span::default(), message, "leave it out");
    }
    if sink.has_errors() { Err(sink.finish(source)) } else { Ok(()) }
}

/// What a token is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after what it describes")]
pub enum TokenKind {
    Name,
    Symbol,
    Number,
    String,
    Comment,
    /// Such as a string that is never closed.
    Invalid,
}

/// A token or a comment.
#[derive(Debug)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Its bytes in the text.
    pub range: Range<usize>,
    pub(crate) string: Option<Quoted>,
}

impl Token {
    /// What a string holds, with its escapes undone.
    pub fn string(&self) -> Option<&str> {
        self.string.as_ref().map(Quoted::text)
    }

    /// The pieces of a string that is an expression, up to its first mistake.
    pub fn pieces(&self) -> Vec<(Piece, Range<usize>)> {
        self.string.as_ref().map_or_default(expression::pieces)
    }
}

/// Every token and comment of any text, as the compiler reads them. Text past its limit has none.
pub fn tokens(text: &str) -> Vec<Token> {
    let mut sink = Sink::deaf();
    let source = Source::decode(FileId::default(), "", text.as_bytes(), limits::INPUT, &mut sink);
    lua::tokens(&source, &mut sink)
}
