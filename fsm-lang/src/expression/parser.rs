//! Reads an expression string. Every method returns `None` once it has reported an error.

use fsm_model::Function;

use super::lexer::{Lexer, Token};
use super::tree::{FUNCTIONS, Query, Term, TermKind};
use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::document::Literal;
use crate::suggest::nearest;
use crate::{Code, Span, limits};

pub(crate) struct Parsed<'a> {
    pub(crate) term: Term<'a>,
    /// Whether it has an `or` outside all parentheses.
    pub(crate) is_loose: bool,
    /// The text on one line, without its comments.
    pub(crate) wording: String,
}

pub(crate) fn parse<'a>(text: &'a Quoted, sink: &mut Sink) -> Option<Parsed<'a>> {
    let mut parser = Parser { lexer: Lexer::new(text, sink)?, depth: 0, is_loose: false };
    let term = parser.joined(Token::Or)?;
    let help = match parser.lexer.token {
        Token::End => {
            let lines = parser.lexer.wording.split(char::is_control).map(str::trim);
            let wording = lines.filter(|line| !line.is_empty()).collect::<Vec<_>>().join(" ");
            return Some(Parsed { term, is_loose: parser.is_loose, wording });
        }
        Token::Compare(_) => "write `a < b and b < c`",
        Token::Close => "remove it, or add a `(`",
        Token::Comma => "join conditions with `and` or `or`",
        Token::Name(word) if is_shouted(word) => LOWER_CASE,
        _ => "a name with spaces needs a triple: `{ \"a b\", \"<\", 1 }`",
    };
    parser.expected("`and` or `or`", help)
}

const LOWER_CASE: &str = "write `and`, `or` and `not` in lower case";

fn is_shouted(word: &str) -> bool {
    ["and", "or", "not"].iter().any(|keyword| word.eq_ignore_ascii_case(keyword))
}

struct Parser<'a, 's> {
    lexer: Lexer<'a, 's>,
    depth: usize,
    is_loose: bool,
}

