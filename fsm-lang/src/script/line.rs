//! Reads one line of a script. Every method returns `None` once it has reported an error.

use std::ops::Range;

use fsm_model::Type;

use super::step::FRACTION_HELP;
use super::{Act, Callback, Claim, Command, Line, Step, Word};
use crate::diagnostic::Sink;
use crate::lua::CURLY_QUOTES;
use crate::suggest::is_spelling_of;
use crate::{Code, Source, Span};

const ACTS: [&str; 8] = ["set", "trigger", "send", "push", "pop", "clear", "goto", "variant"];
const OTHER_COMMANDS: [&str; 15] = [
    "update", "start", "stop", "reset", "save", "restore", "reload", "why", "expect", "assert",
    "seed", "snapshot", "on", "once", "machine",
];
/// The words that a condition follows, which may touch its parenthesis: `assert(alive)`.
const CLAIMANTS: [&str; 3] = ["assert", "until", "while"];

fn ends_keyword(character: char) -> bool {
    character.is_whitespace() || character == '('
}

pub(super) struct Cursor<'a> {
    source: &'a Source,
    sink: &'a mut Sink,
    /// What is left of the line.
    range: Range<usize>,
    previous: Span,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(source: &'a Source, range: Range<usize>, sink: &'a mut Sink) -> Self {
        Self { source, sink, range, previous: Span::default() }
    }

    pub(super) fn line(&mut self) -> Option<Line> {
        if self.is_at_end() {
            return None;
        }
        let start = self.range.start;
        let command = match self.keyword("command", ACTS.iter().chain(&OTHER_COMMANDS).copied())? {
            "update" => self.update()?,
            "expect" => {
                let mut states = vec![self.word("a state")?];
                while !self.is_at_end() {
                    states.push(self.word("a state")?);
                }
                Command::Expect(states)
            }
            "machine" => Command::Machine(self.word("a file")?),
            "save" => Command::Save(self.word("a file")?),
            "restore" => Command::Restore(self.word("a file")?),
            "snapshot" => Command::Snapshot(self.json()?),
            "reload" => Command::Reload(self.word("a file")?),
            "assert" => Command::Assert(self.claim()?),
            "seed" => {
                Command::Seed(self.word("a number")?.read(Type::Id, "seed", self.sink)?.bits())
            }
            "why" => Command::Why,
            "start" => Command::Start,
            "stop" => Command::Stop,
            "reset" => Command::Reset,
            "on" => self.hook(Command::On)?,
            "once" => self.once()?,
            act => Command::Act(self.act(act)?),
        };
        let span = self.source.span(start..start).stretched_to(self.previous);
        if !self.is_at_end() {
            let extra = self.word("nothing")?;
            let help = "a line has one command; put a name with spaces in double quotes";
            return self.fail(Code::BadCommand, &format!("unexpected `{}`", extra.text), help);
        }
        Some(Line { span, command })
    }

    fn update(&mut self) -> Option<Command> {
        let step = Step::read(&self.word("a time step in seconds")?, self.sink)?;
        if self.is_at_end() {
            return Some(Command::Update(step, 1));
        }
        if self.rest().starts_with('/') && !self.rest().starts_with("//") {
            self.take(1);
            return self.fail(Code::BadNumber, "a fraction has no spaces", FRACTION_HELP);
        }
        let is_watched = |rest: &str| {
            let word = rest.split(ends_keyword).next().unwrap_or_default();
            ["until", "while"].iter().any(|keyword| is_spelling_of(word, keyword))
        };
        if is_watched(self.rest()) {
            let help = "give the most updates that it may take: `update 0.1 100 until isIn(Chase)`";
            return self.fail(Code::BadCommand, "expected a count after this", help);
        }
        let count = self.word("a count")?.read(Type::Id, "COUNT", self.sink)?.bits();
        if !is_watched(self.rest()) {
            return Some(Command::Update(step, count));
        }
        let is_until = self.keyword("word", ["until", "while"].into_iter())? == "until";
        let command = if is_until { Command::UpdateUntil } else { Command::UpdateWhile };
        Some(command(step, count, self.claim()?))
    }

    /// The rest of the line, up to a comment.
    fn claim(&mut self) -> Option<Claim> {
        if self.is_at_end() {
            return self.fail(Code::BadCommand, "expected a condition after this", "add it");
        }
        let (rest, mut quote) = (self.rest(), None);
        let end = rest.char_indices().find(|&(offset, character)| {
            if matches!(character, '"' | '\'') && quote.is_none_or(|open| open == character) {
                quote = quote.xor(Some(character));
            }
            quote.is_none() && (character == '#' || rest[offset..].starts_with("--"))
        });
        let length = rest[..end.map_or(rest.len(), |(offset, _)| offset)].trim_end().len();
        let start = self.range.start;
        self.take(length);
        Claim::read(start..start + length, self.source, self.sink)
    }

    /// The rest of the line. Only its reader knows where it ends, so it takes no comment.
    fn json(&mut self) -> Option<Word> {
        if self.is_at_end() {
            return self.fail(
                Code::BadCommand,
                "expected a snapshot after this",
                "add it, as JSON on one line",
            );
        }
        let text = self.rest().trim_end();
        self.take(text.len());
        let span = self.previous;
        (!self.source.reject_strays(span, self.sink)).then(|| Word { text: text.into(), span })
    }

    fn once(&mut self) -> Option<Command> {
        let mut count = 1;
        if self.rest().starts_with(|c: char| c.is_ascii_digit()) {
            count = self.word("a count")?.read(Type::Id, "N", self.sink)?.bits();
        }
        if count == 0 {
            return self.fail(
                Code::BadNumber,
                "`N` cannot be 0",
                "the next call of the callback is 1",
            );
        }
        self.hook(|callback, subject, act| Command::Once(count, callback, subject, act))
    }

    fn hook(&mut self, command: impl FnOnce(Callback, Word, Act) -> Command) -> Option<Command> {
        let name = self.keyword("callback", Callback::ALL.map(Callback::name).into_iter())?;
        let callback = Callback::ALL.into_iter().find(|each| each.name() == name)?;
        let subject = self.word_before(Some(':'), "a state or an action")?;
        self.mark(':', "write `on enter Idle: set alert true`")?;
        let act = self.keyword("command for a callback", ACTS.into_iter())?;
        Some(command(callback, subject, self.act(act)?))
    }

    fn act(&mut self, keyword: &str) -> Option<Act> {
        Some(match keyword {
            "set" => {
                let name = self.word("a parameter")?;
                let value = self.word("a value")?;
                if value.text == "=" {
                    return self.fail(
                        Code::BadCommand,
                        "`set` takes no `=`",
                        "write `set NAME VALUE`",
                    );
                }
                Act::Set(name, value)
            }
            "trigger" => Act::Trigger(self.word("a trigger")?),
            "send" => {
                let message = self.word("a message")?;
                let mut fields = Vec::new();
                while !self.is_at_end() {
                    let name = self.word_before(Some('='), "a field")?;
                    self.mark('=', "write `send hit damage=3`")?;
                    fields.push((name, self.word("a value")?));
                }
                Act::Send(message, fields)
            }
            "push" => Act::Push(self.word("a state")?),
            "goto" => Act::GoTo(self.word("a state")?),
            "clear" if self.is_at_end() => Act::Clear(None),
            "clear" => Act::Clear(Some(self.word("a state")?)),
            "variant" if self.is_at_end() => Act::Variant(None),
            "variant" => Act::Variant(Some(self.word("a variant")?)),
            _ => Act::Pop,
        })
    }

    fn keyword(
        &mut self,
        what: &str,
        known: impl Iterator<Item = &'static str> + Clone,
    ) -> Option<&'static str> {
        let rest = self.rest();
        let bare = rest.split(ends_keyword).next().unwrap_or_default();
        let claimant = CLAIMANTS.into_iter().find(|keyword| is_spelling_of(bare, keyword));
        if claimant.is_some_and(|claimant| known.clone().any(|keyword| keyword == claimant)) {
            self.take(bare.len());
            return claimant;
        }
        let word = self.word(&format!("a {what}"))?;
        let found = known.clone().find(|keyword| is_spelling_of(&word.text, keyword));
        if found.is_none() {
            let help = crate::suggestion(&word.text, known);
            return self.fail(Code::BadCommand, &format!("unknown {what} `{}`", word.text), &help);
        }
        found
    }

    fn rest(&mut self) -> &'a str {
        let rest = self.source.text()[self.range.clone()].trim_start();
        self.range.start = self.range.end - rest.len();
        rest
    }

    fn take(&mut self, length: usize) {
        self.previous = self.source.span(self.range.start..self.range.start + length);
        self.range.start += length;
    }

    fn is_at_end(&mut self) -> bool {
        let rest = self.rest();
        rest.is_empty() || rest.starts_with('#') || rest.starts_with("--")
    }

    fn mark(&mut self, mark: char, help: &str) -> Option<()> {
        if !self.rest().starts_with(mark) {
            return self.fail(Code::BadCommand, &format!("expected `{mark}` after this"), help);
        }
        self.take(1);
        Some(())
    }

    fn word(&mut self, what: &str) -> Option<Word> {
        self.word_before(None, what)
    }

    /// A word, which ends early at `mark` unless it is in quotes.
    fn word_before(&mut self, mark: Option<char>, what: &str) -> Option<Word> {
        if self.is_at_end() {
            return self.fail(Code::BadCommand, &format!("expected {what} after this"), "add it");
        }
        let rest = self.rest();
        let text = if rest.starts_with(['"', '\'']) {
            self.quoted(rest)?
        } else {
            let word = rest.split(|c: char| c.is_whitespace() || c == '#').next()?;
            let word =
                mark.and_then(|mark| word.rsplit_once(mark)).map_or(word, |(before, _)| before);
            self.take(word.len());
            if word.starts_with(CURLY_QUOTES) {
                return self.fail(
                    Code::CurlyQuotes,
                    "a name cannot have curly quotes",
                    "write `\"`",
                );
            } else if word.starts_with("//") {
                let message = "`//` does not start a comment in a script";
                return self.fail(Code::ForeignComment, message, "write `#`");
            }
            word.to_owned()
        };
        let span = self.previous;
        (!self.source.reject_strays(span, self.sink)).then_some(Word { text, span })
    }

    fn quoted(&mut self, rest: &str) -> Option<String> {
        let mut characters = rest.char_indices().peekable();
        let (_, quote) = characters.next()?;
        let mut text = String::new();
        while let Some((offset, character)) = characters.next() {
            if character == quote {
                self.take(offset + 1);
                return Some(text);
            }
            let escaped =
                characters.next_if(|&(_, next)| character == '\\' && [quote, '\\'].contains(&next));
            text.push(escaped.map_or(character, |(_, next)| next));
        }
        self.take(1);
        self.fail(Code::Unclosed, "this quote is never closed", "close it on the same line")
    }

    fn fail<T>(&mut self, code: Code, message: &str, help: &str) -> Option<T> {
        self.sink.error(code, self.previous, message, help);
        None
    }
}
