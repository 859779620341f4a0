//! The subset of Lua that `.fsm` files are written in. Nothing is ever executed.
//!
//! The parser goes on after a slip. It gives up on the file's meaning only when it cannot tell
//! where a table or a string ends, since everything found after that would be noise.

mod arithmetic;
mod braces;
mod constant;
mod entries;
mod lexer;
mod number;
mod quotes;
mod slashes;
mod string;
mod table;
#[cfg(feature = "editor")]
mod tokens;
mod value;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::mem;

use braces::Suspects;
use lexer::{Lexer, Token, TokenKind};
pub(crate) use lexer::{long_bracket, report_odd_space};
pub(crate) use number::{number_length, parse_number, report_decimal_comma};
#[cfg(feature = "editor")]
pub(crate) use tokens::tokens;
#[cfg(feature = "editor")]
pub use tokens::{is_identifier, is_line_comment};
use value::{Value, Weight};

use crate::data::{Constant, Constants, Data, File, Kind};
use crate::diagnostic::Sink;
use crate::suggest::nearest;
use crate::{Code, Diagnostic, NameKind, Source, Span, limits};

pub(crate) const CURLY_QUOTES: [char; 8] = ['“', '”', '„', '‘', '’', '‚', '«', '»'];

const KEYWORDS: [&str; 22] = [
    "and", "break", "do", "else", "elseif", "end", "false", "for", "function", "goto", "if", "in",
    "local", "nil", "not", "or", "repeat", "return", "then", "true", "until", "while",
];

pub(crate) fn parse(source: &Source, sink: &mut Sink) -> Option<File> {
    let mut lexer = Lexer::new(source, sink);
    let (token, next) = (lexer.next(), lexer.next());
    let mut parser = Parser {
        lexer,
        token,
        next,
        previous: source.span(0..0),
        constants: Constants::new(),
        values: HashMap::new(),
        is_in_local: false,
        joined: 0,
        weight: Weight::default(),
        depth: 0,
        suspects: Suspects::default(),
        skipped: HashSet::new(),
    };
    let machine = parser.file()?;
    let is_whole = !parser.lexer.lost_track && !parser.lexer.sink.is_closed();
    is_whole.then_some(File { machine, constants: parser.constants, parts: BTreeMap::new() })
}

struct Parser<'a> {
    lexer: Lexer<'a>,
    token: Token<'a>,
    next: Token<'a>,
    previous: Span,
    constants: Constants,
    values: HashMap<&'a str, Value>,
    is_in_local: bool,
    /// The bytes of all strings that `..` has made.
    joined: usize,
    /// What constants have added to the statement being read, and its deepest nesting.
    weight: Weight,
    depth: usize,
    suspects: Suspects,
    /// Names in statements that could not be read, which may have been meant as constants.
    skipped: HashSet<&'a str>,
}

