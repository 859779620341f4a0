//! The names that an agent's indices stood for when it was saved.

use std::vec;
use std::vec::Vec;

use fsm_model::{Model, StateId, Type, Value};

use super::agent::{Active, Agent, Frame, MemoryValue};
use super::timer_key::keys_of;
use super::{SavedFrame, SavedValue, Snapshot, TimerKey};

pub(super) struct Roster<'a> {
    /// The machine comes first, and is its own parent.
    pub(super) states: Vec<OldState<'a>>,
    pub(super) parameters: Vec<OldParameter<'a>>,
    pub(super) variants: Vec<&'a str>,
    /// By memory.
    pub(super) timers: Vec<TimerKey>,
}

pub(super) struct OldState<'a> {
    pub(super) name: &'a str,
    pub(super) parent: usize,
}

pub(super) struct OldParameter<'a> {
    pub(super) name: &'a str,
    pub(super) value_type: Type,
    /// An enum's. A snapshot names only the one that it holds.
    values: Vec<&'a str>,
}

impl<'a> OldParameter<'a> {
    pub(super) fn value_name(&self, value: Value) -> Option<&'a str> {
        self.values.get(value.bits() as usize).copied()
    }
}

impl<'a> Roster<'a> {
    /// For agents that are read from a store of `model`.
    pub(super) fn of_model(model: &'a Model) -> Self {
        let states = model
            .states
            .iter()
            .map(|state| OldState { name: &state.name, parent: state.parent.index() });
        let parameters = model.parameters.iter().map(|parameter| OldParameter {
            name: &parameter.name,
            value_type: parameter.value_type,
            values: parameter.values.iter().map(|name| &**name).collect(),
        });
        let owners = [StateId::MACHINE].into_iter().chain(model.state_ids());
        let mut timers: Vec<_> = owners.flat_map(|owner| keys_of(model, owner)).collect();
        timers.sort_unstable_by_key(|&(memory, _)| memory);
        let timers = timers.into_iter().map(|(_, key)| key).collect();
        let variants = model.variants.iter().map(|variant| &*variant.name).collect();
        Self { states: states.collect(), parameters: parameters.collect(), variants, timers }
    }

    /// Parts a checked snapshot into its names and its data.
    pub(super) fn of_snapshot<T>(snapshot: &'a Snapshot<T>) -> (Self, Agent<'a, T>) {
        let (parameters, values) = snapshot
            .parameters
            .iter()
            .map(|(name, saved)| {
                let (value_type, value) = saved.typed();
                let values =
                    if let SavedValue::Enum(name) = saved { vec![&**name] } else { Vec::new() };
                (OldParameter { name, value_type, values }, value)
            })
            .unzip();
        let mut roster = Self {
            states: vec![OldState { name: "", parent: 0 }],
            parameters,
            variants: snapshot.variant.as_deref().into_iter().collect(),
            timers: snapshot.timers.iter().map(|timer| timer.transition.clone()).collect(),
        };
        let mut frames: Vec<_> =
            snapshot.frames.iter().map(|frame| roster.add_frame(frame)).collect();
        for saved in &snapshot.durations {
            frames[saved.frame as usize]
                .durations
                .push((roster.add_state(&saved.state, 0), saved.seconds));
        }
        for saved in &snapshot.done {
            let states = frames[saved.frame as usize].states.iter_mut();
            for active in states.filter(|it| roster.states[it.state].name == saved.state) {
                active.was_done = true;
            }
        }
        for saved in &snapshot.exiting {
            frames[saved.frame as usize].exiting.push(roster.add_state(&saved.state, 0));
        }
        let timers = snapshot.timers.iter().enumerate().map(|(memory, saved)| MemoryValue {
            memory,
            bits: saved.nanoseconds,
            excess: saved.excess.0,
            max_length: saved.max_length.map(|length| length.0),
        });
        let excesses = snapshot.parameters.values().enumerate().filter_map(|(index, saved)| {
            if let SavedValue::Expired(excess) = *saved { Some((index, excess)) } else { None }
        });
        let buffers = snapshot.parameters.values().enumerate().filter_map(|(index, saved)| {
            if let SavedValue::Buffered(left) = *saved { Some((index, left)) } else { None }
        });
        let history = snapshot.history.iter().map(|(state, child)| {
            let state = roster.add_state(state, 0);
            (state, roster.add_state(child, state))
        });
        let agent = Agent {
            started: snapshot.started,
            resuming: snapshot.resuming,
            parameters: values,
            frames,
            timers: timers.collect(),
            excesses: excesses.collect(),
            history: history.collect(),
            buffers: buffers.collect(),
            deferred: snapshot.deferred.clone(),
            generator: snapshot.generator,
            variant: snapshot.variant.is_some().into(),
        };
        (roster, agent)
    }

    fn add_frame<T>(&mut self, frame: &'a SavedFrame<T>) -> Frame<'a, T> {
        let first = self.states.len();
        let states = frame.states.iter().map(|saved| {
            let parent = frame.states.iter().position(|it| saved.parent.as_ref() == Some(&it.name));
            Active {
                state: self.add_state(&saved.name, parent.map_or(0, |parent| first + parent)),
                nanoseconds: saved.nanoseconds,
                entered: saved.entered,
                was_done: false,
            }
        });
        let (durations, exiting) = Default::default();
        Frame { states: states.collect(), value: Some(&frame.value), durations, exiting }
    }

    fn add_state(&mut self, name: &'a str, parent: usize) -> usize {
        self.states.push(OldState { name, parent });
        self.states.len() - 1
    }

    /// The state and its ancestors, without the machine.
    pub(super) fn lineage(&self, state: usize) -> impl Iterator<Item = usize> {
        core::iter::successors(Some(state), |&state| Some(self.states[state].parent))
            .take_while(|&state| state != 0)
    }
}

impl SavedValue {
    pub(super) fn typed(&self) -> (Type, Value) {
        match *self {
            Self::Float(number) => (Type::Float, Value::Float(number)),
            Self::Int(number) => (Type::Int, Value::Int(number)),
            Self::Bool(flag) => (Type::Bool, Value::Bool(flag)),
            Self::Trigger(flag) => (Type::Trigger, Value::Bool(flag)),
            Self::Buffered(_) => (Type::Trigger, Value::Bool(true)),
            Self::Timer(left) => (Type::Timer, Value::Timer(left)),
            Self::Expired(_) => (Type::Timer, Value::Timer(0)),
            Self::Enum(_) => (Type::Enum, Value::Enum(0)),
            Self::Id(id) => (Type::Id, Value::Id(id)),
        }
    }
}
