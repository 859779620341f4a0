//! Scripts for `fsm run`: one command a line. Names are looked up when a command runs.

mod claim;
mod line;
mod names;
mod step;
mod value;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use claim::Claim;
use line::Cursor;
pub use names::NameUse;
pub use step::Step;

use crate::diagnostic::Sink;
use crate::{Code, FileId, Report, Source, Span, limits};

/// A script whose every line is well formed.
#[derive(Debug)]
pub struct Script {
    /// The text, for diagnostics.
    pub source: Arc<Source>,
    /// The commands, in order.
    pub lines: Vec<Line>,
    /// The file of each `reload` among them.
    pub reloaded: Vec<Word>,
}

/// One command.
#[derive(Clone, Debug)]
pub struct Line {
    /// The command without its comment.
    pub span: Span,
    /// What it does.
    pub command: Command,
}

/// A name or a value, without its quotes.
#[derive(Clone, Debug)]
pub struct Word {
    /// The text.
    pub text: String,
    /// Where it was written.
    pub span: Span,
}

/// What a line does.
#[derive(Clone, Debug)]
pub enum Command {
    /// Something that game code can do.
    Act(Act),
    /// `update DT [COUNT]`
    Update(Step, u64),
    /// `update DT COUNT until EXPRESSION`
    UpdateUntil(Step, u64, Claim),
    /// `update DT COUNT while EXPRESSION`
    UpdateWhile(Step, u64, Claim),
    /// `assert EXPRESSION`
    Assert(Claim),
    /// `machine FILE`, which can only come first.
    Machine(Word),
    /// `seed N`
    Seed(u64),
    /// `save FILE`
    Save(Word),
    /// `restore FILE`
    Restore(Word),
    /// `snapshot JSON`
    Snapshot(Word),
    /// `reload FILE`
    Reload(Word),
    /// `why`
    Why,
    /// `expect STATE ...`
    Expect(Vec<Word>),
    /// `on CALLBACK NAME: COMMAND`
    On(Callback, Word, Act),
    /// `once [N] CALLBACK NAME: COMMAND`
    Once(u64, Callback, Word, Act),
    /// `start`
    Start,
    /// `stop`
    Stop,
    /// `reset`
    Reset,
}

/// A command that a callback can give too.
#[derive(Clone, Debug)]
pub enum Act {
    /// `set NAME VALUE`
    Set(Word, Word),
    /// `trigger NAME`
    Trigger(Word),
    /// `send NAME [FIELD=VALUE ...]`
    Send(Word, Vec<(Word, Word)>),
    /// `push STATE`
    Push(Word),
    /// `pop`
    Pop,
    /// `clear [STATE]`
    Clear(Option<Word>),
    /// `goto STATE`
    GoTo(Word),
    /// `variant [NAME]`
    Variant(Option<Word>),
}

/// A callback that `on` can stand in for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "each is named after its callback")]
pub enum Callback {
    Enter,
    Exit,
    Update,
    Pause,
    Resume,
    Message,
    Action,
}

impl Callback {
    const ALL: [Self; 7] = [
        Self::Enter,
        Self::Exit,
        Self::Update,
        Self::Pause,
        Self::Resume,
        Self::Message,
        Self::Action,
    ];

    /// The name that scripts and traces use.
    pub fn name(self) -> &'static str {
        ["enter", "exit", "update", "pause", "resume", "message", "action"][self as usize]
    }
}

/// The machine of a script without a `machine` line: `guard.fsm` for `guard.flee.script`.
pub fn get_default_machine_path(script_path: &Path) -> PathBuf {
    script_path.with_file_name(script_path.file_prefix().unwrap_or_default()).with_extension("fsm")
}

impl Script {
    /// Reads a script. `path` is shown in diagnostics.
    ///
    /// # Errors
    ///
    /// One for each line that cannot be read, or that there is no command: such a test proves nothing.
    pub fn parse(path: &str, bytes: &[u8]) -> Result<Self, Report> {
        let mut sink = Sink::default();
        let source =
            Arc::new(Source::decode(FileId::default(), path, bytes, limits::SCRIPT, &mut sink));
        let mut lines: Vec<Line> = Vec::new();
        let mut start = 0;
        for text in source.text().split('\n') {
            if !sink.is_closed() {
                lines.extend(Cursor::new(&source, start..start + text.len(), &mut sink).line());
            }
            start += text.len() + 1;
        }
        let names_machine = |line: &&Line| matches!(line.command, Command::Machine(_));
        for line in lines.iter().skip(1).filter(names_machine) {
            let help = "move it to the top; to go on with another file, write `reload FILE`";
            sink.error(
                Code::BadCommand,
                line.span,
                "`machine` can only be the first command",
                help,
            );
        }
        if lines.iter().all(|line| names_machine(&line)) && !sink.has_errors() {
            let help = "write one on each line, such as `update 0.1`";
            sink.error(Code::EmptyFile, Span::default(), "the script holds no command", help);
        }
        if sink.has_errors() {
            return Err(sink.finish(source));
        }
        let reloaded = lines.iter().filter_map(|line| match &line.command {
            Command::Reload(file) => Some(file.clone()),
            _ => None,
        });
        Ok(Self { source, reloaded: reloaded.collect(), lines })
    }

    /// The file that its `machine` line names.
    pub fn machine(&self) -> Option<&Word> {
        if let Command::Machine(file) = &self.lines.first()?.command { Some(file) } else { None }
    }

    /// A command as written, without its comment.
    pub fn text(&self, line: &Line) -> &str {
        self.source.slice(line.span)
    }
}
