//! A lossless tree of tables and entries, over the compiler's tokens.

mod balance;
mod mend;
mod parse;

use std::ops::Range;
use std::rc::Rc;

use fsm_lang::editor::{Token, TokenKind};

use crate::touches;
pub(crate) use balance::width;

pub(crate) type TableId = usize;
pub(crate) type EntryId = usize;

pub(crate) struct Tree {
    pub(crate) text: Rc<str>,
    /// Without the comments.
    pub(crate) tokens: Vec<Token>,
    pub(crate) comments: Vec<Range<usize>>,
    /// In the order of their opening braces, so a table comes before those inside it.
    pub(crate) tables: Vec<Table>,
    /// Likewise, in the order of their first tokens.
    pub(crate) entries: Vec<Entry>,
    /// Each `local`, and the machine.
    pub(crate) statements: Vec<EntryId>,
}

pub(crate) struct Table {
    /// From its opening brace through its closing one, if it has that.
    pub(crate) tokens: Range<usize>,
    pub(crate) is_closed: bool,
    pub(crate) entries: Vec<EntryId>,
    /// The entry whose value holds it.
    pub(crate) owner: EntryId,
}

/// One of a table's entries, or a statement. Its numbers are those of tokens.
pub(crate) struct Entry {
    pub(crate) first: usize,
    /// The name or string that it has for a key. That of a `local` is the constant's name.
    pub(crate) key: Option<usize>,
    /// It may be empty.
    pub(crate) value: Range<usize>,
    /// The value, if that is a table and nothing else.
    pub(crate) table: Option<TableId>,
    pub(crate) parent: Option<TableId>,
}

impl Tree {
    pub(crate) fn token(&self, token: usize) -> &str {
        self.tokens.get(token).map_or("", |token| &self.text[token.range.clone()])
    }

    /// Also one that is never closed.
    pub(crate) fn is_string(&self, token: usize) -> bool {
        self.tokens[token].kind == TokenKind::String || self.token(token).starts_with(['"', '\''])
    }

    /// The bytes of these tokens, of which there is at least one.
    pub(crate) fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].range.start..self.tokens[tokens.end - 1].range.end
    }

    pub(crate) fn entry_bytes(&self, entry: EntryId) -> Range<usize> {
        self.bytes(self.entries[entry].first..self.entries[entry].value.end)
    }

    pub(crate) fn key(&self, entry: EntryId) -> Option<&str> {
        let key = self.entries[entry].key?;
        Some(self.tokens[key].string().unwrap_or(self.token(key)))
    }

    /// The value, if it is one string.
    pub(crate) fn string(&self, entry: EntryId) -> Option<&str> {
        let value = &self.entries[entry].value;
        self.tokens.get(value.start).filter(|_| value.len() == 1)?.string()
    }

    pub(crate) fn children(&self, entry: EntryId) -> &[EntryId] {
        self.entries[entry].table.map_or(&[], |table| &self.tables[table].entries)
    }

    /// The entry in its table for one of the language's keys, however that is spelt.
    pub(crate) fn child(&self, entry: EntryId, key: &str) -> Option<EntryId> {
        let is_key = |word| fsm_lang::keys::is_spelling_of(word, key);
        self.children(entry).iter().copied().find(|&child| self.key(child).is_some_and(is_key))
    }

    /// A string value, or the strings in a list.
    pub(crate) fn strings(&self, entry: EntryId) -> impl Iterator<Item = (EntryId, &str)> {
        let entries = [entry].into_iter().chain(self.children(entry).iter().copied());
        entries.filter_map(|each| Some((each, self.string(each)?)))
    }

    pub(crate) fn parent(&self, entry: EntryId) -> Option<EntryId> {
        Some(self.tables[self.entries[entry].parent?].owner)
    }

    /// It, and then the entries around it.
    pub(crate) fn lineage(&self, entry: EntryId) -> impl Iterator<Item = EntryId> {
        std::iter::successors(Some(entry), |&inner| self.parent(inner))
    }

    pub(crate) fn machine(&self) -> Option<EntryId> {
        let is_machine =
            |&it: &EntryId| matches!(self.token(self.entries[it].first), "return" | "{");
        self.statements.iter().copied().find(is_machine)
    }

    pub(crate) fn locals(&self) -> impl Iterator<Item = (&str, EntryId)> {
        self.statements.iter().filter_map(|&statement| Some((self.key(statement)?, statement)))
    }

    /// The innermost one that a cursor is in or next to.
    pub(crate) fn entry_at(&self, offset: usize) -> Option<EntryId> {
        let begun = self.entries.partition_point(|it| self.tokens[it.first].range.start <= offset);
        self.lineage(begun.checked_sub(1)?).find(|&it| touches(&self.entry_bytes(it), offset))
    }

    pub(crate) fn table_opened_by(&self, token: usize) -> Option<TableId> {
        self.tables.binary_search_by_key(&token, |table| table.tokens.start).ok()
    }

    /// The number of the first token that starts at or after `offset`.
    pub(crate) fn token_from(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.range.start < offset)
    }

    pub(crate) fn comments_within(&self, bytes: Range<usize>) -> &[Range<usize>] {
        let from = |offset| self.comments.partition_point(|comment| comment.start < offset);
        &self.comments[from(bytes.start)..from(bytes.end)]
    }

    /// The blanks that the line at `offset` starts with.
    pub(crate) fn indentation(&self, offset: usize) -> &str {
        let line = &self.text[self.text[..offset].rfind(['\n', '\r']).map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub(crate) fn line_end(&self) -> &'static str {
        Self::line_end_of(&self.text)
    }

    /// What most of its lines end in.
    pub(crate) fn line_end_of(text: &str) -> &'static str {
        let [both, feeds, returns] = ["\r\n", "\n", "\r"].map(|end| text.matches(end).count());
        let counts = [("\r", returns - both), ("\r\n", both), ("\n", feeds - both)];
        counts.into_iter().max_by_key(|&(_, count)| count).map_or("\n", |(end, _)| end)
    }
}

/// How many line ends it holds.
pub(crate) fn line_breaks(text: &str) -> usize {
    text.matches(['\n', '\r']).count() - text.matches("\r\n").count()
}
