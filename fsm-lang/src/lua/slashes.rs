//! Whether `//` is Lua's division, or a comment as other languages write it.

use unicode_ident::is_xid_continue;

use super::lexer::Lexer;
use super::number_length;

impl Lexer<'_> {
    /// It divides if it stands between two operands, and the second does not start a phrase such
    /// as `2 seconds`. Whatever is taken for a comment is an error, so no guess goes unnoticed.
    pub(super) fn is_at_division(&self) -> bool {
        if !self.is_after_operand {
            return false;
        }
        let after = self.rest()[2..].trim_start_matches([' ', '\t', '\n', '(', '-']);
        let (name, rest) = word(after);
        let rest = match number_length(after) {
            0 if self.locals.contains(name) => rest,
            0 => return false,
            length => &after[length..],
        };
        let (next, _) = word(rest.trim_start_matches([' ', '\t']));
        next.is_empty() || matches!(next, "local" | "return")
    }
}

fn word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c| !is_xid_continue(c)).unwrap_or(text.len()))
}
