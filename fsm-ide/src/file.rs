//! One text's shape: its tree, and what each entry is for.

use std::rc::Rc;

use fsm_lang::keys::Place;

use crate::role::{Role, roles};
use crate::syntax::{EntryId, Tree};

pub(crate) struct File {
    pub(crate) tree: Tree,
    pub(crate) roles: Vec<Role>,
}

impl File {
    pub(crate) fn parse(text: Rc<str>) -> Self {
        let tree = Tree::parse(text);
        Self { roles: roles(&tree), tree }
    }

    pub(crate) fn is_a(&self, entry: EntryId, place: Place) -> bool {
        matches!(self.roles[entry], Role::Keys(found) if found == place)
    }

    /// The state that names in `entry` are looked up from, unless that is the machine. A state's own
    /// keys count as outside it, but for those about its children.
    pub(crate) fn inside_of(&self, entry: EntryId) -> Option<EntryId> {
        const INWARD: [&str; 5] = ["initialState", "anyState", "reactions", "regions", "whenDone"];
        let mut states = self.tree.lineage(entry).filter(|&it| self.is_a(it, Place::State));
        let owner = states.next()?;
        let mut keys = self.tree.lineage(entry).take_while(|&it| it != owner);
        let is_inward =
            keys.any(|it| matches!(self.roles[it], Role::Of(key) if INWARD.contains(&key.name)));
        if is_inward { Some(owner) } else { states.next() }
    }
}
