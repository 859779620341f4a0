//! Expressions as an editor colours and completes them.

use std::ops::Range;

use fsm_model::Function;

use super::lexer::{Lexer, Token};
use super::tree::{FUNCTIONS, Query};
use crate::NameKind;
use crate::data::Quoted;
use crate::diagnostic::Sink;

/// What a token of an expression is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after what it describes")]
pub enum Piece {
    Name,
    Function,
    Number,
    Keyword,
    Operator,
}

pub(crate) fn pieces(text: &Quoted) -> Vec<(Piece, Range<usize>)> {
    let (mut sink, mut pieces) = (Sink::deaf(), Vec::new());
    let Some(mut lexer) = Lexer::new(text, &mut sink) else { return pieces };
    // So that `1,5` is no mistake.
    lexer.open_calls = 1;
    loop {
        let piece = match lexer.token {
            Token::End => return pieces,
            Token::Name(_) if lexer.is_before_parenthesis() => Piece::Function,
            Token::Name(_) | Token::Quoted(_) => Piece::Name,
            Token::Number(_) => Piece::Number,
            Token::Bool(_) | Token::And | Token::Or | Token::Not => Piece::Keyword,
            Token::Compare(_)
            | Token::Arithmetic(_)
            | Token::Comma
            | Token::Open
            | Token::Close => Piece::Operator,
        };
        pieces.push((piece, lexer.span().range()));
        if lexer.advance().is_none() {
            return pieces;
        }
    }
}

/// Whether an expression reads `name` as one name without quotes. Unlike a Lua identifier, it may
/// have dots, non-ASCII letters, or be a Lua keyword such as `end`.
pub fn is_expression_name(name: &str) -> bool {
    let (text, mut sink) = (Quoted::whole(name, crate::Span::default()), Sink::deaf());
    Lexer::new(&text, &mut sink).is_some_and(|lexer| lexer.token == Token::Name(name))
}

/// A function that a file's expressions can call.
#[derive(Clone, Copy, Debug)]
pub struct Signature {
    /// Its name.
    pub name: &'static str,
    /// Its arguments, as an example.
    pub arguments: &'static str,
    /// What it asks about, if it takes a name.
    pub names: Option<NameKind>,
    /// Whether a condition may call it.
    pub suits_conditions: bool,
    /// One line on what it gives.
    pub help: &'static str,
}

/// All of them.
pub fn signatures() -> impl Iterator<Item = Signature> {
    let queries = Query::ALL.into_iter().filter_map(|query| {
        let (names, help) = match query {
            Query::IsIn => (Some(NameKind::State), "Whether the state is active."),
            Query::TimeIn => {
                (Some(NameKind::State), "The seconds for which the state has been active.")
            }
            Query::HasTag => (Some(NameKind::Tag), "Whether an active state has the tag."),
            Query::Dt => {
                (None, "This update's seconds. Only in the `set` of a reaction without `on`.")
            }
            Query::Entered | Query::Reported => return None,
        };
        let arguments = names.map_or("", NameKind::noun);
        Some(Signature {
            name: query.name(),
            arguments,
            names,
            suits_conditions: names.is_some(),
            help,
        })
    });
    queries.chain(FUNCTIONS.map(|(function, arguments)| {
        let help = match function {
            Function::Min => "The smaller of two numbers.",
            Function::Max => "The larger of two numbers.",
            Function::Clamp => "The number, kept between two others.",
            Function::Abs => "The number without its sign.",
            Function::Floor => "The largest int that is not above the number.",
            Function::Random => "A float that is drawn from `low` up to `high`.",
            Function::RandomInt => "An int that is drawn from `low` to `high`, both included.",
            _ => "",
        };
        Signature {
            name: function.name(),
            arguments,
            names: None,
            suits_conditions: !function.draws(),
            help,
        }
    }))
}
