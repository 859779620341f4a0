//! An entry as a row of tokens and tables, with the spaces between them.

use std::borrow::Cow;
use std::ops::Range;

use crate::syntax::{EntryId, TableId, Tree};

pub(super) struct Atom<'a> {
    /// The comments between it and the one before.
    pub(super) comments: &'a [Range<usize>],
    pub(super) is_spaced: bool,
    /// Whether its author started a line with it, next to a `..`. That is how a long string is split.
    pub(super) starts_line: bool,
    /// For a table, only its opening brace.
    pub(super) text: Cow<'a, str>,
    pub(super) table: Option<TableId>,
}

pub(super) fn atoms(tree: &Tree, entry: EntryId) -> impl Iterator<Item = Atom<'_>> {
    let (first, end) = (tree.entries[entry].first, tree.entries[entry].value.end);
    let mut next = first;
    std::iter::from_fn(move || {
        let token = Some(next).filter(|&token| token < end)?;
        let table = tree.table_opened_by(token);
        next = table.map_or(token + 1, |table| tree.tables[table].tokens.end);
        let start = tree.tokens[token].range.start;
        let gap = if token == first { start } else { tree.tokens[token - 1].range.end }..start;
        let is_spaced = token > first && is_spaced(tree, first, token);
        let starts_line = tree.text[gap.clone()].contains('\n')
            && (tree.token(token) == ".." || tree.token(token - 1) == "..");
        Some(Atom {
            starts_line,
            comments: tree.comments_within(gap),
            is_spaced,
            text: requoted(tree.token(token)),
            table,
        })
    })
}

fn is_spaced(tree: &Tree, first: usize, token: usize) -> bool {
    let follows_operand = |token: usize| token > first && tree.ends_operand(token - 1);
    let is_long_string = |token| tree.is_string(token) && tree.token(token).starts_with('[');
    match (tree.token(token - 1), tree.token(token)) {
        // Without the space, these would start a long string or a comment.
        ("[", _) => is_long_string(token),
        (_, "]") => is_long_string(token - 1),
        ("-", next) => next == "-" || follows_operand(token - 1),
        ("(" | "." | "<", _) | (_, ")" | "." | ">") => false,
        (_, "[") => !follows_operand(token),
        _ => true,
    }
}

/// In double quotes, unless that would take an escape.
fn requoted(token: &str) -> Cow<'_, str> {
    match token.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\'')) {
        Some(inside) if !inside.contains(['"', '\\']) => format!("\"{inside}\"").into(),
        _ => token.into(),
    }
}
