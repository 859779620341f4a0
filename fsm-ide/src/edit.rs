//! Changes to a file's text, in the style of what is around them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use fsm_lang::editor::is_identifier;

use crate::file::File;
use crate::role::{Role, named_by};
use crate::syntax::{EntryId, Tree, line_breaks};

/// Puts new text in place of some bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The bytes, before any edit.
    pub range: Range<usize>,
    /// The text.
    pub text: String,
}

/// For each file, edits that are in order and do not overlap.
pub type Change = BTreeMap<PathBuf, Vec<Edit>>;

/// The text after one file's edits.
pub fn apply(text: &str, edits: &[Edit]) -> String {
    let (mut edited, mut done) = (String::new(), 0);
    for edit in edits {
        edited.extend([&text[done..edit.range.start], &edit.text]);
        done = edit.range.end;
    }
    edited + &text[done..]
}

fn insert(offset: usize, text: String) -> Edit {
    Edit { range: offset..offset, text }
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

pub(crate) fn as_key(name: &str) -> String {
    if is_identifier(name) { name.into() } else { format!("[{}]", quoted(name)) }
}

impl Tree {
    /// The entry itself, or the one in a `local` that its value names.
    pub(crate) fn followed(&self, entry: EntryId) -> EntryId {
        named_by(self, &self.locals().collect(), entry).unwrap_or(entry)
    }

    /// Adds `new` at the end of the table that is the value of `owner`.
    pub(crate) fn append(&self, owner: EntryId, new: &str) -> Option<Vec<Edit>> {
        let table = &self.tables[self.entries[owner].table?];
        let closing = self.tokens[table.tokens.end - 1].range.start;
        let Some(&last) = table.entries.last() else {
            let inside = self.tokens[table.tokens.start].range.end;
            let gap = self.text.get(inside..closing).unwrap_or_default();
            if line_breaks(gap) > 0 {
                let outer = self.indentation(inside);
                let step = if outer.ends_with('\t') { "\t" } else { "    " };
                let line = format!("{}{outer}{step}{new},", self.line_end());
                return Some(vec![insert(inside + gap.trim_end().len(), line)]);
            }
            let blank = if inside == closing { " " } else { "" };
            return Some(vec![insert(inside, format!(" {new}{blank}"))]);
        };
        let last_bytes = self.entry_bytes(last);
        let rest = self.text.get(last_bytes.end..closing)?;
        if line_breaks(rest) == 0 {
            return Some(vec![insert(last_bytes.end, format!(", {new}"))]);
        }
        // After any comments, which belong to what is there.
        let end = last_bytes.end + rest.trim_end().len();
        let line = format!("{}{}{new},", self.line_end(), self.indentation(last_bytes.start));
        let has_comma = self.entries[last].value.end < table.tokens.end - 1;
        Some(match (has_comma, end == last_bytes.end) {
            (true, _) => vec![insert(end, line)],
            (false, true) => vec![insert(end, format!(",{line}"))],
            (false, false) => vec![insert(last_bytes.end, ",".into()), insert(end, line)],
        })
    }

    /// Adds `new` to the same table, just ahead of `entry`.
    pub(crate) fn prepend(&self, entry: EntryId, new: &str) -> Vec<Edit> {
        let before = self.tokens[self.entries[entry].first - 1].range.end;
        let start = self.entry_bytes(entry).start;
        let gap = &self.text[before..start];
        // Ahead of the comments on the lines above it too.
        let comments = self.comments_within(before..start).iter().map(|comment| comment.start);
        let first = comments.chain([start]).find(|&at| line_breaks(&self.text[before..at]) > 0);
        match first.filter(|_| line_breaks(gap) > 0) {
            Some(at) => {
                vec![insert(at, format!("{new},{}{}", self.line_end(), self.indentation(at)))]
            }
            None => vec![insert(start, format!("{new}, "))],
        }
    }
}

impl File {
    /// Adds a name to a key that takes one or a list, such as `allow`, in what `entry` declares.
    pub(crate) fn add_name(&self, entry: EntryId, key: &str, name: &str) -> Option<Vec<Edit>> {
        let (tree, name) = (&self.tree, quoted(name));
        let value = |entry: EntryId| {
            Some(tree.entries[entry].value.clone())
                .filter(|it| !it.is_empty())
                .map(|it| tree.bytes(it))
        };
        let rewrite = |entry, write: &dyn Fn(&str) -> String| {
            value(entry).map(|range| vec![Edit { text: write(&tree.text[range.clone()]), range }])
        };
        if let Some(list) = tree.child(entry, key) {
            let is_string = tree.string(tree.followed(list)).is_some();
            return tree.append(list, &name).or_else(|| {
                rewrite(list, &|old| format!("{{ {old}, {name} }}")).filter(|_| is_string)
            });
        }
        let new = format!("{key} = {name}");
        if let Some(children) = tree.entries[entry].table.map(|_| tree.children(entry)) {
            // One-line keys read best ahead of the long lists.
            let is_long = |&it: &EntryId| line_breaks(&tree.text[tree.entry_bytes(it)]) > 0;
            return children
                .iter()
                .copied()
                .find(is_long)
                .map_or_else(|| tree.append(entry, &new), |it| Some(tree.prepend(it, &new)));
        }
        let held = tree.followed(entry);
        match (self.roles[entry], tree.token(tree.entries[held].value.start)) {
            _ if tree.entries[held].table.is_some() => None,
            _ if tree.string(held).is_some() => {
                rewrite(entry, &|old| format!("{{ type = {old}, {new} }}"))
            }
            (Role::Setting, first) => {
                let kind = if matches!(first, "true" | "false") { "bool" } else { "float" };
                rewrite(entry, &|old| format!("{{ type = \"{kind}\", default = {old}, {new} }}"))
            }
            _ => None,
        }
    }
}
