//! Where old names are in a new model. It is worked out once, however many agents then move.

use std::collections::HashMap;
use std::vec;
use std::vec::Vec;

use fsm_model::{Model, StateId, all_names};

use super::roster::Roster;
use super::timer_matching::match_timers;

pub(super) struct Mapping<'a> {
    pub(super) old: Roster<'a>,
    pub(super) new: &'a Model,
    /// By old state.
    pub(super) states: Vec<Option<StateId>>,
    /// By new parameter: the old one that gives it its value.
    pub(super) sources: Vec<Option<usize>>,
    /// By old memory.
    pub(super) timers: Vec<Option<usize>>,
}

impl<'a> Mapping<'a> {
    pub(super) fn new(old: Roster<'a>, new: &'a Model) -> Self {
        let mut new_states: HashMap<_, _> = new
            .state_ids()
            .flat_map(|id| {
                all_names(&new.state(id).name, &new.state(id).formerly).map(move |name| (name, id))
            })
            .collect();
        let mut states = vec![Some(StateId::MACHINE)];
        for state in &old.states[1..] {
            let parent = states[state.parent].filter(|&parent| parent != StateId::MACHINE);
            let found =
                new_states.get(state.name).copied().or_else(|| rescoped(new, parent?, state.name));
            new_states.extend(found.map(|id| (state.name, id)));
            states.push(found);
        }

        let old_parameters: HashMap<_, _> =
            old.parameters.iter().map(|parameter| parameter.name).zip(0..).collect();
        let sources = new.parameters.iter().map(|parameter| {
            all_names(&parameter.name, &parameter.formerly)
                .find_map(|name| old_parameters.get(name).copied())
        });

        let timers = match_timers(&old.timers, new, &new_states);
        Self { sources: sources.collect(), old, new, states, timers }
    }
}

/// The child of `parent` that is declared as `name` was, but has gained or lost a scope.
fn rescoped(model: &Model, parent: StateId, name: &str) -> Option<StateId> {
    fn short(name: &str) -> Option<&str> {
        name.rsplit('.').next()
    }
    model.children(parent).find(|&child| {
        let child = model.state(child);
        all_names(&child.name, &child.formerly).any(|known| short(known) == short(name))
    })
}
