//! What the table says about a key.

use crate::NameKind;
use crate::suggest::is_spelling_of;

/// A kind of table whose keys are the language's, and not names that the file chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named after what it describes")]
pub enum Place {
    Machine,
    State,
    Transition,
    Option,
    Reaction,
    Parameter,
    Promise,
}

impl Place {
    /// The key whose value can stand for the whole table, as in `health = "float"`.
    pub fn shorthand(self) -> Option<&'static str> {
        (self == Self::Parameter).then_some("type")
    }
}

/// One key of the language.
#[derive(Clone, Copy, Debug)]
pub struct Key {
    /// Its usual spelling.
    pub name: &'static str,
    /// The version of the format that brought it. Files of any version may use it.
    pub since: u32,
    /// The type of its value.
    pub shape: Shape,
    /// What the names in its value stand for, if they are not its own.
    pub names: Option<NameKind>,
    /// One line on what it does.
    pub help: &'static str,
    /// What other libraries call it, for "did you mean".
    pub(crate) other_terms: &'static [&'static str],
}

/// The type of a key's value.
#[derive(Clone, Copy, Debug)]
pub enum Shape {
    /// A boolean, and what leaving it out stands for.
    Flag(bool),
    /// A whole number, from 1 up to this.
    Count(usize),
    /// A number, a boolean, or the name of an enum's value.
    Literal,
    /// A number from 0 up.
    Seconds,
    /// A number from 0 up, or an expression.
    Amount,
    /// An expression that is true or false.
    Claim,
    /// Two numbers, the lower first.
    Range,
    /// `true`, or a name.
    FlagOrName,
    /// `parameter = value` entries, each a literal or an expression.
    Assignments,
    /// A name.
    Name,
    /// The name of a state, which may have scopes.
    State,
    /// Such a name, or a list of them.
    EarlierStates,
    /// A name, or a list of at least this many.
    Names(usize),
    /// One of these words, in any spelling.
    Word(fn() -> Vec<&'static str>),
    /// The name of a warning, or a list of them.
    Warnings,
    /// An expression, or a list of expressions, triples and singles.
    Conditions,
    /// Names of messages, each with or without a table of fields.
    Messages,
    /// `name = ...` entries, each a number, a boolean or a parameter's table.
    Settings,
    /// `Name = { ... }` entries, each with values by name and an optional `like`.
    Variants,
    /// The path of another file.
    Path,
    /// `name = value` entries, each a literal or a name.
    Arguments,
    /// A list of tables.
    List(Place),
    /// `Name = { ... }` entries, at most this many.
    Named(Place, usize),
}

impl Key {
    pub(super) const fn new(
        name: &'static str,
        since: u32,
        shape: Shape,
        help: &'static str,
    ) -> Self {
        let names = if let Shape::State = shape { Some(NameKind::State) } else { None };
        Self { name, since, shape, names, help, other_terms: &[] }
    }

    pub(super) const fn naming(self, kind: NameKind) -> Self {
        Self { names: Some(kind), ..self }
    }

    pub(super) const fn known_as(self, other_terms: &'static [&'static str]) -> Self {
        Self { other_terms, ..self }
    }

    /// Whether `word` is this key, in any letter case and with any underscores.
    pub fn is_spelt(&self, word: &str) -> bool {
        is_spelling_of(word, self.name)
    }
}
