//! How wide each table and entry would be on one line, if it can be on one.

use unicode_width::UnicodeWidthStr;

use super::atoms::atoms;
use crate::syntax::{EntryId, TableId, Tree};

pub(super) struct Widths {
    /// None for one that holds a comment, or a line break that is kept.
    pub(super) tables: Vec<Option<usize>>,
    /// Whether it has those between its own entries.
    pub(super) is_broken: Vec<bool>,
}

impl Widths {
    pub(super) fn of(tree: &Tree) -> Self {
        let is_broken = (0..tree.tables.len()).map(|table| is_broken(tree, table)).collect();
        let mut widths = Self { tables: vec![None; tree.tables.len()], is_broken };
        for (id, table) in tree.tables.iter().enumerate().rev() {
            let entries =
                table.entries.iter().map(|&entry| Some(widths.entry(tree, entry)? + ", ".len()));
            let inside = entries.sum::<Option<usize>>().filter(|_| !widths.is_broken[id]);
            widths.tables[id] = inside.map(|inside| inside + "{}".len());
        }
        widths
    }

    pub(super) fn entry(&self, tree: &Tree, entry: EntryId) -> Option<usize> {
        self.head(tree, entry, usize::MAX)
    }

    /// That of its first atoms.
    pub(super) fn head(&self, tree: &Tree, entry: EntryId, count: usize) -> Option<usize> {
        let widths = atoms(tree, entry).take(count).map(|atom| {
            let is_one_line =
                atom.comments.is_empty() && !atom.starts_line && !atom.text.contains('\n');
            let width = atom.table.map_or(Some(atom.text.width()), |table| self.tables[table]);
            Some(width.filter(|_| is_one_line)? + usize::from(atom.is_spaced))
        });
        widths.sum()
    }
}

fn is_broken(tree: &Tree, table: TableId) -> bool {
    let table = &tree.tables[table];
    let (mut start, closing) =
        (tree.tokens[table.tokens.start].range.end, &tree.tokens[table.tokens.end - 1].range);
    let mut gaps = table
        .entries
        .iter()
        .map(|&entry| tree.entry_bytes(entry))
        .chain([closing.clone()])
        .map(|next| std::mem::replace(&mut start, next.end)..next.start);
    gaps.any(|gap| {
        (!table.entries.is_empty() && tree.text[gap.clone()].contains('\n'))
            || !tree.comments_within(gap).is_empty()
    })
}
