//! Decides where each table ends when the braces do not pair up, going by indentation.

use fsm_lang::editor::Token;
use fsm_lang::keys::Place;

/// Deeper than the compiler reads, and shallow enough for any stack.
const DEEPEST: usize = 256;

#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    /// How many tables end before this token, though no brace says so.
    pub(super) unclosed: usize,
    /// Whether it is a brace that opens or closes nothing.
    pub(super) is_stray: bool,
}

/// A table that has not ended yet.
struct Open {
    /// That of the line that it starts on.
    indentation: usize,
    /// Whether a key of the language leads to it, as to a table of states.
    is_under_key: bool,
    has_names: bool,
}

/// The columns that some blanks take. A tab counts for its widest, since a table that goes on too
/// long does less harm than one that ends too soon.
pub(crate) fn width(blanks: &str) -> usize {
    blanks.chars().fold(0, |width, blank| if blank == '\t' { width / 8 * 8 + 8 } else { width + 1 })
}

fn is_key(word: &str) -> bool {
    Place::ALL.iter().flat_map(|place| place.keys()).any(|key| key.name == word)
}

/// How many tables go on into a line that starts with `word`.
fn lasting(open: &[Open], indentation: usize, word: &str) -> usize {
    let is_over = |table: &Open| {
        // In a file with no indentation, every line would end every table.
        table.indentation > indentation
            || (table.indentation == indentation && indentation > 0 && word != "}")
    };
    let by_indentation = open.iter().rposition(|table| !is_over(table)).unwrap_or(0);
    // A line may be indented carelessly, so it goes to the nearest table that could hold it.
    let is_declared_name = word.starts_with(crate::is_in_word) && !is_key(word);
    let fits = |table: &Open| {
        if word == "{" { !table.has_names } else { table.is_under_key || !is_declared_name }
    };
    by_indentation + open[by_indentation..].iter().position(fits).unwrap_or(0) + 1
}

/// One for each token.
pub(super) fn steps(text: &str, tokens: &[Token]) -> Vec<Step> {
    let written = |token: &Token| &text[token.range.clone()];
    let count = |brace| tokens.iter().filter(|token| written(token) == brace).count();
    let (opening, closing) = (count("{"), count("}"));
    let (mut missing, mut surplus) =
        (opening.saturating_sub(closing), closing.saturating_sub(opening));
    let (mut open, mut indentation, mut end) = (Vec::<Open>::new(), 0, 0);
    let steps = tokens.iter().enumerate().map(|(index, token)| {
        let gap = &text[std::mem::replace(&mut end, token.range.end)..token.range.start];
        let (word, mut step) = (written(token), Step::default());
        if let Some(line_end) = gap.rfind(['\n', '\r']) {
            indentation = width(&gap[line_end + 1..]);
            if missing > 0 {
                step.unclosed =
                    open.len().saturating_sub(lasting(&open, indentation, word)).min(missing);
                missing -= step.unclosed;
                open.truncate(open.len() - step.unclosed);
            }
        }
        match word {
            "{" if open.len() == DEEPEST => step.is_stray = true,
            "{" => {
                let is_under_key = missing > 0 && index > 1 && is_key(written(&tokens[index - 2]));
                open.push(Open { indentation, is_under_key, has_names: false });
            }
            "}" if surplus > 0 && open.last().is_some_and(|it| it.indentation < indentation) => {
                (surplus, step.is_stray) = (surplus - 1, true);
            }
            "}" => step.is_stray = open.pop().is_none(),
            "=" => open.last_mut().into_iter().for_each(|table| table.has_names = true),
            _ => {}
        }
        step
    });
    steps.collect()
}
