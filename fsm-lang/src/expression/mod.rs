//! Expression strings: `health < 20 or (isIn(Crouch) and not hidden)`.
//!
//! `parser` makes a `tree` of what is written, and `typing` turns that into a model's expression.

mod calls;
mod comparison;
mod lexer;
mod parser;
#[cfg(feature = "editor")]
mod pieces;
mod scope;
mod tree;
mod typing;

pub(crate) use lexer::report_operator;
pub(crate) use parser::parse;
#[cfg(feature = "editor")]
pub(crate) use pieces::pieces;
#[cfg(feature = "editor")]
pub use pieces::{Piece, Signature, is_expression_name, signatures};
pub(crate) use scope::{Named, Scope, Site, declared_value, value_named};
pub(crate) use tree::{Query, Term, TermKind, is_function};
pub(crate) use typing::Typing;
