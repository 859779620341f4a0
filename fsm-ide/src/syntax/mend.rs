//! The whole entries of a half-typed file, as text that the compiler can find names in.

use fsm_lang::editor::TokenKind;

use super::{EntryId, Tree};

impl Tree {
    pub(crate) fn mended(&self) -> String {
        let mut text = String::new();
        for &statement in &self.statements {
            self.mend(statement, "\n", &mut text);
        }
        text
    }

    fn mend(&self, id: EntryId, separator: &str, text: &mut String) {
        let entry = &self.entries[id];
        let plain =
            entry.first..if entry.table.is_some() { entry.value.start } else { entry.value.end };
        let is_whole = |token: usize| {
            self.tokens[token].kind != TokenKind::Invalid && !matches!(self.token(token), "{" | "}")
        };
        let has_end =
            entry.table.is_some() || (!entry.value.is_empty() && self.ends_operand(plain.end - 1));
        if !(has_end && plain.clone().all(is_whole)) {
            return;
        }
        text.extend(plain.flat_map(|token| [self.token(token), " "]));
        if entry.table.is_some() {
            text.push('{');
            let has_states =
                self.child(id, "states").is_some_and(|it| !self.children(it).is_empty());
            // The compiler reads no declarations of a machine without states.
            if entry.parent.is_none() && Some(id) == self.machine() && !has_states {
                text.push_str("states = { [''] = {} },");
            }
            self.children(id).iter().for_each(|&child| self.mend(child, ",\n", text));
            text.push('}');
        }
        text.push_str(separator);
    }
}
