//! One agent's data by indices, and the only code here that touches a store.

use std::vec::Vec;

use fsm_model::{Lifetime, StateId, Value};

use super::cooldown::{get_max_length, get_shortened_length};
use super::{SavedGenerator, SavedMessage};
use crate::agent::{Edit, Status, View, WAITING};
use crate::catalog::Catalog;
use crate::store::{Read, Store};

/// Its indices are those of a model, or of the `Roster` that came with it.
pub(super) struct Agent<'a, T> {
    pub(super) started: bool,
    /// A migration has dropped the frames above the top one, which is still to hear of it.
    pub(super) resuming: bool,
    pub(super) parameters: Vec<Value>,
    /// From the bottom up, and never empty.
    pub(super) frames: Vec<Frame<'a, T>>,
    /// Each of the layout's memories that holds something.
    pub(super) timers: Vec<MemoryValue>,
    /// Each timer parameter that has an excess, with its nanoseconds.
    pub(super) excesses: Vec<(usize, u64)>,
    /// Each state that remembers a child, with that child.
    pub(super) history: Vec<(usize, usize)>,
    /// Each trigger that waits, with the nanoseconds that it has left.
    pub(super) buffers: Vec<(usize, u64)>,
    pub(super) deferred: Vec<SavedMessage>,
    pub(super) generator: Option<SavedGenerator>,
    /// Its number, or 0 for none.
    pub(super) variant: usize,
}

pub(super) struct Frame<'a, T> {
    /// Parents first.
    pub(super) states: Vec<Active>,
    /// None for the default.
    pub(super) value: Option<&'a T>,
    /// Each state whose duration has been evaluated, with its seconds.
    pub(super) durations: Vec<(usize, f32)>,
    /// The states that a migration has left, and that have not had their `exit`.
    pub(super) exiting: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct MemoryValue {
    /// Its index in the layout.
    pub(super) memory: usize,
    pub(super) bits: u64,
    pub(super) excess: u64,
    /// For a running cooldown: see [`get_max_length`].
    pub(super) max_length: Option<u64>,
}

