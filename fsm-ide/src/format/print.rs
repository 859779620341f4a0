//! Writes a tree out. Line breaks between entries are the author's, unless a line is too long.

use std::ops::Range;

use fsm_lang::editor::is_line_comment;
use unicode_width::UnicodeWidthStr;

use super::atoms::atoms;
use super::measure::Widths;
use crate::syntax::{EntryId, TableId, Tree, line_breaks};

const WIDEST: usize = 120;
const INDENTATION: &str = "    ";

/// The tree has LF line ends, and so has the result.
pub(super) fn file(tree: &Tree) -> String {
    let mut printer =
        Printer { tree, widths: Widths::of(tree), text: String::new(), column: 0, level: 0 };
    printer.list(&tree.statements, 0..tree.text.len(), Style::Statements);
    printer.text + "\n"
}

struct Printer<'a> {
    tree: &'a Tree,
    widths: Widths,
    text: String,
    column: usize,
    level: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Statements,
    /// Entries that share a line go on sharing it.
    AsWritten,
    OneALine,
}

/// What has been written of a list so far.
struct Progress {
    /// Where the last item ended in the source.
    end: usize,
    is_at_start: bool,
    /// Whether an entry may follow on this line.
    has_room: bool,
    /// Whether nothing may.
    is_in_comment: bool,
}

impl Printer<'_> {
    fn write(&mut self, text: &str) {
        self.text.push_str(text);
        self.column =
            text.rsplit_once('\n').map_or(self.column + text.width(), |(_, last)| last.width());
    }

    fn new_line(&mut self, is_after_blank: bool) {
        if !self.text.is_empty() {
            self.write(if is_after_blank { "\n\n" } else { "\n" });
        }
        self.write(&INDENTATION.repeat(self.level));
    }

    fn fits(&self, width: Option<usize>, more: usize) -> bool {
        width.is_some_and(|width| self.column + width + more <= WIDEST)
    }

    /// The entries and comments within these bytes.
    fn list(&mut self, entries: &[EntryId], bytes: Range<usize>, style: Style) {
        let mut progress =
            Progress { end: bytes.start, is_at_start: true, has_room: false, is_in_comment: false };
        let separator = if style == Style::Statements { "" } else { "," };
        for &entry in entries {
            let (range, width) =
                (self.tree.entry_bytes(entry), self.widths.entry(self.tree, entry));
            self.comments(&mut progress, range.start);
            let breaks = line_breaks(&self.tree.text[progress.end..range.start]);
            if style == Style::AsWritten
                && breaks == 0
                && progress.has_room
                && self.fits(width, " ,".len())
            {
                self.write(" ");
            } else {
                self.new_line(breaks > 1 && !progress.is_at_start);
            }
            let is_flat = self.fits(width, separator.len());
            self.entry(entry, is_flat);
            self.write(separator);
            progress = Progress {
                end: range.end,
                is_at_start: false,
                has_room: is_flat,
                is_in_comment: false,
            };
        }
        self.comments(&mut progress, bytes.end);
    }

    fn comments(&mut self, progress: &mut Progress, end: usize) {
        let tree = self.tree;
        for comment in tree.comments_within(progress.end..end) {
            let (breaks, text) =
                (line_breaks(&tree.text[progress.end..comment.start]), &tree.text[comment.clone()]);
            if breaks == 0 && !progress.is_in_comment && !self.text.is_empty() {
                self.write(" ");
            } else {
                self.new_line(breaks > 1 && !progress.is_at_start);
                (progress.is_at_start, progress.has_room) = (false, true);
            }
            self.write(text);
            (progress.end, progress.is_in_comment) = (comment.end, is_line_comment(text));
            progress.has_room &= !progress.is_in_comment;
        }
    }

    fn entry(&mut self, entry: EntryId, is_flat: bool) {
        let tree = self.tree;
        for atom in atoms(tree, entry) {
            let mut is_spaced = atom.is_spaced;
            for comment in atom.comments.iter().map(|comment| &tree.text[comment.clone()]) {
                self.write(if self.text.ends_with(' ') { "" } else { " " });
                self.write(comment);
                is_spaced = !is_line_comment(comment);
                if !is_spaced {
                    self.new_line(false);
                    self.write(INDENTATION);
                }
            }
            if atom.starts_line && atom.comments.is_empty() {
                self.new_line(false);
                self.write(INDENTATION);
            } else if is_spaced {
                self.write(" ");
            }
            match atom.table {
                Some(table)
                    if self.widths.tables[table].is_some()
                        && (is_flat || tree.tables[table].entries.is_empty()) =>
                {
                    self.flat(table);
                }
                Some(table) => self.spread(table),
                None => self.write(&atom.text),
            }
        }
    }

    fn flat(&mut self, table: TableId) {
        let entries = &self.tree.tables[table].entries;
        self.write("{");
        self.row(entries, true);
        self.write(if entries.is_empty() { "}" } else { " }" });
    }

    /// All on this line but, if it is not flat, the last.
    fn row(&mut self, entries: &[EntryId], is_last_flat: bool) {
        for (place, &entry) in entries.iter().enumerate() {
            self.write(if place == 0 { " " } else { ", " });
            self.entry(entry, is_last_flat || place + 1 < entries.len());
        }
    }

    fn spread(&mut self, id: TableId) {
        let (tree, table) = (self.tree, &self.tree.tables[id]);
        self.write("{");
        if self.can_hug(id) {
            self.row(&table.entries, false);
            return self.write(" }");
        }
        let inside = tree.tokens[table.tokens.start].range.end
            ..tree.tokens[table.tokens.end - 1].range.start;
        self.level += 1;
        self.list(
            &table.entries,
            inside,
            if self.widths.is_broken[id] { Style::AsWritten } else { Style::OneALine },
        );
        self.level -= 1;
        self.new_line(false);
        self.write("}");
    }

    /// Whether only its last entry's table need spread, as in `Idle = { transitions = {`.
    fn can_hug(&self, id: TableId) -> bool {
        let (tree, widths, table) = (self.tree, &self.widths, &self.tree.tables[id]);
        let Some((&last, others)) = table.entries.split_last().filter(|_| !widths.is_broken[id])
        else {
            return false;
        };
        let Some(inner) = tree.entries[last].table else { return false };
        let is_natural = tree.entries[table.owner].parent.is_some()
            && tree.entries[last].key.is_some()
            && !tree.tables[inner].entries.is_empty()
            && others.iter().all(|&other| tree.entries[other].table.is_none());
        let key = atoms(tree, last).count() - 1;
        let has_comment = atoms(tree, last).any(|atom| !atom.comments.is_empty());
        let others = others.iter().map(|&other| Some(widths.entry(tree, other)? + ", ".len()));
        let head = others.chain([widths.head(tree, last, key)]).sum();
        (is_natural || widths.tables[inner].is_none())
            && !has_comment
            && self.fits(head, "  {".len())
    }
}
