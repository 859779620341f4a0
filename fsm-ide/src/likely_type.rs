//! What type a parameter that is not declared yet is meant to have.

use std::ops::Range;

use fsm_lang::keys::Shape;
use fsm_model::{Model, Type};

use crate::file::File;
use crate::is_in_word;
use crate::role::Role;
use crate::syntax::EntryId;

const NUMBERS: [&str; 2] = ["float", "int"];
const FLAGS: [&str; 2] = ["bool", "trigger"];

fn is_operator(character: char) -> bool {
    "<>=+-*/%~!".contains(character)
}

fn is_logical(word: &str) -> bool {
    matches!(word, "true" | "false" | "not" | "and" | "or")
}

/// After any comparison for equality, which flags take too.
fn first_word(text: &str) -> &str {
    let text = text.trim_start_matches(|it: char| it.is_whitespace() || "\"',~=!]".contains(it));
    &text[..text.find(|it| !is_in_word(it)).unwrap_or(text.len())]
}

fn last_word(text: &str) -> &str {
    let text = text.trim_end_matches(|it: char| it.is_whitespace() || "~=!(".contains(it));
    &text[text.trim_end_matches(is_in_word).len()..]
}

impl File {
    /// Going by what stands next to the name at `place`, the likelier first.
    pub(crate) fn likely_types(
        &self,
        model: Option<&Model>,
        entry: EntryId,
        place: &Range<usize>,
    ) -> [&'static str; 2] {
        let (tree, role) = (&self.tree, self.roles[entry]);
        if matches!(role, Role::Name(_)) {
            let rest = tree.parent(entry).map_or(&[][..], |triple| tree.children(triple));
            let is_flag = |&it: &EntryId| is_logical(tree.token(tree.entries[it].value.start));
            return if rest.get(2).is_none_or(is_flag) { FLAGS } else { NUMBERS };
        }
        let bytes = tree.entry_bytes(entry);
        let (before, after) =
            (&tree.text[bytes.start..place.start], &tree.text[place.end..bytes.end]);
        let is_blank = |it: char| it.is_whitespace() || "()".contains(it);
        let (left, right) = (before.trim_end_matches(is_blank), after.trim_start_matches(is_blank));
        let (last, next) = (last_word(before), first_word(right));
        if [last, next].iter().any(|word| matches!(*word, "true" | "false")) {
            return FLAGS;
        }
        let is_key =
            tree.entries[entry].key.is_some_and(|it| tree.tokens[it].range.end >= place.end);
        if is_key {
            return if is_logical(next) || after.contains(['<', '>']) { FLAGS } else { NUMBERS };
        }
        let is_argument = left.ends_with(',') || (left.ends_with(is_in_word) && !is_logical(last));
        let is_operand =
            left.ends_with(|it| it != '!' && is_operator(it)) || right.starts_with(is_operator);
        if is_argument || is_operand || matches!(role.shape(), Some(Shape::Amount)) {
            return NUMBERS;
        }
        let mut parameters = model.iter().flat_map(|model| model.parameters.iter());
        let assigned = parameters.find(|it| Some(&*it.name) == tree.key(entry));
        match assigned.map(|it| it.value_type) {
            _ if !matches!(role, Role::Assigned) || is_logical(last) || is_logical(next) => FLAGS,
            Some(Type::Bool | Type::Trigger) => FLAGS,
            Some(Type::Int) => ["int", "float"],
            _ => NUMBERS,
        }
    }
}
