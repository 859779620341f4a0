//! The tokens of an expression string. Every method returns `None` once it has reported an error.

use fsm_model::{Function, Operator};
use unicode_ident::{is_xid_continue, is_xid_start};

use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::lua::{
    CURLY_QUOTES, long_bracket, number_length, parse_number, report_decimal_comma, report_odd_space,
};
use crate::{Code, Span};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Token<'a> {
    Name(&'a str),
    Number(f64),
    Bool(bool),
    Compare(Operator),
    And,
    Or,
    Not,
    /// Also unary minus.
    Arithmetic(Function),
    Quoted(&'a str),
    Comma,
    Open,
    Close,
    End,
}

pub(super) struct Lexer<'a, 's> {
    pub(super) token: Token<'a>,
    pub(super) sink: &'s mut Sink,
    /// The text up to the current token's end, without its comments.
    pub(super) wording: String,
    /// Inside the parentheses of a call, `1,5` is two numbers.
    pub(super) open_calls: usize,
    text: &'a Quoted,
    start: usize,
    end: usize,
}

impl<'a, 's> Lexer<'a, 's> {
    pub(super) fn new(text: &'a Quoted, sink: &'s mut Sink) -> Option<Self> {
        let mut lexer = Self {
            token: Token::End,
            sink,
            wording: String::new(),
            open_calls: 0,
            text,
            start: 0,
            end: 0,
        };
        lexer.advance()?;
        Some(lexer)
    }

    pub(super) fn span(&self) -> Span {
        self.text.span_of(self.start, self.end)
    }

    pub(super) fn written(&self) -> &'a str {
        &self.text.text()[self.start..self.end]
    }

    /// What follows the current token and the blanks and comments after it.
    fn rest(&self) -> &'a str {
        let mut rest = self.text.text()[self.end..].trim_ascii_start();
        while let Some(after) = after_comment(rest) {
            rest = after.trim_ascii_start();
        }
        rest
    }

    /// Makes the next `length` bytes the current token's text.
    fn take(&mut self, length: usize) -> &'a str {
        self.start = self.text.text().len() - self.rest().len();
        let gap = &self.text.text()[self.end..self.start];
        self.wording.push_str(if gap.contains("--") { " " } else { gap });
        self.end = self.start + length;
        self.wording.push_str(self.written());
        self.written()
    }

    pub(super) fn is_before_parenthesis(&self) -> bool {
        self.rest().starts_with('(')
    }

    pub(super) fn advance(&mut self) -> Option<()> {
        self.refuse_doubled_sign()?;
        let rest = self.rest();
        let start = self.text.text().len() - rest.len();
        if report_odd_space(rest, |end| self.text.span_of(start, start + end), self.sink) > 0 {
            return None;
        }
        let run = |accepts: fn(char) -> bool| rest.find(|c| !accepts(c)).unwrap_or(rest.len());
        let length = match rest.chars().next() {
            None => 0,
            Some('-') if rest.starts_with("--") => {
                self.take(2);
                return self.fail(
                    Code::Unclosed,
                    "this comment is never closed",
                    "end it with `]]`",
                );
            }
            Some(_) if number_length(rest) > 0 => return self.number(),
            Some(first) if first == '_' || is_xid_start(first) => {
                self.token = match self.take(run(|c| c == '.' || is_xid_continue(c))) {
                    "and" => Token::And,
                    "or" => Token::Or,
                    "not" => Token::Not,
                    "true" => Token::Bool(true),
                    "false" => Token::Bool(false),
                    name => Token::Name(name),
                };
                return Some(());
            }
            Some(quote) if matches!(quote, '\'' | '"') || CURLY_QUOTES.contains(&quote) => {
                self.token = Token::Quoted(self.name()?);
                return Some(());
            }
            Some('!' | '~') if rest[1..].starts_with('=') => {
                1 + rest[1..].bytes().take_while(|&b| b == b'=').count()
            }
            Some('<' | '>' | '=' | '!' | '~') if rest[1..].starts_with(" =") => 3,
            Some('+' | '-' | '*' | '/') if rest[1..].starts_with('=') => 2,
            Some('<' | '>' | '=') => run(|c| matches!(c, '<' | '>' | '=')),
            Some('&' | '|') => run(|c| matches!(c, '&' | '|')),
            Some(other) => other.len_utf8(),
        };
        self.token = match self.take(length) {
            "" => Token::End,
            "&&" => Token::And,
            "||" => Token::Or,
            "!" => Token::Not,
            "," => Token::Comma,
            "+" => Token::Arithmetic(Function::Add),
            "-" => Token::Arithmetic(Function::Subtract),
            "*" => Token::Arithmetic(Function::Multiply),
            "/" => Token::Arithmetic(Function::Divide),
            "%" => Token::Arithmetic(Function::Remainder),
            "(" => Token::Open,
            ")" => Token::Close,
            "^" => {
                return self.fail(
                    Code::BadCondition,
                    "`^` is not an operator",
                    "multiply: `x * x`",
                );
            }
            symbol => Token::Compare(Operator::parse(symbol).or_else(|| {
                report_operator(symbol, self.span(), self.sink);
                None
            })?),
        };
        Some(())
    }

    /// `lives--` and `n--1` would otherwise be a name and a comment, and quietly change nothing.
    fn refuse_doubled_sign(&mut self) -> Option<()> {
        let (symbol, after) = self.text.text()[self.end..].split_at_checked(2).unwrap_or_default();
        let is_arithmetic = after.trim_ascii().is_empty()
            || after.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '(' | ')' | ';'));
        let is_operand = matches!(self.token, Token::Name(_) | Token::Number(_) | Token::Close);
        if !(is_operand && is_arithmetic && matches!(symbol, "--" | "++")) {
            return Some(());
        }
        report_operator(symbol, self.text.span_of(self.end, self.end + 2), self.sink);
        None
    }

    fn number(&mut self) -> Option<()> {
        let rest = self.rest();
        let length = number_length(rest);
        if let Some(fraction @ 1..) = rest[length..].strip_prefix(',').map(number_length)
            && self.open_calls == 0
        {
            report_decimal_comma(self.take(length + 1 + fraction), self.span(), self.sink);
            return None;
        }
        self.token = Token::Number(parse_number(self.take(length), self.span(), self.sink)?);
        Some(())
    }

    /// Reads a name, in quotes or bare.
    fn name(&mut self) -> Option<&'a str> {
        let rest = self.rest();
        Some(match rest.chars().next() {
            Some(quote @ ('\'' | '"')) => {
                let Some(length) = rest[1..].find(quote) else {
                    self.take(1);
                    return self.fail(Code::Unclosed, "this quote is never closed", "close it");
                };
                &self.take(length + 2)[1..=length]
            }
            Some(quote) if CURLY_QUOTES.contains(&quote) => {
                self.take(quote.len_utf8());
                return self.fail(
                    Code::CurlyQuotes,
                    "a name cannot have curly quotes",
                    "write `'`",
                );
            }
            _ => self.take(rest.find(|c| c != '.' && !is_xid_continue(c)).unwrap_or(rest.len())),
        })
    }

    /// Reads the `(` and the name after a function such as `isIn`. `kind` is what it names.
    pub(super) fn named_argument(&mut self, kind: &str) -> Option<(&'a str, Span)> {
        let function = self.written();
        self.take(1);
        let name = self.name()?;
        if name.is_empty() {
            let example = if kind == "a state" { "State" } else { "name" };
            let help = format!("write `{function}({example})` or `{function}('Odd name')`");
            return self.fail(
                Code::BadCondition,
                &format!("`{function}` needs {kind}'s name"),
                &help,
            );
        }
        let span = self.span();
        let more = self.rest().split_once(')').map(|(more, _)| more.trim_end());
        let is_name = |more: &&str| {
            let is_joint = |word| matches!(word, "and" | "or" | "&&" | "||");
            more.split_whitespace().next().is_some_and(|first| !is_joint(first))
        };
        if let Some(more) = more.filter(is_name).filter(|_| self.written() == name) {
            let start = self.start;
            self.take(more.len());
            self.start = start;
            let help = format!("write `{function}('{}')`", self.written());
            return self.fail(Code::BadCondition, "a name like this needs quotes", &help);
        }
        self.advance()?;
        Some((name, span))
    }

    fn fail<T>(&mut self, code: Code, message: &str, help: &str) -> Option<T> {
        self.sink.error(code, self.span(), message, help);
        None
    }
}

