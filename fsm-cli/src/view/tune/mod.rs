//! Changes one value in the machine's files, and puts it back.

mod files;
mod literal;

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use files::Files;
use fsm_core::Definition;
use fsm_lang::tuning::{Owner, Tunable, Tunables};
use serde_json::{Value as Json, json};

use super::describe::causes;

const MOST_UNDOS: usize = 100;

/// How the page names a value. Only the server knows where that is.
#[derive(Clone, Copy, serde::Deserialize, serde::Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Id {
    edition: u64,
    index: usize,
}

struct Edit {
    path: String,
    before: Vec<u8>,
    after: Vec<u8>,
    summary: String,
}

pub(super) struct Tuner {
    files: Files,
    /// None while the files have errors.
    tunables: Option<Tunables>,
    /// Counts the changes that others have made, each of which voids the ids.
    edition: u64,
    edits: VecDeque<Edit>,
}

impl Tuner {
    pub(super) fn open(path: &Path) -> Self {
        let (files, tunables) = Files::read(path);
        Self { files, tunables, edition: 0, edits: VecDeque::new() }
    }

    pub(super) fn read_again(&mut self, path: &Path) {
        let (files, tunables) = Files::read(path);
        self.edition += u64::from(files != self.files);
        (self.files, self.tunables) = (files, tunables);
    }

    /// Says what it has done. The caller reads the files again.
    pub(super) fn tune(&mut self, id: Id, typed: &str) -> Result<String, String> {
        if id.edition != self.edition {
            return Err("the file has changed on disk, so nothing was written; try again".into());
        }
        let found = self.tunables.as_ref().and_then(|it| Some((it, it.all.get(id.index)?)));
        let (tunables, tunable) = found.ok_or("the machine has no such value")?;
        let source = tunables.sources.source_of(tunable.span);
        let (path, old) = (source.path().to_owned(), source.slice(tunable.span));
        let name = tunable.local.as_ref().unwrap_or(&tunable.label);
        let new = literal::read(typed, old).map_err(|cause| format!("`{name}` {cause}"))?;
        if new == old {
            return Ok(format!("`{name}` is {old} already."));
        }
        let summary = format!("`{name}` from {old} to {new} in {}", place(tunables, tunable));
        let before = self.files.bytes(&path)?.to_vec();
        let after = literal::replace(&before, tunable.span.range(), &new);
        self.write(&path, &after)?;
        if self.edits.len() == MOST_UNDOS {
            self.edits.pop_front();
        }
        let remark = format!("Changed {summary}.");
        self.edits.push_back(Edit { path, before, after, summary });
        Ok(remark)
    }

    pub(super) fn undo(&mut self) -> Result<String, String> {
        let edit = self.edits.pop_back().ok_or("there is nothing to undo")?;
        if self.files.bytes(&edit.path).ok() != Some(&edit.after) {
            // They would all be refused, and stand in the way of those in other files.
            self.edits.retain(|earlier| earlier.path != edit.path);
            return Err(format!(
                "{} has changed on disk, so its tuning cannot be undone",
                edit.path
            ));
        }
        match self.write(&edit.path, &edit.before) {
            Ok(()) => Ok(format!("Undid the change of {}.", edit.summary)),
            Err(cause) => {
                self.edits.push_back(edit);
                Err(cause)
            }
        }
    }

    fn write(&mut self, path: &str, bytes: &[u8]) -> Result<(), String> {
        let tunables = self.files.compile_with(path, bytes).map_err(|errors| {
            format!("that would be an error, so nothing was written: {}", causes(errors))
        })?;
        self.files.write(path, bytes)?;
        let count = |tunables: &Tunables| tunables.all.len();
        self.edition += u64::from(self.tunables.as_ref().map(count) != Some(count(&tunables)));
        self.tunables = Some(tunables);
        Ok(())
    }

    pub(super) fn edition(&self) -> u64 {
        self.edition
    }

    /// Whether the files have these rules.
    pub(super) fn holds(&self, rules: &Definition) -> bool {
        self.tunables.as_ref().is_some_and(|it| it.model == *rules.outline().__model())
    }

    /// Positions mean nothing in another machine than the files', so unless that `is_shown` there are no knobs.
    pub(super) fn describe(&self, is_shown: bool) -> Json {
        let tunables = self.tunables.as_ref().filter(|_| is_shown);
        let obstacle = match tunables {
            None if self.tunables.is_none() => Some("Tuning is off until the file can be loaded."),
            None => Some("Tuning is off, since these rules are not the file's."),
            Some(it) if it.sources.source.text().is_empty() => {
                Some("A binary file cannot be tuned.")
            }
            Some(_) => None,
        };
        json!({
            "knobs": tunables.map_or_default(|it| self.knobs(it)),
            "obstacle": obstacle,
            "undo": self.edits.back().map(|edit| &edit.summary),
        })
    }

    fn knobs(&self, tunables: &Tunables) -> Vec<Json> {
        let mut uses = HashMap::new();
        for each in &tunables.all {
            *uses.entry(each.span).or_insert(0) += 1;
        }
        let knobs = tunables.all.iter().enumerate().map(|(index, each)| {
            let owner = match each.owner {
                Owner::Rule(rule) => format!("rule {rule}"),
                Owner::State(state) => format!("state {state}"),
                Owner::Setting(setting, None) => format!("setting {setting}"),
                Owner::Setting(setting, Some(variant)) => format!("setting {setting} in {variant}"),
            };
            json!({
                "id": Id { edition: self.edition, index },
                "owner": owner,
                "label": each.label,
                "local": each.local,
                "text": tunables.sources.source_of(each.span).slice(each.span),
                "place": place(tunables, each),
                "uses": uses[&each.span],
            })
        });
        knobs.collect()
    }
}

/// `parts/blow.fsm:7`, from the machine's folder.
fn place(Tunables { sources, .. }: &Tunables, tunable: &Tunable) -> String {
    let source = sources.source_of(tunable.span);
    let path = Path::new(source.path());
    let folder = Path::new(sources.source.path()).parent();
    let path = folder.and_then(|folder| path.strip_prefix(folder).ok()).unwrap_or(path);
    format!("{}:{}", path.display(), source.position(tunable.span.start()).line)
}
