//! What can come next in an expression.

use std::ops::Range;

use fsm_lang::editor::{is_expression_name, signatures};
use fsm_lang::keys::Shape;

use super::values::words;
use super::{Completion, CompletionKind, Request, within};
use crate::role::Role;
use crate::syntax::EntryId;
use crate::{NameKind, is_in_word};

fn is_in_name(character: char) -> bool {
    is_in_word(character) || character == '.'
}

/// The text before the name that it ends in, and that name.
fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.trim_end_matches(is_in_name).len())
}

impl Request<'_> {
    pub(super) fn in_expression(&self, entry: EntryId, inside: &Range<usize>) -> Vec<Completion> {
        let text = &self.file.tree.text;
        let (before, typed) = split_name(&text[inside.start..self.offset]);
        if typed.starts_with(|first: char| first == '.' || first.is_ascii_digit()) {
            return Vec::new();
        }
        let rest = &text[self.offset..inside.end];
        let range =
            self.offset - typed.len()..inside.end - rest.trim_start_matches(is_in_name).len();
        let unquoted = before.strip_suffix(['\'', '"']);
        let found = match self.asked_for(entry, unquoted.unwrap_or(before).trim_end()) {
            Some(names) if unquoted.is_some() => names,
            Some(names) => {
                let quote = if text[..inside.start].ends_with('\'') { '"' } else { '\'' };
                let written = |name: &str| {
                    if is_expression_name(name) {
                        name.into()
                    } else {
                        format!("{quote}{name}{quote}")
                    }
                };
                names
                    .into_iter()
                    .map(|it| Completion { before: written(&it.label), ..it })
                    .collect()
            }
            None => self.operands(entry, before.trim_end()),
        };
        within(range, found)
    }

    /// The names that must follow `isIn(`, `hasTag(`, or an enum's `==`.
    fn asked_for(&self, entry: EntryId, before: &str) -> Option<Vec<Completion>> {
        if let Some(call) = before.strip_suffix('(') {
            let function = signatures().find(|it| it.name == split_name(call.trim_end()).1)?;
            return Some(self.names(function.names?, entry));
        }
        let left = ["==", "~=", "!="].iter().find_map(|operator| before.strip_suffix(operator))?;
        Some(self.members(NameKind::Value, split_name(left.trim_end()).1))
            .filter(|values| !values.is_empty())
    }

    fn operands(&self, entry: EntryId, before: &str) -> Vec<Completion> {
        let (tree, role) = (&self.file.tree, self.file.roles[entry]);
        let last = split_name(before).1;
        if before.ends_with([')', '\'', '"']) || !matches!(last, "" | "and" | "or" | "not") {
            return words(["and", "or"]);
        }
        let mut found = self.names(NameKind::Parameter, entry);
        found.retain(|parameter| is_expression_name(&parameter.label));
        let on = tree
            .lineage(entry)
            .filter(|&it| self.file.roles[it].place().is_some())
            .find_map(|it| tree.child(it, "on"));
        for (_, message) in on.into_iter().flat_map(|on| tree.strings(tree.followed(on))) {
            found.extend(self.members(NameKind::Field, message).into_iter().map(|field| {
                let label = format!("{message}.{}", field.label);
                Completion { before: label.clone(), label, ..field }
            }));
        }
        let plain = tree.locals().filter(|&(_, local)| {
            tree.entries[local].table.is_none() && tree.string(local).is_none()
        });
        found.extend(
            plain.map(|(name, _)| Completion::new(name, CompletionKind::Name(NameKind::Constant))),
        );
        let is_condition = matches!(role, Role::Condition)
            || matches!(role.shape(), Some(Shape::Conditions | Shape::Claim));
        found.extend(signatures().filter(|it| it.suits_conditions || !is_condition).map(
            |function| {
                let (closing, after) =
                    if function.arguments.is_empty() { (")", "") } else { ("", ")") };
                Completion {
                    detail: format!("({})", function.arguments),
                    help: function.help,
                    before: format!("{}({closing}", function.name),
                    after,
                    ..Completion::new(function.name, CompletionKind::Function)
                }
            },
        ));
        found.extend(words(["not", "true", "false"]));
        found
    }
}
