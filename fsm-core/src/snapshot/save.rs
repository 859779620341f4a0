//! A machine's data, by names.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::string::ToString;
use std::vec::Vec;

use fsm_model::{Model, StateId, Type, Value};

use super::agent::{Active, Agent, MemoryValue};
use super::timer_key::keys_of;
use super::{
    Nanoseconds, SavedDuration, SavedFrame, SavedKind, SavedState, SavedTimer, SavedValue,
    Snapshot, StateInFrame,
};
use crate::agent::View;
use crate::catalog::Catalog;
use crate::store::Read;

pub(crate) fn save<T: Clone + Default>(
    view: View<'_, dyn Read<Value = T> + '_, dyn Catalog + '_>,
) -> Snapshot<T> {
    let model = view.model();
    let agent = Agent::read(view);
    let frames = agent.frames.iter().map(|frame| SavedFrame {
        states: frame.states.iter().map(|active| saved_state(model, active)).collect(),
        value: frame.value.cloned().unwrap_or_default(),
    });
    let parameters = model.parameters.iter().zip(&agent.parameters).enumerate();
    let parameters = parameters.map(|(index, (parameter, &value))| {
        let find = |all: &[(usize, u64)]| all.iter().find(|it| it.0 == index).map(|it| it.1);
        let saved = match (find(&agent.buffers), parameter.value_type) {
            (Some(left), _) => SavedValue::Buffered(left),
            (_, Type::Timer) if let Some(excess) = find(&agent.excesses) => {
                SavedValue::Expired(excess)
            }
            (_, Type::Trigger) => SavedValue::Trigger(value.bits() != 0),
            (_, Type::Enum) => SavedValue::Enum(parameter.show(value).to_string()),
            _ => saved_value(value),
        };
        (parameter.name.to_string(), saved)
    });
    let name_of = |state: usize| model.states[state].name.to_string();
    let history = agent.history.iter().map(|&(state, child)| (name_of(state), name_of(child)));
    let durations = agent.frames.iter().zip(0..).flat_map(|(saved, frame)| {
        saved.durations.iter().map(move |&(state, seconds)| SavedDuration {
            frame,
            state: name_of(state),
            seconds,
        })
    });
    let (mut done, mut exiting) = (Vec::new(), Vec::new());
    for (saved, frame) in agent.frames.iter().zip(0..) {
        let locate = |state| StateInFrame { frame, state: name_of(state) };
        done.extend(saved.states.iter().filter(|it| it.was_done).map(|it| locate(it.state)));
        exiting.extend(saved.exiting.iter().copied().map(locate));
    }
    Snapshot {
        done,
        exiting,
        durations: durations.collect(),
        deferred: agent.deferred.clone(),
        generator: agent.generator,
        variant: model.variant(agent.variant).map(|variant| variant.name.to_string()),
        started: agent.started,
        resuming: agent.resuming,
        parameters: parameters.collect(),
        frames: frames.collect(),
        timers: save_timers(model, &agent.timers),
        history: history.collect(),
    }
}

/// An empty memory is written too if an edit could confuse it with one that is not.
fn save_timers(model: &Model, values: &[MemoryValue]) -> Vec<SavedTimer> {
    let by_memory: HashMap<_, _> = values.iter().map(|value| (value.memory, *value)).collect();
    let owners = values.iter().map(|it| model.rules[model.layout.memories[it.memory].rule].owner);
    let mut timers = Vec::new();
    for owner in owners.collect::<BTreeSet<_>>() {
        let keys: Vec<_> = keys_of(model, owner).collect();
        let occupied = keys.iter().filter(|(memory, _)| by_memory.contains_key(memory));
        let groups: HashSet<_> = occupied.map(|(_, key)| key.get_group()).collect();
        for (memory, key) in keys.iter().filter(|(_, key)| groups.contains(&key.get_group())) {
            let value = by_memory.get(memory).copied().unwrap_or_default();
            timers.push(SavedTimer {
                transition: key.clone(),
                nanoseconds: value.bits,
                excess: Nanoseconds(value.excess),
                max_length: value.max_length.map(Nanoseconds),
            });
        }
    }
    timers
}

fn saved_state(model: &Model, active: &Active) -> SavedState {
    let state = &model.states[active.state];
    let is_top_level = state.parent == StateId::MACHINE;
    SavedState {
        name: state.name.to_string(),
        parent: (!is_top_level).then(|| model.state(state.parent).name.to_string()),
        kind: match (state.is_leaf(), state.parallel) {
            (true, _) => SavedKind::Leaf,
            (_, true) => SavedKind::Parallel,
            _ => SavedKind::Nested,
        },
        nanoseconds: active.nanoseconds,
        entered: active.entered,
    }
}

pub(super) fn saved_value(value: Value) -> SavedValue {
    match value {
        Value::Float(number) => SavedValue::Float(number),
        Value::Int(number) => SavedValue::Int(number),
        Value::Timer(left) => SavedValue::Timer(left),
        Value::Id(id) => SavedValue::Id(id),
        _ => SavedValue::Bool(value.bits() != 0),
    }
}
