//! Renames a symbol everywhere, and has the compiler confirm that nothing else has changed.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use fsm_lang::Report;
use fsm_lang::editor::is_expression_name;

use crate::edit::as_key;
use crate::file::File;
use crate::formerly::caution;
use crate::machine::Machine;
use crate::navigate::Reach;
use crate::syntax::line_breaks;
use crate::{Change, Edit, NameKind, Renamed, Site, Workspace, apply};

/// What a rename comes to.
#[derive(Debug)]
pub struct Rename {
    /// The edits.
    pub change: Change,
    /// The declarations that old saves know by the old name: see [`Workspace::keep_saves`].
    pub saved: Vec<Renamed>,
    /// What it does to old saves, where no `formerly` can be offered.
    pub caution: Option<String>,
}

impl Workspace {
    /// The name at `offset`.
    ///
    /// # Errors
    ///
    /// Why there is none to rename.
    pub fn renamable(&self, path: &Path, offset: usize) -> Result<Range<usize>, String> {
        let machine = self.machine(path).ok_or("the file is not a readable machine")?;
        require_accepted(&machine)?;
        let found = machine.occurrence_at(offset).map(|occurrence| occurrence.range.clone());
        found.ok_or_else(|| "only a name that the file declares can be renamed".into())
    }

    /// Works the edits out, and remembers the old name until the file does.
    ///
    /// # Errors
    ///
    /// Why it would change or break anything else.
    pub fn rename(&mut self, path: &Path, offset: usize, new: &str) -> Result<Rename, String> {
        let range = self.renamable(path, offset)?;
        let (old, new) =
            (self.text(path).map_err(|error| error.to_string())?[range].to_owned(), new.trim());
        if new.is_empty() || new.contains(|each: char| "\"'\\.".contains(each) || each.is_control())
        {
            return Err("a new name cannot be empty, or hold a quote, a backslash or a dot".into());
        }
        let (mut change, mut saved) = (Change::new(), Vec::new());
        let Some(reach) = self.reach(path, offset).filter(|_| new != old) else {
            return Ok(Rename { change, saved, caution: None });
        };
        let machines =
            || reach.machines.iter().map(|(machine, _)| machine).chain(&reach.bystanders);
        machines().try_for_each(|machine| require_accepted(machine))?;
        require_one_meaning(&reach)?;

        if reach.kind != NameKind::Constant && !self.is_in_search_root(path) {
            return Err(format!(
                "cannot find the hosts and scripts of {}, which is outside any workspace, \
                 repository or Cargo package; open its project's directory in the editor",
                name_of(path)
            ));
        }
        self.require_consistent_buffers(&reach)?;

        let (mut files, mut is_provided_for) = (HashMap::new(), false);
        for (site, occurrence) in reach.occurrences() {
            let Site { path, range } = &site;
            let file = files.entry(path.clone()).or_insert_with(|| self.file(path)).clone();
            let file = file.ok_or_else(|| format!("cannot read {}", path.display()))?;
            if file.is_unquoted_operand(range, &occurrence.whole) {
                require_expression_name(reach.kind, new, || describe_site(&site, &file.tree.text))?;
            }
            let edits = change.entry(path.clone()).or_default();
            edits.push(file.respell(range.clone(), &occurrence.whole, new));
            if let Some(entry) =
                file.saved_declaration(range.start).filter(|_| occurrence.is_declaration)
            {
                let known = self.name_in_saves(path, &file, entry).unwrap_or(&old);
                if let Some(swap) = file.swap_earlier_name(entry, new, known) {
                    edits.push(swap);
                    is_provided_for = true;
                } else if file.add_name(entry, "formerly", known).is_some() {
                    saved.push(Renamed::of(path, &file, entry, new));
                    is_provided_for = true;
                }
            }
        }
        for edits in change.values_mut() {
            edits.sort_by_key(|edit| edit.range.start);
        }
        machines().try_for_each(|machine| self.confirm(machine, &change, &reach))?;
        for script_path in &reach.script_paths {
            let edits = self.rename_in_script(script_path, &reach, new)?;
            if !edits.is_empty() {
                change.insert(script_path.clone(), edits);
            }
        }
        let caution = if is_provided_for { None } else { caution(&reach, &old, new) };
        Ok(Rename { change, saved: self.remember(saved), caution })
    }

    /// Links let one file have two buffers, and only one of them is edited.
    fn require_consistent_buffers(&self, reach: &Reach) -> Result<(), String> {
        for path in self.list_open_paths() {
            let primary = reach.aliases.get_primary(path);
            if self.text(path).ok() != self.text(&primary).ok() {
                let (path, primary) = (path.display(), primary.display());
                return Err(format!(
                    "{path} and {primary} are one file, open with different contents; close one"
                ));
            }
        }
        Ok(())
    }

