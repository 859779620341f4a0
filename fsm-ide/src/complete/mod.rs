//! What can be written at the cursor.

mod cursor;
mod expression;
mod keys;
mod names;
mod values;

use std::cell::OnceCell;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use cursor::Spot;

use crate::file::File;
use crate::machine::Machine;
use crate::{NameKind, Workspace};

/// One thing to write.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// What it is listed and matched by.
    pub label: String,
    /// What it is.
    pub kind: CompletionKind,
    /// Such as a parameter's type. It may be empty.
    pub detail: String,
    /// Markdown of our own. It may be empty.
    pub help: &'static str,
    /// What it replaces, which is on the cursor's line.
    pub range: Range<usize>,
    /// What comes before the cursor then.
    pub before: String,
    /// And after it.
    pub after: &'static str,
}

/// What a completion is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after what it describes")]
pub enum CompletionKind {
    Key,
    Name(NameKind),
    Word,
    Function,
    File,
    Folder,
}

impl Completion {
    fn new(label: &str, kind: CompletionKind) -> Self {
        let (label, before) = (label.into(), label.into());
        Self { label, kind, detail: String::new(), help: "", range: 0..0, before, after: "" }
    }
}

struct Request<'a> {
    workspace: &'a Workspace,
    path: &'a Path,
    file: &'a File,
    offset: usize,
    machine: OnceCell<Option<Rc<Machine>>>,
}

impl Workspace {
    /// Everything that fits at `offset`, for the editor to narrow down by what has been typed.
    pub fn complete(&self, path: &Path, offset: usize) -> Vec<Completion> {
        let Some(file) = self.file(path) else { return Vec::new() };
        let request =
            Request { workspace: self, path, file: &file, offset, machine: OnceCell::new() };
        match file.spot(offset) {
            Some(Spot::Entry { owner, position, word }) => {
                within(word.clone(), request.entries(owner, position, &word))
            }
            Some(Spot::Value { entry, word }) => {
                within(word, request.values(entry, file.roles[entry]))
            }
            Some(Spot::String { entry, inside }) => request.in_string(entry, inside),
            None => Vec::new(),
        }
    }
}

fn within(range: Range<usize>, mut completions: Vec<Completion>) -> Vec<Completion> {
    for completion in &mut completions {
        completion.range = range.start..range.end;
    }
    completions
}
