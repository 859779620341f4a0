//! Offers `formerly` after a rename, so that old saves still open.

use std::path::{Path, PathBuf};

use fsm_lang::keys::Place;

use crate::edit::{as_key, quoted};
use crate::file::File;
use crate::navigate::Reach;
use crate::syntax::EntryId;
use crate::{Change, Edit, Fix, NameKind, Problem, Workspace, touches};

/// The declaration of a state or a parameter that has been renamed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Renamed {
    /// What old saves call it.
    pub old: String,
    path: PathBuf,
    /// Its new name, and then the keys around it.
    keys: Vec<String>,
}

impl Renamed {
    pub(crate) fn of(path: &Path, file: &File, entry: EntryId, new: &str) -> Self {
        let mut keys: Vec<_> = file.keys_around(entry).map(String::from).collect();
        Self { old: std::mem::replace(&mut keys[0], new.into()), path: path.into(), keys }
    }

    /// Its entry, while that has the new name and lacks the old.
    fn pending_in(&self, file: &File) -> Option<EntryId> {
        let tree = &file.tree;
        let entry = (0..tree.entries.len())
            .find(|&it| tree.key(it).is_some() && file.keys_around(it).eq(&self.keys))?;
        let mut earlier =
            tree.child(entry, "formerly").into_iter().flat_map(|list| tree.strings(list));
        earlier.all(|(_, name)| name != self.old).then_some(entry)
    }
}

impl File {
    fn keys_around(&self, entry: EntryId) -> impl Iterator<Item = &str> {
        self.tree.lineage(entry).filter_map(|it| self.tree.key(it))
    }

    /// The state or parameter whose name is at `offset`. No save holds a setting.
    pub(crate) fn saved_declaration(&self, offset: usize) -> Option<EntryId> {
        let entry = self.tree.entry_at(offset)?;
        let is_key = touches(&self.tree.tokens[self.tree.entries[entry].key?].range, offset);
        (is_key && (self.is_a(entry, Place::State) || self.is_a(entry, Place::Parameter)))
            .then_some(entry)
    }

    /// For a name that goes back to one in its `formerly`, which cannot stay there.
    pub(crate) fn swap_earlier_name(&self, entry: EntryId, new: &str, old: &str) -> Option<Edit> {
        let tree = &self.tree;
        let (found, _) =
            tree.strings(tree.child(entry, "formerly")?).find(|&(_, name)| name == new)?;
        Some(Edit { range: tree.bytes(tree.entries[found].value.clone()), text: quoted(old) })
    }
}

/// For a name that saves hold, and whose declaration cannot be given a `formerly` from here.
pub(crate) fn caution(reach: &Reach, old: &str, new: &str) -> Option<String> {
    let (machine, declared) = reach.machines.iter().find_map(|(machine, symbols)| {
        let mut all = symbols.iter().flat_map(|&symbol| machine.occurrences_of(symbol));
        Some((machine, all.find_map(|it| machine.declaration_of(it))?))
    })?;
    let model = machine.examined.model.as_ref()?;
    let advice = match declared.kind {
        NameKind::Parameter if model.settings.iter().any(|it| *it.name == *old) => return None,
        NameKind::State | NameKind::Parameter => format!("give it formerly = {}", quoted(old)),
        NameKind::Variant => format!("keep {} = {{ like = {} }}", as_key(old), quoted(new)),
        NameKind::Value => "have the game migrate them".into(),
        // A save holds a message only while it is deferred.
        NameKind::Message | NameKind::Field if model.layout.deferred.count > 0 => {
            "have the game migrate them".into()
        }
        _ => return None,
    };
    let noun = declared.kind.noun();
    Some(format!("Old saves that hold the {noun} \"{old}\" will be refused unless you {advice}."))
}

impl Workspace {
    /// The name before an earlier rename, if the declaration still lacks that.
    pub(crate) fn name_in_saves(&self, path: &Path, file: &File, entry: EntryId) -> Option<&str> {
        let mut known = self.renamed.iter().filter(|it| it.path == path);
        known.find(|it| it.pending_in(file) == Some(entry)).map(|it| &*it.old)
    }

    /// Gives back what now lacks a `formerly`. After two renames in a row, that is the first name.
    pub(crate) fn remember(&mut self, renames: Vec<Renamed>) -> Vec<Renamed> {
        let mut lacking = Vec::new();
        for mut rename in renames {
            let before: Vec<_> =
                [&rename.old].into_iter().chain(&rename.keys[1..]).cloned().collect();
            let (file, known) = (self.file(&rename.path), std::mem::take(&mut self.renamed));
            for mut earlier in known {
                let is_within = earlier.path == rename.path && earlier.keys.ends_with(&before);
                if is_within && file.as_ref().is_none_or(|file| earlier.pending_in(file).is_none())
                {
                    continue;
                }
                if is_within && earlier.keys == before {
                    rename.old = earlier.old;
                    continue;
                }
                if is_within {
                    let place = earlier.keys.len() - before.len();
                    earlier.keys[place].clone_from(&rename.keys[0]);
                }
                self.renamed.push(earlier);
            }
            self.renamed.retain(|earlier| *earlier != rename);
            if rename.old != rename.keys[0] {
                self.renamed.push(rename.clone());
                lacking.push(rename);
            }
        }
        lacking
    }

    /// Adds the `formerly` of a rename whose edits have been made. None if one cannot be added.
    pub fn keep_saves(&self, renames: &[Renamed]) -> Option<Change> {
        let mut change = Change::new();
        for rename in renames {
            let file = self.file(&rename.path)?;
            let edits = change.entry(rename.path.clone()).or_default();
            edits.extend(file.add_name(rename.pending_in(&file)?, "formerly", &rename.old)?);
            edits.sort_by_key(|edit| edit.range.start);
        }
        Some(change)
    }

    pub(crate) fn forgotten_names(&self, path: &Path) -> Vec<(Problem, Option<Fix>)> {
        let note = |rename: &Renamed| {
            let (file, old) = (self.file(path)?, &rename.old);
            let entry = rename.pending_in(&file)?;
            let key = format!("formerly = {}", quoted(old));
            let message = format!(
                "old saves know this as `{old}`\nhelp: add `{key}`, or they will be refused"
            );
            let range = file.tree.tokens[file.tree.entries[entry].key?].range.clone();
            let problem = Problem::note(range, "renamed", message);
            let fix = file.add_name(entry, "formerly", old).map(|edits| Fix {
                title: format!("Add `{key}`"),
                problem: problem.clone(),
                edits,
                is_preferred: true,
            });
            Some((problem, fix))
        };
        self.renamed.iter().filter(|rename| rename.path == path).filter_map(note).collect()
    }
}
