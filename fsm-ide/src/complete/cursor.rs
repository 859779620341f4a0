//! What kind of place the cursor is in.

use std::ops::Range;

use fsm_lang::editor::{TokenKind, is_line_comment};

use crate::file::File;
use crate::syntax::{EntryId, width};

pub(super) enum Spot {
    /// Where an entry starts, in the table of `owner`.
    Entry { owner: EntryId, position: usize, word: Range<usize> },
    /// After the `=` of `entry`.
    Value { entry: EntryId, word: Range<usize> },
    /// In a string that is in the value of `entry`. One that is never closed ends at the cursor.
    String { entry: EntryId, inside: Range<usize> },
}

impl File {
    pub(super) fn spot(&self, offset: usize) -> Option<Spot> {
        let tree = &self.tree;
        let comment = tree.comments_within(0..offset).last();
        let is_in_comment = |comment: &Range<usize>| {
            offset < comment.end
                || (is_line_comment(&tree.text[comment.clone()])
                    && !tree.text[comment.end..offset].contains(['\n', '\r']))
        };
        if comment.is_some_and(is_in_comment) {
            return None;
        }
        let mut last = tree.token_from(offset).checked_sub(1)?;
        let (range, mut word) = (tree.tokens[last].range.clone(), offset..offset);
        match tree.tokens[last].kind {
            _ if tree.is_string(last) && offset <= range.end => {
                let entry = tree
                    .entry_at(range.start + 1)
                    .filter(|&it| tree.entries[it].value.contains(&last))?;
                // Curly quotes are reported, and nothing more.
                let text =
                    Some(tree.token(last)).filter(|text| text.starts_with(['"', '\'', '[']))?;
                let delimiter =
                    text.strip_prefix('[').map_or(1, |rest| rest.find('[').unwrap_or(0) + 2);
                let is_closed = tree.tokens[last].kind == TokenKind::String;
                let inside =
                    range.start + delimiter..if is_closed { range.end - delimiter } else { offset };
                return crate::touches(&inside, offset).then_some(Spot::String { entry, inside });
            }
            TokenKind::Name if offset <= range.end => (word, last) = (range, last.checked_sub(1)?),
            TokenKind::Number | TokenKind::Invalid if offset <= range.end => return None,
            _ => {}
        }
        let end = tree.tokens[last].range.end;
        if tree.token(last) == "=" {
            return Some(Spot::Value { entry: tree.entry_at(end - 1)?, word });
        }
        if !(matches!(tree.token(last), "{" | "," | ";") || tree.ends_operand(last)) {
            return None;
        }
        // A table that lacks its brace goes on only as far as the cursor is indented beyond its start.
        let table = tree.tables.iter().rev().find(|table| {
            let start = tree.tokens[table.tokens.start].range.start;
            let is_indented = || {
                !tree.text[start..offset].contains(['\n', '\r'])
                    || width(tree.indentation(offset)) > width(tree.indentation(start))
            };
            table.tokens.contains(&last)
                && if table.is_closed { last + 1 < table.tokens.end } else { is_indented() }
        })?;
        let position =
            table.entries.iter().take_while(|&&it| tree.entries[it].first <= last).count();
        Some(Spot::Entry { owner: table.owner, position, word })
    }
}
