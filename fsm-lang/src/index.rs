//! Which declaration each name in a machine means, as the phases that look it up find.

#![cfg_attr(not(feature = "editor"), expect(dead_code, reason = "only an editor reads it"))]

use crate::Span;
use crate::trail::Trail;

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[expect(missing_docs, reason = "each is named after what it describes")]
pub enum NameKind {
    State,
    /// Or a setting: they share their names.
    Parameter,
    Message,
    Field,
    Action,
    Tag,
    /// An enum parameter, as the Rust type that it becomes.
    Enum,
    /// One of an enum's values.
    Value,
    Variant,
    /// A `local`.
    Constant,
}

impl NameKind {
    /// What a message calls it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::State => "state",
            Self::Parameter => "parameter",
            Self::Message => "message",
            Self::Field => "field",
            Self::Action => "action",
            Self::Tag => "tag",
            Self::Enum => "enum",
            Self::Value => "value",
            Self::Variant => "variant",
            Self::Constant => "constant",
        }
    }
}

/// It is kept only for an editor.
#[derive(Debug, Default)]
pub struct Index {
    /// In every file of the machine, in an order that does not depend on the names.
    pub mentions: Vec<Mention>,
    /// Those that the whole machine has, but for constants.
    pub declarations: Vec<Declaration>,
    /// Kept only for a tool that tunes.
    pub(crate) trail: Option<Trail>,
}

/// One name, or one piece of a name with dots, at one place.
#[derive(Debug)]
pub struct Mention {
    /// What it names.
    pub kind: NameKind,
    /// The name with all its dots.
    pub written: Box<str>,
    /// How many pieces follow the one that this is about.
    pub pieces_after: usize,
    /// What holds the name. It may also hold quotes, or all of a string that `..` has joined.
    pub span: Span,
    /// The `span` of the mention that declares it, which may be this one.
    pub declaration: Span,
}

/// A name that the machine has.
#[derive(Debug)]
pub struct Declaration {
    /// What it names.
    pub kind: NameKind,
    /// With its scopes.
    pub name: Box<str>,
    /// The message of a field, or the parameter of a value.
    pub owner: Option<Box<str>>,
    /// Where.
    pub span: Span,
}
