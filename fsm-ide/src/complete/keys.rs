//! What can start an entry.

use std::ops::Range;

use fsm_lang::keys::{Key, Shape};

use super::names::described;
use super::{Completion, CompletionKind, Request};
use crate::NameKind;
use crate::edit::as_key;
use crate::role::Role;
use crate::syntax::EntryId;

impl Request<'_> {
    pub(super) fn entries(
        &self,
        owner: EntryId,
        position: usize,
        word: &Range<usize>,
    ) -> Vec<Completion> {
        let (tree, role) = (&self.file.tree, self.file.roles[owner]);
        let mut found: Vec<_> = match (role.place(), role, role.shape()) {
            (Some(place), ..) => place.keys().iter().map(key).collect(),
            (_, _, Some(Shape::Assignments)) => {
                let parameters = self.names(NameKind::Parameter, owner).into_iter();
                parameters.filter(|it| !self.is_setting(&it.label)).map(as_assigned).collect()
            }
            (_, _, Some(Shape::Arguments)) => {
                self.arguments(owner).unwrap_or_default().into_iter().map(as_assigned).collect()
            }
            (_, Role::Variant, _) => {
                let like = Completion::new("like", CompletionKind::Key);
                let like = Completion {
                    before: "like = \"".into(),
                    after: "\"",
                    help: "The variant to start from.",
                    ..like
                };
                self.names(NameKind::Parameter, owner)
                    .into_iter()
                    .map(as_assigned)
                    .chain([like])
                    .collect()
            }
            _ => return self.values(owner, role.inside(None, position)),
        };
        let others =
            tree.children(owner).iter().filter(|&&it| tree.entry_bytes(it).start != word.start);
        let given: Vec<_> = others
            .filter_map(|&it| Some(role.key(tree, it).map_or(tree.key(it)?, |key| key.name)))
            .collect();
        found.retain(|each| !given.contains(&&*each.label));
        if tree.text[word.end..].trim_start_matches([' ', '\t']).starts_with('=') {
            for each in &mut found {
                (each.before, each.after) = (as_key(&each.label), "");
            }
        }
        found
    }

    /// The settings and parameters of the part that this `with` is for.
    fn arguments(&self, with: EntryId) -> Option<Vec<Completion>> {
        let part = self.part_of(self.file.tree.parent(with)?)?;
        Some(
            part.declared(NameKind::Parameter).map(|declared| described(&part, declared)).collect(),
        )
    }
}

fn key(key: &Key) -> Completion {
    let (opening, after) = match key.shape {
        Shape::Flag(default) => (if default { "false" } else { "true" }, ""),
        Shape::Count(_) | Shape::Literal | Shape::Seconds | Shape::Amount | Shape::FlagOrName => {
            ("", "")
        }
        Shape::Names(_) if key.name != "on" && key.name != "formerly" => ("{ \"", "\" }"),
        Shape::Name
        | Shape::State
        | Shape::EarlierStates
        | Shape::Names(_)
        | Shape::Word(_)
        | Shape::Warnings
        | Shape::Conditions
        | Shape::Claim
        | Shape::Path => ("\"", "\""),
        Shape::List(_) => ("{ { ", " } }"),
        Shape::Assignments
        | Shape::Messages
        | Shape::Settings
        | Shape::Variants
        | Shape::Arguments
        | Shape::Range
        | Shape::Named(..) => ("{ ", " }"),
    };
    let before = format!("{} = {opening}", key.name);
    Completion { before, after, help: key.help, ..Completion::new(key.name, CompletionKind::Key) }
}

fn as_assigned(name: Completion) -> Completion {
    Completion { before: format!("{} = ", as_key(&name.label)), ..name }
}
