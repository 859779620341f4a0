//! The tree that JSON and binary are written from.

use std::borrow::Cow;

pub(super) enum Node<'a> {
    Bool(bool),
    Number(f64),
    /// A number that must be read back as a float, even if it is whole.
    Float(f64),
    Text(Cow<'a, str>),
    List(Vec<Node<'a>>),
    Map(Entries<'a>),
}

pub(super) type Entries<'a> = Vec<(Cow<'a, str>, Node<'a>)>;

impl Node<'_> {
    /// The number as an integer, if it is one that every reader holds exactly.
    pub(super) fn whole(number: f64) -> Option<i64> {
        (number.fract() == 0.0 && number.abs() < 9e15).then_some(number as i64)
    }

    /// A list of one string is written as that string.
    pub(super) fn text_or_list(mut items: Vec<Self>) -> Self {
        if let [Self::Text(_)] = items[..] { items.remove(0) } else { Self::List(items) }
    }

    pub(super) fn unless_empty(self) -> Option<Self> {
        match &self {
            Self::List(items) if items.is_empty() => None,
            Self::Map(entries) if entries.is_empty() => None,
            _ => Some(self),
        }
    }
}
