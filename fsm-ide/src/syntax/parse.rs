//! Makes a tree of any text. It reports nothing, since the compiler does.

use std::rc::Rc;

use fsm_lang::editor::{self, TokenKind};

use super::balance::{Step, steps};
use super::{Entry, EntryId, Table, TableId, Tree};

impl Tree {
    pub(crate) fn parse(text: Rc<str>) -> Self {
        let (comments, tokens): (Vec<_>, Vec<_>) =
            editor::tokens(&text).into_iter().partition(|token| token.kind == TokenKind::Comment);
        let comments = comments.into_iter().map(|comment| comment.range).collect();
        let (steps, (tables, entries, statements)) = (steps(&text, &tokens), Default::default());
        let tree = Self { text, tokens, comments, tables, entries, statements };
        let mut parser = Parser { tree, steps, next: 0 };
        while parser.next < parser.steps.len() {
            parser.statement();
        }
        parser.tree
    }

    pub(crate) fn ends_operand(&self, token: usize) -> bool {
        match self.tokens[token].kind {
            TokenKind::Symbol => matches!(self.token(token), ")" | "]" | "}"),
            _ => !matches!(self.token(token), "return" | "local"),
        }
    }
}

struct Parser {
    tree: Tree,
    steps: Vec<Step>,
    next: usize,
}

impl Parser {
    fn ahead(&self, tokens: usize) -> &str {
        self.tree.token(self.next + tokens)
    }

    fn is_at_end_of_table(&self) -> bool {
        let is_end = |step: &Step| step.unclosed > 0 || (self.ahead(0) == "}" && !step.is_stray);
        self.steps.get(self.next).is_none_or(is_end)
    }

    fn statement(&mut self) {
        let first = self.next;
        self.steps[first] = Step { unclosed: 0, ..self.steps[first] };
        let key = match self.ahead(0) {
            "local"
                if self.tree.tokens.get(first + 1).is_some_and(|it| it.kind == TokenKind::Name) =>
            {
                self.next += if self.ahead(2) == "<" && self.ahead(4) == ">" { 5 } else { 2 };
                self.next += usize::from(self.ahead(0) == "=");
                Some(first + 1)
            }
            "return" => {
                self.next += 1;
                None
            }
            "{" => None,
            _ => return self.next += 1,
        };
        let statement = self.entry_from(first, key, None);
        self.tree.statements.push(statement);
    }

    fn table(&mut self, owner: EntryId) -> TableId {
        let (id, first) = (self.tree.tables.len(), self.next);
        let entries = Vec::new();
        self.tree.tables.push(Table { tokens: first..first, is_closed: false, entries, owner });
        self.next += 1;
        while !self.is_at_end_of_table() {
            if matches!(self.ahead(0), "," | ";" | "}") {
                self.next += 1;
            } else {
                let entry = self.entry(id);
                self.tree.tables[id].entries.push(entry);
            }
        }
        match self.steps.get_mut(self.next) {
            Some(Step { unclosed: unclosed @ 1.., .. }) => *unclosed -= 1,
            Some(_) => (self.tree.tables[id].is_closed, self.next) = (true, self.next + 1),
            None => {}
        }
        self.tree.tables[id].tokens.end = self.next;
        id
    }

    fn entry(&mut self, parent: TableId) -> EntryId {
        let first = self.next;
        let length = self.key_length();
        self.next += length;
        let key = match length {
            2 => Some(first),
            4 => Some(first + 1).filter(|&key| self.tree.tokens[key].string().is_some()),
            _ => None,
        };
        self.entry_from(first, key, Some(parent))
    }

    /// That of `name =` or `[...] =`, if one of those comes next.
    fn key_length(&self) -> usize {
        const LONGEST: usize = 64;
        let length = match self.ahead(0) {
            "[" => (2..LONGEST)
                .find(|&at| self.ahead(at) == "=")
                .filter(|&at| self.ahead(at - 1) == "]"),
            _ => (self.ahead(1) == "=").then_some(1),
        };
        let is_plain = |at| {
            !matches!(self.ahead(at), "{" | "}" | "," | ";")
                && (at == 0 || self.steps[self.next + at].unclosed == 0)
        };
        length.filter(|&length| (0..=length).all(is_plain)).map_or(0, |length| length + 1)
    }

    fn entry_from(&mut self, first: usize, key: Option<usize>, parent: Option<TableId>) -> EntryId {
        let (id, start) = (self.tree.entries.len(), self.next);
        self.tree.entries.push(Entry { first, key, value: start..start, table: None, parent });
        let mut table = None;
        while self.next == first || !self.is_past_value(start, parent.is_none()) {
            if self.ahead(0) == "{" && !self.steps[self.next].is_stray {
                let is_first = self.next == start;
                let inner = self.table(id);
                table = is_first.then_some(inner);
                if !self.tree.tables[inner].is_closed {
                    break;
                }
            } else {
                (table, self.next) = (None, self.next + 1);
            }
        }
        let entry = &mut self.tree.entries[id];
        (entry.value.end, entry.table) = (self.next, table);
        id
    }

    /// A value also ends where a comma is missing.
    fn is_past_value(&self, start: usize, is_statement: bool) -> bool {
        if self.is_at_end_of_table() || matches!(self.ahead(0), "," | ";" | "}") {
            return true;
        }
        let starts_operand =
            self.tree.tokens[self.next].kind != TokenKind::Symbol || self.ahead(0) == "{";
        let follows_operand = self.next > start
            && (self.tree.ends_operand(self.next - 1) || self.tree.token(self.next - 1) == "{");
        let starts_next = if is_statement {
            matches!(self.ahead(0), "local" | "return")
        } else {
            self.key_length() > 0
        };
        starts_next || (starts_operand && follows_operand)
    }
}
