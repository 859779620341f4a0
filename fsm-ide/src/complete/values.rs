//! What a value can be, in quotes or not.

use std::ops::Range;
use std::path::Path;

use fsm_lang::Code;
use fsm_lang::editor::beside;
use fsm_lang::keys::{self, Place, SETTING_TYPES, Shape};
use fsm_model::Type;

use super::{Completion, CompletionKind, Request, within};
use crate::edit::quoted;
use crate::role::Role;
use crate::syntax::EntryId;
use crate::{NameKind, is_in_word};

pub(super) fn words<'a>(words: impl IntoIterator<Item = &'a str>) -> Vec<Completion> {
    words.into_iter().map(|word| Completion::new(word, CompletionKind::Word)).collect()
}

impl Request<'_> {
    /// Where no quote has been typed yet. `near` is the entry, or the one whose table it will be in.
    pub(super) fn values(&self, near: EntryId, role: Role) -> Vec<Completion> {
        let strings = self.strings(near, role).into_iter();
        let mut found: Vec<_> =
            strings.map(|it| Completion { before: quoted(&it.label), ..it }).collect();
        let takes_flag =
            matches!(role.shape(), Some(Shape::Flag(_) | Shape::FlagOrName | Shape::Literal))
                || matches!(role, Role::Literal | Role::Assigned | Role::Setting);
        if takes_flag && (found.is_empty() || matches!(role.shape(), Some(Shape::FlagOrName))) {
            found.extend(words(["true", "false"]));
        }
        let tree = &self.file.tree;
        let earlier = tree.locals().filter(|&(_, local)| tree.entry_bytes(local).end < self.offset);
        let is_value = tree.entries[near].table.is_none()
            || matches!(
                role,
                Role::Keys(Place::Transition | Place::Reaction | Place::Option)
                    | Role::Literal
                    | Role::Condition
            );
        found.extend(
            earlier
                .filter(|_| is_value)
                .map(|(name, _)| Completion::new(name, CompletionKind::Name(NameKind::Constant))),
        );
        found
    }

    pub(super) fn in_string(&self, entry: EntryId, inside: Range<usize>) -> Vec<Completion> {
        let (text, role) = (&self.file.tree.text, self.file.roles[entry]);
        if matches!(role.shape(), Some(Shape::Path)) {
            return self.paths(inside).unwrap_or_default();
        }
        let found = self.strings(entry, role);
        if found.is_empty() && role.is_expression() {
            return self.in_expression(entry, &inside);
        }
        let start =
            text[..self.offset].rfind(['\n', '\r']).map_or(0, |end| end + 1).max(inside.start);
        let is_whole = found.iter().any(|it| it.label == text[start..inside.end]);
        let end = if is_whole { inside.end } else { self.end_of_word(&inside) };
        let escaped = found.into_iter().map(|it| {
            let before = quoted(&it.label);
            Completion { before: before[1..before.len() - 1].replace('\'', "\\'"), ..it }
        });
        within(start..end, escaped.collect())
    }

    /// Not that of the string, since the quote that closes it may be the next string's.
    fn end_of_word(&self, inside: &Range<usize>) -> usize {
        let rest = &self.file.tree.text[self.offset..inside.end];
        self.offset + rest.find(|it| !is_in_word(it) && !".-".contains(it)).unwrap_or(rest.len())
    }

    /// The names and words that a string with this role can be.
    fn strings(&self, near: EntryId, role: Role) -> Vec<Completion> {
        let tree = &self.file.tree;
        match role {
            Role::Name(kind) => self.names(kind, near),
            Role::Word(all) => words(all()),
            Role::Setting => words(SETTING_TYPES.map(Type::name)),
            Role::Keys(place) => place
                .shorthand()
                .map_or(Vec::new(), |key| self.strings(near, role.inside(Some(key), 0))),
            Role::Assigned | Role::Literal => {
                let triple =
                    if tree.entries[near].table.is_some() { Some(near) } else { tree.parent(near) };
                let subject = tree
                    .key(near)
                    .filter(|_| triple != Some(near))
                    .or_else(|| tree.string(*tree.children(triple?).first()?));
                subject.map_or(Vec::new(), |parameter| self.members(NameKind::Value, parameter))
            }
            Role::Of(key) => match (key.shape, key.names) {
                (Shape::Word(all), _) => words(all()),
                (Shape::Warnings, _) => words(keys::warnings().map(Code::name)),
                (Shape::Literal, _) => {
                    let parameter = tree.parent(near).and_then(|it| tree.child(it, "values"));
                    words(parameter.into_iter().flat_map(|list| tree.strings(list)).map(|it| it.1))
                }
                (_, Some(NameKind::State)) => self.states_for_key(key.name, near),
                (_, Some(kind)) => self.names(kind, near),
                _ => Vec::new(),
            },
            _ => Vec::new(),
        }
    }

    fn paths(&self, inside: Range<usize>) -> Option<Vec<Completion>> {
        let text = &self.file.tree.text;
        let typed = &text[inside.start..self.offset];
        let folder = &typed[..typed.rfind('/').map_or(0, |slash| slash + 1)];
        let sibling = beside(self.path.to_str()?, &format!("{folder}_"));
        let listed = Path::new(&sibling).parent().filter(|_| !typed.contains(['\n', '\r']))?;
        let names = self
            .workspace
            .listing(listed)
            .into_iter()
            .filter(|name| listed.join(name) != self.path);
        let found = names.map(|name| {
            Completion::new(
                &name,
                if name.ends_with('/') { CompletionKind::Folder } else { CompletionKind::File },
            )
        });
        Some(within(inside.start + folder.len()..self.end_of_word(&inside), found.collect()))
    }
}
