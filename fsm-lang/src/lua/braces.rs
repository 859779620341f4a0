//! Which brace is at fault when they do not pair up. Indentation tells what was meant.

use super::Parser;
use super::lexer::TokenKind;
use super::value::Value;
use crate::{Code, Diagnostic, Span};

/// The first places where braces and indentation disagree.
#[derive(Default)]
pub(super) struct Suspects {
    /// A `{` whose `}` is indented less than it.
    unclosed: Option<Span>,
    /// A `}` that ends a table although the next line still looks part of it, and its `{`.
    unopened: Option<(Span, Span)>,
}

impl Parser<'_> {
    /// Called at the `}` that pairs with `opening`.
    pub(super) fn note_indentation(&mut self, opening: Span) {
        let (source, closing) = (self.lexer.source, self.token.span);
        let lines = [opening, closing].map(|brace| source.line_of(brace));
        if lines[0] == lines[1] {
            return;
        }
        let start_of = |line: usize| {
            let text = source.text()[source.line(line)].as_bytes();
            let indentation = text.iter().take(200).take_while(|b| b" \t".contains(b)).count();
            (indentation, text.get(indentation).copied())
        };
        let [(outer, _), (inner, first)] = lines.map(start_of);
        if inner < outer && first == Some(b'}') {
            self.suspects.unclosed.get_or_insert(opening);
        } else if inner > outer {
            let later = (lines[1] + 1..=source.last_line()).take(20);
            let next = later.map(start_of).find(|(_, first)| !matches!(first, None | Some(b'-')));
            if next.is_some_and(|(at, first)| at > outer || (at == outer && first == Some(b'}'))) {
                self.suspects.unopened.get_or_insert((closing, opening));
            }
        }
    }

    pub(super) fn unclosed_table(&mut self, opening: Span) -> Value {
        if !self.lexer.lost_track {
            let culprit = self.suspects.unclosed.filter(|&inner| inner > opening);
            let (message, help) = ("this `{` is never closed", "add a `}` where its table ends");
            self.error(Code::Unclosed, culprit.unwrap_or(opening), message, help);
        }
        self.lexer.lost_track = true;
        self.invalid(opening)
    }

    /// Called at the first token after the machine's table.
    pub(super) fn report_leftovers(&mut self) {
        let (leftover, ending) = (self.token.span, self.previous);
        let mut depth = 0_isize;
        while !matches!(self.token.kind, TokenKind::End) && depth >= 0 {
            depth += isize::from(self.is("{")) - isize::from(self.is("}"));
            self.advance();
        }
        if let Some((closing, opening)) = self.suspects.unopened.filter(|_| depth < 0) {
            let help = "remove it, or add the `{` that is missing before it";
            let error = Diagnostic::new(Code::Syntax, closing, "this `}` is one too many", help);
            let error = error.also(opening, "it ends this table, whose indentation goes on");
            return self.lexer.sink.explain(self.lexer.line_around(closing), error);
        }
        let help = "remove it, or look for a `}` too many above";
        let message = "the machine's table has ended, but the file goes on";
        let error = Diagnostic::new(Code::Syntax, leftover, message, help);
        self.lexer.sink.push(error.also(ending, "the table ends here"));
    }
}
