//! A file's headings, and what of it can be folded.

use std::ops::Range;
use std::path::Path;

use fsm_lang::keys::{Place, Shape};

use crate::file::File;
use crate::role::Role;
use crate::syntax::{EntryId, line_breaks};
use crate::{NameKind, Workspace};

/// A declaration, with those inside it.
#[derive(Debug, PartialEq, Eq)]
pub struct Heading {
    /// Its name, which is not blank.
    pub name: String,
    /// What it declares.
    pub kind: NameKind,
    /// All of it.
    pub range: Range<usize>,
    /// Its name.
    pub name_range: Range<usize>,
    /// A state's states, or a message's fields.
    pub children: Vec<Self>,
}

/// Text of more than one line.
#[derive(Debug, PartialEq, Eq)]
pub struct Fold {
    /// From its start to the end of the last line that folding hides.
    pub range: Range<usize>,
    /// If not, it is a table.
    pub is_comment: bool,
}

impl Workspace {
    /// The constants, parameters, settings, variants, messages and states, as they are written.
    pub fn outline(&self, path: &Path) -> Vec<Heading> {
        self.file(path).map_or(Vec::new(), |file| file.headings(&file.tree.statements))
    }

    /// Each table and run of comments that has more than one line.
    pub fn folds(&self, path: &Path) -> Vec<Fold> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let (tree, mut folds) = (&file.tree, Vec::<Fold>::new());
        let starts_line = |offset: usize| {
            tree.text[..offset]
                .trim_end_matches([' ', '\t'])
                .chars()
                .next_back()
                .is_none_or(|it| "\r\n".contains(it))
        };
        for comment in tree.comments.iter().filter(|comment| starts_line(comment.start)) {
            let is_next_line = |gap: &str| gap.trim().is_empty() && line_breaks(gap) == 1;
            match folds
                .last_mut()
                .filter(|last| is_next_line(&tree.text[last.range.end..comment.start]))
            {
                Some(last) => last.range.end = comment.end,
                None => folds.push(Fold { range: comment.clone(), is_comment: true }),
            }
        }
        for table in &tree.tables {
            // A line of closing braces stays in sight.
            let Range { start, end } = tree.bytes(table.tokens.clone());
            let inside = tree.text[start..end].trim_end_matches(['}', ' ', '\t']);
            let end = start + inside.trim_end().len();
            folds.push(Fold { range: start..end, is_comment: false });
        }
        folds.retain(|fold| tree.text[fold.range.clone()].contains(['\n', '\r']));
        folds.sort_by_key(|fold| fold.range.start);
        folds
    }
}

impl File {
    fn headings(&self, entries: &[EntryId]) -> Vec<Heading> {
        let mut headings = Vec::new();
        for &entry in entries {
            let children = self.headings(self.tree.children(entry));
            match self.declaration(entry) {
                Some((kind, token, name)) if !name.trim().is_empty() => {
                    let (range, name_range) =
                        (self.tree.entry_bytes(entry), self.tree.tokens[token].range.clone());
                    headings.push(Heading { name: name.into(), kind, range, name_range, children });
                }
                _ => headings.extend(children),
            }
        }
        headings
    }

    /// What an entry declares, the token that names it, and that name.
    fn declaration(&self, entry: EntryId) -> Option<(NameKind, usize, &str)> {
        let (tree, written) = (&self.tree, &self.tree.entries[entry]);
        let around = tree.parent(entry).map(|parent| self.roles[parent]);
        let kind = match (around, around.and_then(Role::shape)) {
            (None, _) => NameKind::Constant,
            (Some(Role::Fields), _) => NameKind::Field,
            (_, Some(Shape::Named(Place::State, _))) => NameKind::State,
            (_, Some(Shape::Named(Place::Parameter, _) | Shape::Settings)) => NameKind::Parameter,
            (_, Some(Shape::Variants)) => NameKind::Variant,
            (_, Some(Shape::Messages)) if written.key.is_none() => {
                return Some((NameKind::Message, written.value.start, tree.string(entry)?));
            }
            (_, Some(Shape::Messages)) => NameKind::Message,
            _ => return None,
        };
        Some((kind, written.key?, tree.key(entry)?))
    }
}
