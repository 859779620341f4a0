//! All that a viewer can learn of one agent.

use std::string::{String, ToString};
use std::sync::Arc;
use std::time::Instant;
use std::vec::Vec;

use fsm_model::StateId;

use super::controls::Controls;
use super::hub::{Hub, Viewer};
use super::past::Past;
use super::protocol::{Bookmark, Listing, News, Steering};
use crate::Snapshot;
use crate::catalog::Catalog;

pub(super) trait AnyRules: Catalog + core::any::Any + Send + Sync {}

impl<R: Catalog + Send + Sync + 'static> AnyRules for R {}

type SharedRules = Arc<dyn AnyRules>;

pub(super) struct Record {
    pub(super) name: String,
    pub(super) rules: SharedRules,
    /// Counts the changes to them.
    edition: u64,
    pub(super) leaves: Vec<StateId>,
    pub(super) past: Past,
    pub(super) controls: Option<Controls>,
    /// Whether a viewer has asked for its past, and so would miss its last moments.
    pub(super) is_followed: bool,
    /// When it leaves the list, if no probe has claimed it by then.
    pub(super) lingers_until: Option<Instant>,
}

impl Record {
    pub(super) fn new(rules: SharedRules, snapshot: Snapshot) -> Self {
        let past = Past::new(snapshot, rules.model());
        Self {
            name: String::new(),
            rules,
            edition: 0,
            leaves: Vec::new(),
            past,
            controls: None,
            is_followed: false,
            lingers_until: None,
        }
    }

    /// A script runs on one file, so other rules start a new past.
    pub(super) fn reload(&mut self, rules: SharedRules, snapshot: Snapshot) {
        let (old, new) = (self.rules.model(), rules.model());
        if old == new {
            self.past.cut(snapshot, true, new);
        } else {
            self.past = Past::new(snapshot, new);
            self.controls.iter_mut().for_each(|controls| controls.carry_over(old, new));
        }
        (self.rules, self.edition) = (rules, self.edition + 1);
    }

    pub(super) fn listing(&self, id: u64) -> Listing {
        let name_of = |&leaf| self.rules.model().state(leaf).name.to_string();
        Listing {
            id,
            name: self.name.clone(),
            leaves: self.leaves.iter().map(name_of).collect(),
            is_held: self.controls.as_ref().is_some_and(Controls::is_held),
        }
    }

    /// The game waits for this, and not for [`Self::into_news`].
    pub(super) fn copy_since(&self, seen: Option<Bookmark>) -> Self {
        Self {
            name: self.name.clone(),
            rules: self.rules.clone(),
            edition: self.edition,
            leaves: self.leaves.clone(),
            past: self.past.copy_after(self.entries_seen(seen).unwrap_or(0)),
            controls: self.controls.as_ref().map(Controls::copy_to_show),
            ..*self
        }
    }

    pub(super) fn into_news(self, id: u64, seen: Option<Bookmark>, has_left: bool) -> News {
        let (model, seen) = (self.rules.model(), self.entries_seen(seen));
        let (script, is_whole) = self.past.script(seen.unwrap_or(0), model);
        News {
            agent: self.listing(id),
            origin: seen.is_none().then(|| self.rules.origin()),
            script,
            is_whole,
            has_left,
            bookmark: Bookmark { edition: self.edition, entries: self.past.entries() },
            is_cut_short: self.past.is_cut_short,
            controls: self.controls.as_ref().map_or_default(|it| it.show(model)),
        }
    }

    fn entries_seen(&self, seen: Option<Bookmark>) -> Option<u64> {
        seen.filter(|seen| seen.edition == self.edition).map(|seen| seen.entries)
    }

    /// The viewer that steered last takes over what another has set up.
    pub(super) fn steer(
        &mut self,
        steering: Steering,
        viewer: Viewer,
        hub: &Hub,
    ) -> Result<(), String> {
        if matches!(steering, Steering::Override { edition, bits: Some(_), .. } if edition != self.edition)
        {
            return Err("the game has just reloaded the file; try again".into());
        }
        let controls = self.controls.get_or_insert_with(|| Controls::new(viewer));
        controls.viewer = viewer;
        controls.steer(steering, self.rules.model(), hub)
    }

    pub(super) fn release(&mut self, viewer: Viewer) {
        self.controls.take_if(|controls| controls.viewer == viewer);
    }
}