    fn confirm(&self, before: &Machine, change: &Change, reach: &Reach) -> Result<(), String> {
        let read = |path: &Path| {
            let (text, edits) = (self.text(path)?, change.get(&reach.aliases.get_primary(path)));
            Ok(edits.map_or(text.clone(), |edits| Rc::from(apply(&text, edits))))
        };
        let text = read(before.path()).map_err(|error: std::io::Error| error.to_string())?;
        let after = Machine::examine(before.path(), &text, &read, false);
        if let Some(error) = first_error(&after) {
            return Err(format!("that would be an error {error}"));
        }
        if after.symbols().of_mentions != before.symbols().of_mentions {
            let file = name_of(before.path());
            return Err(format!(
                "in {file} a name would come to mean something else; is the new one taken?"
            ));
        }
        Ok(())
    }
}

fn name_of(path: &Path) -> std::borrow::Cow<'_, str> {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy()
}

fn first_error(machine: &Machine) -> Option<String> {
    describe_first_error(&machine.examined.report).filter(|_| !machine.examined.is_accepted)
}

pub(crate) fn describe_first_error(report: &Report) -> Option<String> {
    let error = report.diagnostics.first()?;
    let source = report.source_of(error.span());
    let line = source.position(error.span().start()).line;
    Some(format!("at line {line} of {}: {}", name_of(source.path().as_ref()), error.message))
}

pub(crate) fn describe_site(site: &Site, text: &str) -> String {
    format!("line {} of {}", 1 + line_breaks(&text[..site.range.start]), name_of(&site.path))
}

/// An expression can quote the name of a state, a tag, an action or an enum's value, and no other.
pub(crate) fn require_expression_name(
    kind: NameKind,
    name: &str,
    describe_location: impl FnOnce() -> String,
) -> Result<(), String> {
    use NameKind::{Action, State, Tag, Value};
    if matches!(kind, State | Tag | Action | Value) || is_expression_name(name) {
        return Ok(());
    }
    Err(format!(
        "`{name}` is not a valid {} name in the expression at {}; use letters, digits and `_`, \
         with no leading digit, and not `and`, `or`, `not`, `true` or `false`",
        kind.noun(),
        describe_location()
    ))
}

/// Errors hide names from the compiler, and those would be left behind.
fn require_accepted(machine: &Machine) -> Result<(), String> {
    first_error(machine).map_or(Ok(()), |error| Err(format!("first fix the error {error}")))
}

/// The text in a `local` can stand for several things, of which only one is to be renamed.
fn require_one_meaning(reach: &Reach) -> Result<(), String> {
    let occurrences = reach.occurrences();
    let sites: HashSet<_> = occurrences.iter().map(|(site, _)| site).collect();
    let is_shared = reach.machines.iter().any(|(machine, symbols)| {
        let mut others =
            machine.symbols().occurrences.iter().filter(|it| !symbols.contains(&it.symbol));
        others.any(|other| sites.contains(&reach.get_site(machine, other)))
    });
    let states =
        occurrences.iter().filter(|(_, it)| it.is_declaration && it.kind == NameKind::State);
    if is_shared || states.count() > 1 {
        return Err(
            "a `local` uses one name for this and for something else; write it out first".into()
        );
    }
    Ok(())
}

impl File {
    /// Puts `new` in place of `piece`, with the brackets or quotes that it needs there. `whole` also
    /// has the name's other pieces.
    pub(crate) fn respell(&self, piece: Range<usize>, whole: &Range<usize>, new: &str) -> Edit {
        let tree = &self.tree;
        let token = tree.token_from(piece.start + 1).saturating_sub(1);
        let Some(entry) = tree.entry_at(piece.start) else {
            return Edit { range: piece, text: new.into() };
        };
        if tree.tokens[token].range == piece && tree.entries[entry].first == token {
            // An entry without a key starts with its value, which is the name of a `local`.
            let text = if tree.entries[entry].key.is_some() { as_key(new) } else { new.into() };
            return Edit { range: piece, text };
        }
        if self.is_unquoted_operand(&piece, whole) && !is_expression_name(new) {
            let quote = if tree.token(token).starts_with('\'') { '"' } else { '\'' };
            let (before, after) =
                (&tree.text[whole.start..piece.start], &tree.text[piece.end..whole.end]);
            return Edit {
                range: whole.clone(),
                text: format!("{quote}{before}{new}{after}{quote}"),
            };
        }
        Edit { range: piece, text: new.into() }
    }

    /// Whether `whole` is an unquoted name inside a longer expression.
    fn is_unquoted_operand(&self, piece: &Range<usize>, whole: &Range<usize>) -> bool {
        let tree = &self.tree;
        let Some(entry) = tree.entry_at(piece.start) else { return false };
        let token = &tree.tokens[tree.token_from(piece.start + 1).saturating_sub(1)];
        self.roles[entry].is_expression()
            && token.pieces().iter().any(|(_, range)| range == whole)
            && token.string() != Some(&tree.text[whole.clone()])
    }
}
