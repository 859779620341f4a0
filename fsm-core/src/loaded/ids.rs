//! The ids of one namespace, which follow names and renames from version to version.

use core::cmp::Reverse;
use std::collections::HashMap;
use std::string::String;
use std::vec;
use std::vec::Vec;

use fsm_model::{Text, Type};

/// Something that a version declares. One whose type changes counts as new, since handles are typed.
pub(super) struct Declared<'a> {
    pub(super) name: &'a str,
    pub(super) formerly: &'a [Text],
    pub(super) value_type: Option<Type>,
}

impl<'a> Declared<'a> {
    pub(super) fn named(name: &'a str) -> Self {
        Self { name, formerly: &[], value_type: None }
    }
}

#[derive(Default)]
pub(super) struct Ids {
    /// Each version that has had the name, oldest first, with the id that it had there.
    uses: HashMap<(String, Option<Type>), Vec<Use>>,
    versions: u32,
    count: u32,
}

#[derive(Clone, Copy)]
struct Use {
    version: u32,
    id: u32,
}

/// The ids of one version.
#[derive(Default)]
pub(super) struct Assigned {
    /// By position: the id that callbacks and queries give.
    pub(super) ids: Vec<u32>,
    /// By id. Several lead to one position where names have been merged.
    pub(super) positions: Vec<Option<u16>>,
}

impl Ids {
    /// Numbers the next version.
    pub(super) fn assign<'a>(&mut self, declared: impl Iterator<Item = Declared<'a>>) -> Assigned {
        let declared: Vec<_> = declared.collect();
        let mut claims: Vec<_> = declared.iter().map(|each| self.claim(each)).enumerate().collect();
        // If a name comes back beside its successor, the id stays with the one that had it last.
        claims.sort_by_key(|(_, claim)| Reverse(claim.map(|claim| claim.version)));

        let (mut ids, mut positions) = (vec![0; declared.len()], vec![None; self.count as usize]);
        for (position, claim) in claims {
            let free = claim.map(|claim| claim.id as usize).filter(|&id| positions[id].is_none());
            let id = free.unwrap_or(positions.len());
            positions.resize(positions.len().max(id + 1), None);
            (ids[position], positions[id]) = (id as u32, Some(position as u16));
        }
        for (position, each) in declared.iter().enumerate() {
            for earlier in self.earlier_uses(each).flatten().chain(self.uses_of(each.name, each)) {
                positions[earlier.id as usize].get_or_insert(position as u16);
            }
            for earlier in self.uses_as_other_number(each) {
                positions[earlier.id as usize].get_or_insert(position as u16);
            }
        }

        for (each, &id) in declared.iter().zip(&ids) {
            let uses = self.uses.entry((each.name.into(), each.value_type)).or_default();
            uses.push(Use { version: self.versions, id });
        }
        (self.versions, self.count) = (self.versions + 1, positions.len() as u32);
        Assigned { ids, positions }
    }

    /// The oldest id among its names, as that is the one under which a game has its callbacks, even
    /// if `formerly` came a save later than the rename. A name that was ever declared beside this
    /// one was another thing, with callbacks of its own.
    fn claim(&self, declared: &Declared<'_>) -> Option<Use> {
        let own = self.uses_of(declared.name, declared);
        let is_shared =
            |earlier: &Use| own.binary_search_by_key(&earlier.version, |each| each.version).is_ok();
        let renamed = self.earlier_uses(declared).filter(|uses| !uses.iter().any(is_shared));
        let latest = [own].into_iter().chain(renamed).filter_map(<[Use]>::last);
        latest.min_by_key(|each| (each.id, Reverse(each.version))).copied()
    }

    /// An int's handle still serves once it is a float, and a float's once it is an int.
    fn uses_as_other_number(&self, declared: &Declared<'_>) -> Vec<Use> {
        let other = match declared.value_type {
            Some(Type::Int) => Type::Float,
            Some(Type::Float) => Type::Int,
            _ => return Vec::new(),
        };
        let twin = Declared { value_type: Some(other), ..*declared };
        self.earlier_uses(&twin).flatten().chain(self.uses_of(twin.name, &twin)).copied().collect()
    }

    fn earlier_uses(&self, declared: &Declared<'_>) -> impl Iterator<Item = &[Use]> {
        declared.formerly.iter().map(|name| self.uses_of(name, declared))
    }

    fn uses_of(&self, name: &str, declared: &Declared<'_>) -> &[Use] {
        self.uses.get(&(name.into(), declared.value_type)).map_or(&[], Vec::as_slice)
    }
}
