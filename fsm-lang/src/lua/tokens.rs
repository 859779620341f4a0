//! The lexer's view of a whole file, comments included.

use super::KEYWORDS;
use super::lexer::{Lexer, TokenKind as Lexed, long_bracket};
use crate::Source;
use crate::diagnostic::Sink;
use crate::editor::{Token, TokenKind};

/// Whether Lua takes it as a key without brackets.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|each| each == '_' || each.is_ascii_alphanumeric())
        && !KEYWORDS.contains(&name)
}

/// Whether a comment takes the rest of its line.
pub fn is_line_comment(comment: &str) -> bool {
    comment.strip_prefix("--").and_then(long_bracket).is_none()
}

pub(crate) fn tokens(source: &Source, sink: &mut Sink) -> Vec<Token> {
    let (mut lexer, mut tokens) = (Lexer::new(source, sink), Vec::new());
    let (mut start, mut is_after_local) = (0, false);
    loop {
        // At first, this is the `#!` line that the lexer has passed over.
        let skipped = source.text()[start..lexer.offset].trim_end();
        if !skipped.is_empty() {
            let range = source.span(start..start + skipped.len()).range();
            tokens.push(Token { kind: TokenKind::Comment, range, string: None });
        }
        start = lexer.offset;
        if lexer.skip_blank() {
            continue;
        }
        let token = lexer.next();
        if let (true, Lexed::Name(name)) = (is_after_local, &token.kind) {
            lexer.locals.insert(name);
        }
        (start, is_after_local) = (lexer.offset, matches!(token.kind, Lexed::Name("local")));
        let (kind, string) = match token.kind {
            Lexed::Name(_) => (TokenKind::Name, None),
            Lexed::Symbol(_) => (TokenKind::Symbol, None),
            Lexed::Number(_) => (TokenKind::Number, None),
            Lexed::String(string) => (TokenKind::String, Some(string)),
            Lexed::Invalid => (TokenKind::Invalid, None),
            Lexed::End => return tokens,
        };
        tokens.push(Token { kind, range: token.span.range(), string });
    }
}
