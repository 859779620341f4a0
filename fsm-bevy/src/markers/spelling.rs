//! Finds the names in `with_marker` that no machine has.

use std::collections::BTreeSet;
use std::marker::PhantomData;

use bevy_ecs::prelude::*;
use fsm_core::__private::outline_of;

use super::{Marker, Subject};
use crate::names::names_of;
use crate::{FsmMachine, FsmWaiting};

#[derive(Resource)]
pub(crate) struct Spelling<M: FsmMachine> {
    /// Neither found nor reported yet.
    doubtful: Vec<Marker>,
    searched: BTreeSet<String>,
    machine: PhantomData<fn() -> M>,
}

impl<M: FsmMachine> Spelling<M> {
    pub(crate) fn new(doubtful: Vec<Marker>) -> Self {
        let mut spelling = Self { doubtful, searched: BTreeSet::new(), machine: PhantomData };
        if let Some(rules) = M::compiled_rules() {
            spelling.look_in(&rules);
            spelling.report(|_| true, "");
        }
        spelling
    }

    pub(crate) fn look_in(&mut self, rules: &M::Rules) {
        let outline = outline_of::<M>(rules);
        if self.doubtful.is_empty() || !self.searched.insert(outline.name().into()) {
            return;
        }
        self.doubtful.retain(|marker| {
            let is_named = |name: &str| name == marker.name;
            let is_there = outline.states().any(|state| match marker.subject {
                Subject::State => names_of(state).any(is_named),
                Subject::Tag => state.tags().any(is_named),
            });
            !(is_there && marker.is_for(outline.name()))
        });
        self.report(|marker| marker.machine.as_deref() == Some(outline.name()), "");
    }

    fn report(&mut self, is_settled: impl Fn(&Marker) -> bool, advice: &str) {
        for marker in self.doubtful.extract_if(.., |marker| is_settled(marker)) {
            let searched = self.searched.iter().filter(|machine| marker.is_for(machine));
            let searched: Vec<_> = searched.map(String::as_str).collect();
            let (name, machine) = (&marker.name, marker.machine.as_deref().unwrap_or_default());
            let kind = marker.subject.name();
            let fault = match searched[..] {
                [] => format!("this plugin does not run `{machine}`, which `{name}` is asked of"),
                [only] => format!("`{only}` has no {kind} `{name}`"),
                _ => format!("none of `{}` has a {kind} `{name}`", searched.join("`, `")),
            };
            log::error!("{fault}, so its marker is not inserted{advice}");
        }
    }
}

/// A name without a machine is given until every file that is on its way has come.
pub(crate) fn report_misspelt<M: FsmMachine>(
    mut spelling: ResMut<Spelling<M>>,
    waiting: Query<(), With<FsmWaiting<M>>>,
) {
    if !spelling.searched.is_empty() && waiting.is_empty() {
        spelling.report(
            |marker| marker.machine.is_none(),
            "; if a machine that comes later has it, put that machine's name and a colon in front",
        );
    }
}