impl<'a> Parser<'a, '_> {
    /// A chain of `or`, or one of `and`.
    fn joined(&mut self, joint: Token<'a>) -> Option<Term<'a>> {
        let (is_or, mut parts) = (joint == Token::Or, Vec::new());
        loop {
            let part = if is_or { self.joined(Token::And)? } else { self.comparison()? };
            if self.lexer.token != joint && parts.is_empty() {
                return Some(part);
            }
            parts.push(part);
            if self.lexer.token != joint {
                let span = parts[0].span.to(parts[parts.len() - 1].span);
                return self.call(if is_or { Function::Or } else { Function::And }, parts, span);
            }
            self.is_loose |= is_or && self.depth == 0;
            self.lexer.advance()?;
        }
    }

    fn comparison(&mut self) -> Option<Term<'a>> {
        if self.lexer.token == Token::Not {
            return self.prefixed(Function::Not, Self::comparison);
        }
        let left = self.arithmetic(0)?;
        if let (&TermKind::Name(text), Token::Name(_)) = (&left.kind, self.lexer.token)
            && is_shouted(text)
        {
            return self.fail(left.span, &format!("`{text}` is not an operator"), LOWER_CASE);
        }
        let Token::Compare(operator) = self.lexer.token else { return Some(left) };
        let at = self.lexer.span();
        self.lexer.advance()?;
        let right = self.arithmetic(0)?;
        let span = left.span.to(right.span);
        Some(Term { kind: TermKind::Compare([left, right].into(), operator, at), span })
    }

    /// Takes the operators of at least this rank.
    fn arithmetic(&mut self, least: u8) -> Option<Term<'a>> {
        let mut left = self.operand()?;
        while let Token::Arithmetic(function) = self.lexer.token {
            let rank = u8::from(!matches!(function, Function::Add | Function::Subtract));
            if rank < least {
                break;
            }
            self.lexer.advance()?;
            let right = self.arithmetic(rank + 1)?;
            let span = left.span.to(right.span);
            left = self.call(function, vec![left, right], span)?;
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Term<'a>> {
        let span = self.lexer.span();
        let kind = match self.lexer.token {
            Token::Open => {
                let inner = self.nested(|parser| parser.joined(Token::Or))?;
                return Some(Term { span: span.to(self.close(span)?), ..inner });
            }
            Token::Arithmetic(Function::Subtract) => {
                return self.prefixed(Function::Negate, Self::operand);
            }
            Token::Name(name) if self.lexer.is_before_parenthesis() => return self.function(name),
            Token::Number(number) => {
                let text = self.lexer.written().to_ascii_lowercase();
                let hex = text.strip_prefix("0x").map(|digits| u64::from_str_radix(digits, 16));
                TermKind::Literal(Literal::Number(number), hex.unwrap_or_else(|| text.parse()).ok())
            }
            Token::Bool(flag) => TermKind::Literal(Literal::Bool(flag), None),
            Token::Name(text) => TermKind::Name(text),
            Token::Quoted(text) => TermKind::Quoted(text),
            _ => {
                return self
                    .expected("a name or a value", "write it like `health < 20` or `n + 1`");
            }
        };
        self.lexer.advance()?;
        Some(Term { kind, span })
    }

    fn prefixed(
        &mut self,
        function: Function,
        rule: fn(&mut Self) -> Option<Term<'a>>,
    ) -> Option<Term<'a>> {
        let start = self.lexer.span();
        let inner = self.nested(rule)?;
        let span = start.to(inner.span);
        match inner.kind {
            // Pairs cancel, or a file full of `!` would need a hundred times its size in memory.
            TermKind::Call(Function::Not, mut parts, _) if function == Function::Not => parts.pop(),
            _ => self.call(function, vec![inner], span),
        }
    }

    fn function(&mut self, name: &'a str) -> Option<Term<'a>> {
        let start = self.lexer.span();
        if let Some(query) = Query::ALL.into_iter().find(|query| query.name() == name) {
            let (subject, at) = match query {
                Query::Dt => {
                    self.lexer.advance().and_then(|()| self.lexer.advance()).map(|()| ("", start))
                }
                Query::HasTag => self.lexer.named_argument("a tag"),
                Query::Reported => self.lexer.named_argument("an action"),
                _ => self.lexer.named_argument("a state"),
            }?;
            let span = start.to(self.close(start)?);
            return Some(Term { kind: TermKind::Query(query, subject, at), span });
        }
        let Some((function, example)) = FUNCTIONS.into_iter().find(|it| it.0.name() == name) else {
            return self.unknown_function(name);
        };
        self.lexer.open_calls += 1;
        self.lexer.advance()?;
        let mut arguments = Vec::new();
        while arguments.is_empty() || self.lexer.token == Token::Comma {
            arguments.push(self.nested(|parser| parser.joined(Token::Or))?);
        }
        self.lexer.open_calls -= 1;
        let span = start.to(self.close(start)?);
        let count = example.split(',').count();
        if arguments.len() != count {
            let plural = if count == 1 { "" } else { "s" };
            let message =
                format!("`{name}` takes {count} argument{plural}, not {}", arguments.len());
            return self.fail(span, &message, &format!("write `{name}({example})`"));
        }
        self.call(function, arguments, span)
    }

    fn unknown_function<T>(&mut self, name: &str) -> Option<T> {
        let in_files = Query::ALL.into_iter().filter(|it| !it.is_for_scripts()).map(Query::name);
        let known = in_files.chain(FUNCTIONS.map(|(function, _)| function.name()));
        let meant = nearest(name.trim_start_matches("math."), known.clone());
        let help = match meant {
            _ if is_shouted(name) => LOWER_CASE.into(),
            Some(meant) => format!("did you mean `{meant}`?"),
            None => format!(
                "the functions are {}; for anything else, have the game set a parameter",
                known.collect::<Vec<_>>().join(", ")
            ),
        };
        let (span, message) = (self.lexer.span(), format!("an expression cannot call `{name}`"));
        self.lexer.sink.push(
            crate::Diagnostic::new(Code::NotData, span, message, help).slip(None, name, meant),
        );
        None
    }

    fn call(&mut self, function: Function, parts: Vec<Term<'a>>, span: Span) -> Option<Term<'a>> {
        let is_logic = matches!(function, Function::And | Function::Or | Function::Not);
        let height = parts.iter().map(Term::height).max().unwrap_or(0) + u8::from(!is_logic);
        let is_within = self.lexer.sink.within(limits::ARITHMETIC, height.into(), span);
        is_within.then_some(Term { kind: TermKind::Call(function, parts, height), span })
    }

    /// Steps over the current token, and reads what it opens.
    fn nested(&mut self, rule: fn(&mut Self) -> Option<Term<'a>>) -> Option<Term<'a>> {
        self.depth += 1;
        let span = self.lexer.span();
        self.lexer.sink.within(limits::NESTING, self.depth, span).then_some(())?;
        self.lexer.advance()?;
        let inner = rule(self);
        self.depth -= 1;
        inner
    }

    /// Gives the place of the `)`.
    fn close(&mut self, opening: Span) -> Option<Span> {
        let span = self.lexer.span();
        match self.lexer.token {
            Token::Close => self.lexer.advance().map(|()| span),
            Token::End => {
                let message = "this `(` is never closed";
                self.lexer.sink.error(Code::Unclosed, opening, message, "add a `)`");
                None
            }
            _ => self.expected("`and`, `or` or `)`", "join conditions with `and` or `or`"),
        }
    }

    fn expected<T>(&mut self, what: &str, help: &str) -> Option<T> {
        let message = match self.lexer.token {
            Token::End => format!("expected {what}, found the end of the condition"),
            _ => format!("expected {what}, found `{}`", self.lexer.written()),
        };
        self.fail(self.lexer.span(), &message, help)
    }

    fn fail<T>(&mut self, span: Span, message: &str, help: &str) -> Option<T> {
        self.lexer.sink.error(Code::BadCondition, span, message, help);
        None
    }
}
