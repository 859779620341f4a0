//! Quick fixes.

use std::ops::Range;
use std::path::Path;

use fsm_lang::editor::is_expression_name;
use fsm_lang::keys::{Place, Shape};
use fsm_lang::{Code, Diagnostic, FileId, NameKind, Severity, Slip};
use fsm_model::Model;

use crate::edit::{as_key, quoted};
use crate::file::File;
use crate::machine::{places_of, strings_within};
use crate::role::Role;
use crate::syntax::EntryId;
use crate::{Edit, Problem, Workspace};

/// One way to mend a problem.
#[derive(Clone, Debug)]
pub struct Fix {
    /// What it does.
    pub title: String,
    /// The problem.
    pub problem: Problem,
    /// In the problem's file.
    pub edits: Vec<Edit>,
    /// Whether it is the likeliest.
    pub is_preferred: bool,
}

type Remedy = (String, Vec<Edit>);

impl Workspace {
    /// Those of the problems that touch `range`, the likeliest first.
    pub fn fixes(&self, path: &Path, range: &Range<usize>) -> Vec<Fix> {
        let Some((file, machine)) = self.file(path).zip(self.machine(path)) else {
            return Vec::new();
        };
        let is_near = |problem: &Problem| {
            problem.range.start <= range.end && range.start <= problem.range.end
        };
        let (model, mut fixes) = (machine.examined.model.as_ref(), Vec::new());
        for diagnostic in &machine.examined.report.diagnostics {
            let problem = Problem::of(&machine, diagnostic);
            let remedies = if is_near(&problem) {
                file.remedies(model, diagnostic, &problem)
            } else {
                Vec::new()
            };
            fixes.extend(remedies.into_iter().enumerate().map(|(rank, (title, edits))| {
                let is_preferred = rank == 0 && diagnostic.severity == Severity::Error;
                Fix { title, problem: problem.clone(), edits, is_preferred }
            }));
        }
        let forgotten =
            self.forgotten_names(path).into_iter().filter(|(problem, _)| is_near(problem));
        fixes.extend(forgotten.filter_map(|(_, fix)| fix));
        fixes
    }
}

impl File {
    fn remedies(
        &self,
        model: Option<&Model>,
        diagnostic: &Diagnostic,
        problem: &Problem,
    ) -> Vec<Remedy> {
        let span = diagnostic.span();
        if diagnostic.severity == Severity::Warning {
            return self.allow(diagnostic.code, &problem.range).into_iter().collect();
        }
        if span.file() != FileId::default() {
            return Vec::new();
        }
        if diagnostic.code == Code::MissingComma {
            let comma = Edit { range: span.end()..span.end(), text: ",".into() };
            return vec![("Add a comma".into(), vec![comma])];
        }
        let Some(Slip { kind, written, meant }) = diagnostic.slip.as_deref() else {
            return Vec::new();
        };
        let text = &self.tree.text;
        let field = || {
            let start = span.start() + text.get(span.range())?.find(&format!(".{written}"))? + 1;
            Some(start..start + written.len())
        };
        let strings = strings_within(text, span.range()).into_iter();
        let mut places = strings.flat_map(|bytes| places_of(written, text, bytes));
        let Some(place) = places.next().or_else(field) else {
            return Vec::new();
        };
        let change = meant.iter().filter_map(|meant| {
            Some((format!("Change to `{meant}`"), vec![self.change(*kind, &place, meant)?]))
        });
        let declarations = kind
            .filter(|_| !written.contains('.'))
            .and_then(|kind| self.declare(model, kind, written, &place));
        change.chain(self.quote(&place)).chain(declarations.into_iter().flatten()).collect()
    }

    /// None if `meant` cannot be written there.
    fn change(&self, kind: Option<NameKind>, place: &Range<usize>, meant: &str) -> Option<Edit> {
        let (tree, entry) = (&self.tree, self.tree.entry_at(place.start)?);
        let is_key =
            tree.entries[entry].key.is_some_and(|it| tree.tokens[it].range.end >= place.end);
        if is_key
            && tree
                .parent(entry)
                .and_then(|it| tree.child(it, meant))
                .is_some_and(|it| tree.key(it) == Some(meant))
        {
            return None;
        }
        let is_in_expression = !is_key && self.roles[entry].is_expression();
        if is_in_expression && kind == Some(NameKind::Parameter) && !is_expression_name(meant) {
            return None;
        }
        if !meant.contains(['"', '\'', '\\']) {
            return Some(self.respell(place.clone(), place, meant));
        }
        let is_whole = !is_in_expression && tree.string(entry) == Some(&tree.text[place.clone()]);
        is_whole.then(|| Edit {
            range: tree.bytes(tree.entries[entry].value.clone()),
            text: quoted(meant),
        })
    }