impl Parser<'_> {
    fn file(&mut self) -> Option<Data> {
        loop {
            match self.token.kind {
                TokenKind::End => return self.missing_machine(),
                TokenKind::Symbol(";") => self.advance(),
                TokenKind::Name("local") => self.local(),
                TokenKind::Name("return") | TokenKind::Symbol("{") => break,
                _ => self.stray_statement(),
            }
        }
        if matches!(self.token.kind, TokenKind::Name("return")) {
            self.advance();
        }
        self.weight = Weight { bytes: self.lexer.source.text().len(), depth: 0 };
        let machine = self.value().data;
        self.eat(";");
        if !matches!(self.token.kind, TokenKind::End) && !self.lexer.lost_track {
            self.report_leftovers();
            return None;
        }
        Some(machine)
    }

    fn missing_machine(&mut self) -> Option<Data> {
        if !self.lexer.sink.has_errors() {
            let help = "the smallest one is `return { states = { Idle = {} } }`";
            self.error(Code::EmptyFile, self.previous, "the file holds no machine", help);
        }
        None
    }

    fn local(&mut self) {
        self.advance();
        let (name, span) = match self.token.kind {
            TokenKind::Name("function") => return self.stray_statement(),
            TokenKind::Name(name) if !KEYWORDS.contains(&name) => (name, self.token.span),
            _ => return self.malformed_local(),
        };
        self.advance();
        self.check_ascii(name, span, "use only ASCII letters, digits and `_` in a constant's name");
        if self.is("<") && matches!(self.next.kind, TokenKind::Name("const")) {
            self.advance();
            self.advance();
            if !self.eat(">") {
                self.unexpected("`>`", "write `local range <const> = 1.5`");
            }
        }
        if !self.eat("=") {
            self.skipped.insert(name);
            return self.malformed_local();
        }
        self.weight = Weight::default();
        self.is_in_local = true;
        let mut value = self.value();
        self.is_in_local = false;
        self.check_decimal_comma(&mut value.data);
        let constant = Constant { name: span, value: value.data.clone() };
        self.lexer.sink.mention(NameKind::Constant, name, span, span);
        self.values.insert(name, value);
        self.lexer.locals.insert(name);
        if let Some(first) = self.constants.insert(name.into(), constant) {
            let message = format!("the constant `{name}` is given twice");
            let error = Diagnostic::new(Code::Duplicate, span, message, "rename or remove one");
            self.lexer.sink.push(error.also(first.name, "first given here"));
        }
    }

    fn malformed_local(&mut self) {
        self.unexpected("a name and `=`", "write one constant at a time: `local range = 1.5`");
        self.lexer.lost_track = true;
        self.skip_statement();
    }

    fn stray_statement(&mut self) {
        let is_call = matches!(self.next.kind, TokenKind::Symbol("(" | ".") | TokenKind::String(_));
        match self.token.kind {
            TokenKind::Name(word) if is_call || KEYWORDS.contains(&word) => self.not_data(),
            TokenKind::Name(word) if let Some(meant) = nearest(word, ["local", "return"]) => {
                self.unexpected("`local` or `return`", &format!("did you mean `{meant}`?"));
            }
            _ => self.unexpected(
                "`local` or `return`",
                "a file is `local name = value` lines, then `return { ... }`",
            ),
        }
        self.skip_one_word();
        self.skip_statement();
    }

    fn skip_statement(&mut self) {
        while !matches!(self.token.kind, TokenKind::End | TokenKind::Name("local" | "return")) {
            self.skip_one_word();
        }
    }

    fn skip_one_word(&mut self) {
        if let TokenKind::Name(name) = self.token.kind {
            self.skipped.insert(name);
        }
        self.skip_one();
    }

    /// Skips a token, or all of the brackets or block that it opens.
    fn skip_one(&mut self) {
        let mut open = 0_usize;
        loop {
            match self.token.kind {
                TokenKind::End => return,
                TokenKind::Symbol("{" | "(" | "[")
                | TokenKind::Name("function" | "do" | "if" | "repeat") => open += 1,
                TokenKind::Symbol("}" | ")" | "]") | TokenKind::Name("end" | "until") => {
                    open = open.saturating_sub(1);
                }
                TokenKind::Name(name) => self.lexer.sink.excuse(name),
                TokenKind::String(ref name) => self.lexer.sink.excuse(name.text()),
                _ => {}
            }
            self.advance();
            if open == 0 {
                return;
            }
        }
    }

    fn advance(&mut self) {
        self.previous = self.token.span;
        self.token = mem::replace(&mut self.next, self.lexer.next());
    }

    fn is(&self, symbol: &str) -> bool {
        matches!(self.token.kind, TokenKind::Symbol(found) if found == symbol)
    }

    fn eat(&mut self, symbol: &str) -> bool {
        let found = self.is(symbol);
        if found {
            self.advance();
        }
        found
    }

    /// Reads a value one level further in, unless that is too deep.
    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.lexer.sink.within(limits::NESTING, self.depth + 1, self.token.span) {
            return self.invalid(self.token.span);
        }
        self.depth += 1;
        self.weight.depth = self.weight.depth.max(self.depth);
        let value = read(self);
        self.depth -= 1;
        value
    }

    fn invalid(&self, start: Span) -> Value {
        Value::new(Kind::Invalid, start.stretched_to(self.previous))
    }

    fn check_ascii(&mut self, name: &str, span: Span, help: &str) {
        if !name.is_ascii() {
            self.error(Code::Syntax, span, format!("`{name}` is not a Lua identifier"), help);
        }
    }

    fn error(&mut self, code: Code, span: Span, message: impl AsRef<str>, help: impl AsRef<str>) {
        self.lexer.sink.error(code, span, message, help);
    }

    fn not_data(&mut self) {
        let message = "a `.fsm` file is data: it cannot hold functions, loops, calls or lookups";
        let help = match self.token.kind {
            TokenKind::Name(name) if crate::expression::is_function(name) => {
                "put the whole expression in quotes: `\"random(0.5, 1.5)\"`"
            }
            _ => "write the value out, or put it in a `local`; game code belongs in callbacks",
        };
        self.error(Code::NotData, self.token.span, message, help);
    }

    fn unexpected(&mut self, expected: &str, help: &str) {
        let (span, found) = match self.token.kind {
            TokenKind::Invalid => return,
            _ if self.lexer.lost_track && matches!(self.token.kind, TokenKind::End) => return,
            TokenKind::End => (self.previous, "the end of the file".into()),
            TokenKind::String(_) => (self.token.span, "a string".into()),
            _ => {
                let text = self.lexer.source.slice(self.token.span);
                (self.token.span, format!("`{text}`"))
            }
        };
        self.error(Code::Syntax, span, format!("expected {expected}, found {found}"), help);
    }
}
