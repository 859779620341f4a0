//! What each entry's value is for, by the compiler's table of keys.

use std::collections::HashMap;

use fsm_lang::NameKind;
use fsm_lang::keys::{FIELD_TYPES, Key, Place, Shape};
use fsm_model::{Operator, Type};

use crate::syntax::{EntryId, Tree};

#[derive(Clone, Copy, Default)]
pub(crate) enum Role {
    #[default]
    Unknown,
    /// A table of the language's keys.
    Keys(Place),
    /// The value of one of those.
    Of(&'static Key),
    /// A setting: a value, or a parameter's table.
    Setting,
    Variant,
    Fields,
    Name(NameKind),
    Word(fn() -> Vec<&'static str>),
    /// An expression, or a triple or a single.
    Condition,
    /// An expression, unless the parameter is an enum.
    Assigned,
    /// A literal for the parameter that is its key, or that its triple starts with.
    Literal,
}

impl Role {
    /// The language's key that `entry` has, if this is the role of its table.
    pub(crate) fn key(self, tree: &Tree, entry: EntryId) -> Option<&'static Key> {
        self.key_spelt(tree.key(entry)?)
    }

    fn key_spelt(self, word: &str) -> Option<&'static Key> {
        self.place()?.keys().iter().find(|key| key.is_spelt(word))
    }

    pub(crate) fn place(self) -> Option<Place> {
        match self {
            Self::Keys(place) => Some(place),
            Self::Setting => Some(Place::Parameter),
            _ => None,
        }
    }

    /// That of the entry at `position` in a table with this one.
    pub(crate) fn inside(self, key: Option<&str>, position: usize) -> Self {
        match self {
            Self::Keys(_) | Self::Setting => {
                key.and_then(|word| self.key_spelt(word)).map_or(Self::Unknown, Self::Of)
            }
            Self::Variant if key == Some("like") => Self::Name(NameKind::Variant),
            Self::Variant => Self::Literal,
            Self::Fields => Self::Word(|| FIELD_TYPES.map(Type::name).into()),
            Self::Condition => match position {
                0 => Self::Name(NameKind::Parameter),
                1 => Self::Word(|| Operator::ALL.map(Operator::symbol).into()),
                _ => Self::Literal,
            },
            Self::Of(of) => match of.shape {
                Shape::List(place) | Shape::Named(place, _) => Self::Keys(place),
                Shape::Settings => Self::Setting,
                Shape::Variants => Self::Variant,
                Shape::Messages if key.is_some() => Self::Fields,
                Shape::Conditions => Self::Condition,
                Shape::Assignments => Self::Assigned,
                Shape::Arguments => Self::Name(NameKind::Parameter),
                Shape::Names(_) | Shape::EarlierStates | Shape::Warnings => self,
                _ => Self::Unknown,
            },
            _ => Self::Unknown,
        }
    }

    pub(crate) fn shape(self) -> Option<Shape> {
        if let Self::Of(key) = self { Some(key.shape) } else { None }
    }

    /// Whether a string with this role is an expression.
    pub(crate) fn is_expression(self) -> bool {
        matches!(self, Self::Condition | Self::Assigned)
            || matches!(self.shape(), Some(Shape::Conditions | Shape::Claim | Shape::Amount))
    }
}

/// By entry. What a `local` holds has the role of the first place found to use it.
pub(crate) fn roles(tree: &Tree) -> Vec<Role> {
    let (mut roles, locals) = (vec![Role::Unknown; tree.entries.len()], tree.locals().collect());
    let mut pending: Vec<_> =
        tree.machine().map(|it| (it, Role::Keys(Place::Machine))).into_iter().collect();
    while let Some((entry, role)) = pending.pop() {
        if !matches!(roles[entry], Role::Unknown) || matches!(role, Role::Unknown) {
            continue;
        }
        roles[entry] = role;
        let children = tree.children(entry).iter().enumerate().rev();
        pending.extend(children.map(|(position, &it)| (it, role.inside(tree.key(it), position))));
        pending.extend(named_by(tree, &locals, entry).map(|held| (held, role)));
    }
    roles
}

/// The entry that a value such as `common` or `common.hurt` stands for.
pub(crate) fn named_by(
    tree: &Tree,
    locals: &HashMap<&str, EntryId>,
    entry: EntryId,
) -> Option<EntryId> {
    let mut words = tree.entries[entry].value.clone().map(|token| tree.token(token));
    let mut held = *locals.get(words.next()?)?;
    while let Some(dot) = words.next() {
        let field = words.next().filter(|_| dot == ".")?;
        held = tree.children(held).iter().copied().find(|&it| tree.key(it) == Some(field))?;
    }
    Some(held)
}