    /// For a bare word where a name goes, as in `to = Chase`.
    fn quote(&self, place: &Range<usize>) -> Option<Remedy> {
        let (tree, entry) = (&self.tree, self.tree.entry_at(place.start)?);
        let takes_name = match self.roles[entry] {
            Role::Of(key) if key.names.is_some() || matches!(key.shape, Shape::Word(_)) => true,
            Role::Name(_) | Role::Word(_) | Role::Keys(Place::Parameter) => true,
            role => role.is_expression(),
        };
        let value = Some(tree.entries[entry].value.clone()).filter(|it| it.len() == 1)?;
        let (range, word) = (place.clone(), &tree.text[place.clone()]);
        (takes_name
            && tree.bytes(value) == range
            && !tree.is_string(tree.entries[entry].value.start))
        .then(|| (format!("Put `{word}` in quotes"), vec![Edit { range, text: quoted(word) }]))
    }

    fn allow(&self, code: Code, range: &Range<usize>) -> Option<Remedy> {
        let tree = &self.tree;
        let entry = tree.entry_at(range.start).filter(|_| !range.is_empty()).or(tree.machine())?;
        let (holder, place) =
            tree.lineage(entry).find_map(|it| Some((it, self.roles[it].place()?)))?;
        let edits = self
            .add_name(holder, "allow", code.name())
            .or_else(|| self.add_name(tree.followed(holder), "allow", code.name()))?;
        let reach = if place == Place::Machine { "in the whole machine" } else { "here" };
        Some((format!("Allow `{}` {reach}", code.name()), edits))
    }

    fn declare(
        &self,
        model: Option<&Model>,
        kind: NameKind,
        name: &str,
        place: &Range<usize>,
    ) -> Option<Vec<Remedy>> {
        let (entry, key) = (self.tree.entry_at(place.start)?, as_key(name));
        let declared = |what: &str, edits| Some((format!("Declare the {what} `{name}`"), edits?));
        Some(match kind {
            NameKind::State => {
                let is_an_end = self.is_of(entry, &["whenDone"]);
                let new = format!("{key} = {}", if is_an_end { "{ final = true }" } else { "{}" });
                vec![declared("state", self.tree.append(self.states_for(entry)?, &new))?]
            }
            NameKind::Message => {
                vec![declared("message", self.add_to_machine("messages", &quoted(name)))?]
            }
            _ => {
                let types = self.likely_types(model, entry, place).into_iter();
                let each = types.map(|it| {
                    declared(
                        &format!("{it} parameter"),
                        self.add_to_machine("parameters", &format!("{key} = \"{it}\"")),
                    )
                });
                each.collect::<Option<_>>()?
            }
        })
    }

    /// The `states` that a new state belongs in, if `entry` names it.
    fn states_for(&self, entry: EntryId) -> Option<EntryId> {
        let tree = &self.tree;
        let top = tree.machine().map(|machine| tree.followed(machine));
        let parent = self.inside_of(entry).filter(|_| !self.is_of(entry, &["push"])).or(top)?;
        let further = top.filter(|_| !self.is_of(entry, &["whenDone", "initialState"]));
        Some(
            tree.followed(tree.child(parent, "states").or_else(|| tree.child(further?, "states"))?),
        )
    }

    fn is_of(&self, entry: EntryId, keys: &[&str]) -> bool {
        matches!(self.roles[entry], Role::Of(key) if keys.contains(&key.name))
    }

    fn add_to_machine(&self, key: &str, new: &str) -> Option<Vec<Edit>> {
        let tree = &self.tree;
        let machine = tree.followed(tree.machine()?);
        if let Some(list) = tree.child(machine, key) {
            return tree.append(tree.followed(list), new);
        }
        let is_rules = |&it: &EntryId| {
            matches!(self.roles[it].shape(), Some(Shape::List(_) | Shape::Named(Place::State, _)))
        };
        let next = tree.children(machine).iter().copied().find(is_rules)?;
        Some(tree.prepend(next, &format!("{key} = {{ {new} }}")))
    }
}
