//! What the words of a file are, where a grammar for Lua cannot tell.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use fsm_lang::editor::Piece;

use crate::{NameKind, Workspace};

/// What a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after what it describes")]
pub enum Colour {
    Name(NameKind),
    Function,
    Number,
    Keyword,
    Operator,
}

impl Workspace {
    /// Every name that the file declares or uses, and all else in its expressions. They are in order,
    /// do not overlap, and each is on one line.
    pub fn colours(&self, path: &Path) -> Vec<(Range<usize>, Colour)> {
        let Some((file, machine)) = self.file(path).zip(self.machine(path)) else {
            return Vec::new();
        };
        let (tree, mut colours) = (&file.tree, BTreeMap::new());
        for occurrence in machine.own_occurrences() {
            colours.insert(
                occurrence.range.start,
                (occurrence.range.end, Colour::Name(occurrence.kind)),
            );
        }
        let expressions = tree
            .entries
            .iter()
            .zip(&file.roles)
            .filter(|(it, role)| role.is_expression() && it.table.is_none());
        for (piece, range) in expressions
            .flat_map(|(it, _)| &tree.tokens[it.value.clone()])
            .flat_map(fsm_lang::editor::Token::pieces)
        {
            let colour = match piece {
                // Errors may keep the compiler from saying what it names.
                Piece::Name => Colour::Name(NameKind::Parameter),
                Piece::Function => Colour::Function,
                Piece::Number => Colour::Number,
                Piece::Keyword => Colour::Keyword,
                Piece::Operator => Colour::Operator,
            };
            if colours
                .range(..range.end)
                .next_back()
                .is_none_or(|(_, &(end, _))| end <= range.start)
            {
                colours.insert(range.start, (range.end, colour));
            }
        }
        let mut done = 0;
        let is_apart = |(range, _): &(Range<usize>, _)| {
            let is_apart = range.start >= done && !tree.text[range.clone()].contains(['\n', '\r']);
            done = done.max(range.end);
            is_apart
        };
        colours
            .into_iter()
            .map(|(start, (end, colour))| (start..end, colour))
            .filter(is_apart)
            .collect()
    }
}