impl MemoryValue {
    pub(super) fn is_empty(&self) -> bool {
        self.bits == 0 && self.excess == 0
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Active {
    pub(super) state: usize,
    pub(super) nanoseconds: u64,
    /// False while a migration still owes the state its `enter`.
    pub(super) entered: bool,
    pub(super) was_done: bool,
}

/// The state at an index of a model.
pub(super) fn state_id(index: usize) -> StateId {
    StateId(index as u16)
}

impl<'a, T> Agent<'a, T> {
    pub(super) fn read(
        view: View<'a, impl Read<Value = T> + ?Sized, impl Catalog + ?Sized>,
    ) -> Self {
        let (model, store) = (view.model(), view.store);
        let frames = (0..=view.top()).map(|frame| {
            let states = view.frame(frame).map(|state| Active {
                state: state.index(),
                nanoseconds: store.read(view.clock(frame, state)),
                entered: !view.is_owed(frame, state),
                was_done: view.was_done(frame, state),
            });
            let evaluated =
                view.frame(frame).filter(|&state| view.duration_slot(frame, state).is_some());
            let durations =
                evaluated.filter_map(|state| Some((state.index(), view.duration(frame, state)?)));
            let exiting =
                model.state_ids().take_while(|_| view.status().has(Status::PENDING_EXITS));
            let exiting = exiting.filter(|&state| view.is_exit_pending(frame, state));
            Frame {
                exiting: exiting.map(StateId::index).collect(),
                states: states.collect(),
                value: Some(store.value(frame)),
                durations: durations.collect(),
            }
        });
        let parameters =
            model.parameters.iter().map(|each| each.value_type.decode(store.read(each.slot)));
        let memories = model.layout.memories.iter().enumerate().filter_map(|(index, memory)| {
            let (bits, owner) = (store.read(memory.slot), model.rules[memory.rule].owner);
            let value = MemoryValue {
                memory: index,
                bits,
                excess: memory.excess.map_or(0, |slot| store.read(slot)),
                max_length: (bits != 0).then(|| get_max_length(view, memory)).flatten(),
            };
            (!value.is_empty() && (memory.lifetime == Lifetime::Run || view.is_active(owner)))
                .then_some(value)
        });
        let excesses = model.parameters.iter().enumerate().filter_map(|(index, parameter)| {
            Some((index, store.read(parameter.excess?))).filter(|&(_, excess)| excess != 0)
        });
        let seed = view.seed().or(store.get_unused_seed().map(|seed| (seed, true)));
        let parents = model.state_ids().take_while(|_| model.uses.history);
        let history = parents.filter_map(|id| Some((id.index(), view.last_child(id)?.index())));
        let waiting = model.layout.buffers.iter().filter(|it| store.read(it.trigger) == WAITING);
        // A parameter's cell is its index.
        let buffers = waiting.map(|it| (it.trigger.cell as usize, store.read(it.left)));
        let deferred = view.deferred().enumerate().map(|(place, index)| {
            SavedMessage::of(model, index, view.deferred_fields(place, index))
        });
        Self {
            variant: view.variant(),
            buffers: buffers.collect(),
            deferred: deferred.collect(),
            excesses: excesses.collect(),
            generator: seed.map(|(state, seeded_by_game)| SavedGenerator { state, seeded_by_game }),
            started: !view.status().has(Status::UNSTARTED),
            resuming: view.status().has(Status::OWES_RESUME),
            parameters: parameters.collect(),
            timers: memories.collect(),
            history: history.collect(),
            frames: frames.collect(),
        }
    }

    /// Replaces all that `agent` holds but its name.
    pub(super) fn write(
        &self,
        mut agent: Edit<'_, impl Store<Value = T> + ?Sized, impl Catalog + ?Sized>,
    ) where
        T: Clone + Default,
    {
        let model = agent.model();
        agent.forget_run();
        agent.set_variant(self.variant);
        agent.flag(Status::UNSTARTED, !self.started);
        agent.flag(Status::OWES_RESUME, self.resuming);
        for (index, frame) in self.frames.iter().enumerate() {
            let value = frame.value.cloned().unwrap_or_default();
            if index == 0 {
                *agent.store.value_mut(0) = value;
            } else {
                agent.push_frame(value);
            }
            for &(state, seconds) in &frame.durations {
                agent.set_duration(index, state_id(state), Some(seconds));
            }
            for active in &frame.states {
                agent.activate(state_id(active.state), active.nanoseconds);
                agent.set_was_done(state_id(active.state), active.was_done);
                if !active.entered {
                    agent.set_owed(state_id(active.state), true);
                    agent.flag(Status::OWES_ENTER, true);
                }
            }
        }
        for (index, frame) in self.frames.iter().enumerate() {
            frame.exiting.iter().for_each(|&state| agent.add_pending_exit(index, state_id(state)));
        }
        for (parameter, value) in model.parameters.iter().zip(&self.parameters) {
            agent.store.write(parameter.slot, value.bits());
        }
        for &(timer, excess) in &self.excesses {
            if let Some(slot) = model.parameters[timer].excess {
                agent.store.write(slot, excess);
            }
        }
        let is_triggered = model.layout.triggers.iter().any(|&slot| agent.store.read(slot) != 0);
        agent.flag(Status::TRIGGERED, is_triggered);
        // An edit or a panic may have freed a deferred message.
        agent.flag(Status::PENDING_MESSAGES, !self.deferred.is_empty());
        for &(trigger, left) in &self.buffers {
            if let Some(buffer) =
                model.layout.buffers.iter().find(|it| it.trigger.cell as usize == trigger)
            {
                agent.store.write(buffer.trigger, WAITING);
                agent.store.write(buffer.left, left.min(buffer.length));
            }
        }
        for (message, values) in self.deferred.iter().filter_map(|saved| saved.find(model)) {
            agent.defer(message, &|field| values[field].bits());
        }
        for value in &self.timers {
            let memory = &model.layout.memories[value.memory];
            let limit = get_shortened_length(agent.view(), memory, value);
            agent.store.write(memory.slot, value.bits.min(limit.unwrap_or(u64::MAX)));
            if let Some(slot) = memory.excess {
                agent.store.write(slot, value.excess);
            }
        }
        for &(state, child) in &self.history {
            if let Some(record) = model.states[state].record {
                agent.store.write(record, child as u64);
            }
        }
        if let Some(SavedGenerator { state, seeded_by_game }) = self.generator {
            agent.set_seed(state, seeded_by_game);
        }
        if self.started {
            agent.ensure_seed();
            agent.evaluate_missing_durations();
        }
    }
}
