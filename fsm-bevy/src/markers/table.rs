//! The markers in use, by the names that they stand for, which outlive reloads.

use bevy_platform::collections::HashMap;

use super::{Marker, Subject, Switch};
use crate::FsmMachine;
use crate::names::names_of;

#[derive(Clone, Default)]
pub(crate) struct Markers {
    by_state: HashMap<String, Vec<Marker>>,
    of_tags: Vec<Marker>,
    /// Each one once, in the order that they came.
    switches: Vec<Switch>,
    /// Those that stand for more than one name.
    shared: Vec<Switch>,
}

impl Markers {
    pub(crate) fn add(&mut self, marker: Marker) {
        let is_known = self.switches.contains(&marker.switch);
        if is_known { &mut self.shared } else { &mut self.switches }.push(marker.switch);
        match marker.subject {
            Subject::State => self.by_state.entry(marker.name.clone()).or_default().push(marker),
            Subject::Tag => self.of_tags.push(marker),
        }
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = Switch> {
        self.switches.iter().copied()
    }

    pub(crate) fn of_tags(&self) -> impl Iterator<Item = Switch> {
        self.of_tags.iter().map(|marker| marker.switch)
    }

    pub(crate) fn is_shared(&self, switch: Switch) -> bool {
        self.shared.contains(&switch)
    }

    /// A state that has been renamed keeps those of its earlier names.
    pub(crate) fn of_state<'a, M: FsmMachine>(
        &'a self,
        machine: &'a M,
        state: M::State,
    ) -> impl Iterator<Item = Switch> {
        let outline = machine.outline();
        let state = outline.state(state).filter(|_| !self.by_state.is_empty());
        let names = state.into_iter().flat_map(names_of);
        let markers = names.filter_map(|name| self.by_state.get(name)).flatten();
        markers.filter(move |marker| marker.is_for(outline.name())).map(|marker| marker.switch)
    }

    /// Whether an active state has a tag that `switch` stands for.
    pub(crate) fn is_tagged<M: FsmMachine>(&self, machine: &M, switch: Switch) -> bool {
        let outline = machine.outline();
        let markers = self.of_tags.iter().filter(|marker| marker.switch == switch);
        markers.filter(|marker| marker.is_for(outline.name())).any(|marker| {
            let states = machine.active().filter_map(|state| outline.state(state));
            states.flat_map(fsm_core::outline::StateInfo::tags).any(|tag| tag == marker.name)
        })
    }

    /// Whether an entity with this machine should have the marker.
    pub(crate) fn is_due<M: FsmMachine>(&self, machine: &M, switch: Switch) -> bool {
        self.is_tagged(machine, switch)
            || machine.active().any(|state| self.of_state(machine, state).any(|it| it == switch))
    }
}