/// What follows the comment that `text` starts with, if it starts with a whole one.
fn after_comment(text: &str) -> Option<&str> {
    let comment = text.strip_prefix("--")?;
    match long_bracket(comment) {
        Some(level) => Some(comment.split_once(&format!("]{}]", "=".repeat(level)))?.1),
        None => Some(comment.split_once('\n').map_or("", |(_, rest)| rest)),
    }
}

pub(crate) fn report_operator(symbol: &str, span: Span, sink: &mut Sink) {
    let help = match symbol {
        "=" | "===" => "write `==` to compare",
        "=<" | "≤" => "write `<=`",
        "=>" | "≥" => "write `>=`",
        "<>" | "≠" | "!==" => "write `~=`",
        "< =" | "> =" | "= =" | "~ =" | "! =" => "remove the space",
        "+=" | "-=" | "*=" | "/=" | "++" => "write the new value in full: `n = \"n + 1\"`",
        "--" => "write the new value in full: `n = \"n - 1\"`; a comment needs a space before it",
        "–" | "—" | "−" => "write `-`",
        "×" | "·" => "write `*`",
        "÷" => "write `/`",
        "（" => "write `(`",
        "）" => "write `)`",
        "，" => "write `,`",
        ";" => "write `,` between arguments, and nothing at the end",
        "&" => "write `and`",
        "|" => "write `or`",
        _ => "the comparisons are `<`, `<=`, `>`, `>=`, `==` and `~=`",
    };
    sink.error(Code::BadCondition, span, format!("`{symbol}` is not an operator"), help);
}
