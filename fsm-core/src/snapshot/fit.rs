//! Takes one agent from old indices to a new model's. It always gives a legal agent, and notes
//! what that cost.

use std::string::ToString;
use std::vec;
use std::vec::Vec;

use fsm_model::{Lifetime, StateId};

use super::agent::{Active, Agent, Frame, MemoryValue};
use super::frames::Fitter;
use super::mapping::Mapping;
use super::report::Notes;
use super::{Adjustment, RestoreError};
use crate::agent::count_exit_frames;

impl Mapping<'_> {
    pub(super) fn fit<'a, T>(&self, saved: &Agent<'a, T>, notes: &mut Notes) -> Agent<'a, T> {
        let (frames, is_uncovered) = if saved.started {
            self.fit_stack(&saved.frames, notes)
        } else {
            (
                vec![Frame {
                    states: Vec::new(),
                    value: saved.frames[0].value,
                    durations: Vec::new(),
                    exiting: Vec::new(),
                }],
                false,
            )
        };
        // Resuming restarts a state's timers.
        let running = if is_uncovered { &[] } else { &frames[frames.len() - 1].states[..] };
        let map_parameter = |&(old, nanoseconds): &(usize, u64)| {
            Some((self.sources.iter().position(|&source| source == Some(old))?, nanoseconds))
        };
        let variant = self.fit_variant(saved.variant, notes);
        Agent {
            variant,
            started: saved.started,
            resuming: saved.resuming || is_uncovered,
            timers: self.fit_timers(&saved.timers, running, notes),
            parameters: self.fit_values(&saved.parameters, variant, notes),
            history: self.fit_history(&saved.history, notes),
            buffers: saved.buffers.iter().filter_map(map_parameter).collect(),
            excesses: saved.excesses.iter().filter_map(map_parameter).collect(),
            deferred: self.fit_deferred(&saved.deferred, notes),
            generator: saved.generator,
            frames,
        }
    }

    fn fit_variant(&self, saved: usize, notes: &mut Notes) -> usize {
        let Some(name) = saved.checked_sub(1).map(|place| self.old.variants[place]) else {
            return 0;
        };
        let place = self.new.variants.iter().position(|variant| *variant.name == *name);
        if place.is_none() {
            notes.add(Adjustment::VariantGone(name.into()));
            notes.refuse(|| RestoreError::VariantGone(name.into()));
        }
        place.map_or(0, |place| place + 1)
    }

    /// The frames that are kept, of which the bottom is always one, and whether the top has gone.
    fn fit_stack<'a, T>(
        &self,
        saved: &[Frame<'a, T>],
        notes: &mut Notes,
    ) -> (Vec<Frame<'a, T>>, bool) {
        let stack_depth = self.new.layout.frames;
        if saved.len() > stack_depth {
            notes.refuse(|| RestoreError::TooDeep { frames: saved.len(), stack_depth });
        }
        let mut frames = Vec::<Frame<'a, T>>::with_capacity(saved.len());
        let mut is_dropped = false;
        for frame in saved {
            let has_room = frames.len() < stack_depth;
            let fitted =
                if has_room { self.fit_frame(frame, frames.is_empty(), notes) } else { None };
            is_dropped = fitted.is_none();
            if is_dropped && let Some(top_level) = frame.states.first() {
                notes.add(Adjustment::FrameDropped(self.old.states[top_level.state].name.into()));
            }
            if is_dropped && let Some(below) = frames.last_mut() {
                below.exiting.extend(self.list_exits(frame, &[]));
            }
            frames.extend(fitted);
        }
        self.report_skipped_exits(&frames, notes);
        (frames, is_dropped)
    }

    /// An agent has one bit for each state in each frame, to hold a pending exit.
    fn report_skipped_exits<T>(&self, frames: &[Frame<'_, T>], notes: &mut Notes) {
        let capacity = frames.len().min(count_exit_frames(self.new));
        let mut exits: Vec<_> = frames.iter().flat_map(|frame| &frame.exiting).collect();
        exits.sort_unstable();
        for repeated in exits.chunk_by(PartialEq::eq).filter(|it| it.len() > capacity) {
            notes.add(Adjustment::ExitSkipped(self.new.states[*repeated[0]].name.to_string()));
        }
    }

    fn fit_frame<'a, T>(
        &self,
        saved: &Frame<'a, T>,
        is_bottom: bool,
        notes: &mut Notes,
    ) -> Option<Frame<'a, T>> {
        let fitter = Fitter::new(self, &saved.states, notes);
        let states = (is_bottom || fitter.survives()).then(|| fitter.place());
        fitter.compare(states.as_deref().unwrap_or_default(), notes);
        // A frame that fell back to the initial state has lost the task that its value was for.
        let (states, value) = (states?, saved.value.filter(|_| fitter.survives()));
        let durations = saved.durations.iter().filter_map(|&(old, seconds)| {
            let state = self.states[old]?.index();
            states.iter().any(|it| it.state == state && it.entered).then_some((state, seconds))
        });
        let exiting = self.list_exits(saved, &states);
        Some(Frame { durations: durations.collect(), states, value, exiting })
    }

    /// The states of a frame that still exist, have had their `enter`, and are not among those `kept`.
    fn list_exits<T>(&self, saved: &Frame<'_, T>, kept: &[Active]) -> Vec<usize> {
        let map_state = |old: usize| self.states[old].map(StateId::index);
        let entered =
            saved.states.iter().filter(|it| it.entered).filter_map(|it| map_state(it.state));
        let left = entered.filter(|&state| kept.iter().all(|it| it.state != state));
        saved.exiting.iter().copied().filter_map(map_state).chain(left).collect()
    }

    fn fit_timers(
        &self,
        saved: &[MemoryValue],
        running: &[Active],
        notes: &mut Notes,
    ) -> Vec<MemoryValue> {
        let runs = |owner: StateId| {
            owner == StateId::MACHINE
                || running.iter().any(|active| active.entered && active.state == owner.index())
        };
        let mut timers = Vec::<MemoryValue>::new();
        for &value in saved.iter().filter(|value| !value.is_empty()) {
            let found = self.timers[value.memory].filter(|&id| {
                let memory = &self.new.layout.memories[id];
                (memory.lifetime == Lifetime::Run || runs(self.new.rules[memory.rule].owner))
                    && timers.iter().all(|set| set.memory != id)
            });
            if let Some(memory) = found {
                timers.push(MemoryValue { memory, ..value });
            } else if value.bits != 0 {
                let key = &self.old.timers[value.memory];
                let owner = key.owner.as_deref().unwrap_or(self.new.name()).into();
                notes.add(if key.is_hold() {
                    Adjustment::TimerRestarted(owner)
                } else {
                    Adjustment::CooldownCleared(owner)
                });
            }
        }
        timers
    }

    fn fit_history(&self, saved: &[(usize, usize)], notes: &mut Notes) -> Vec<(usize, usize)> {
        let model = self.new;
        let (mut history, mut wrapped) = (Vec::new(), Vec::new());
        let mut remember = |state: StateId, inside: StateId| {
            let is_free = model.state(state).record.is_some()
                && history.iter().all(|&(set, _)| set != state.index());
            if is_free {
                history.push((state.index(), model.child_towards(state, inside).index()));
            }
            is_free
        };
        for &(old, old_child) in saved {
            match self.states[old].zip(self.states[old_child]) {
                Some((state, child)) if model.is_below(child, state) && remember(state, child) => {
                    let between = model.lineage(child).skip(1).take_while(|&id| id != state);
                    wrapped.extend(between.map(|id| (id, child)));
                }
                _ => {
                    let [state, child] = [old, old_child].map(|index| self.old.states[index].name);
                    notes.add(Adjustment::HistoryDropped(state.into()));
                    // With no `history` left that reads the record, it decided nothing anyway.
                    let heir = self.states[old]
                        .or(self.states[old_child].map(|id| model.state(id).parent));
                    if heir.is_some_and(|id| model.state(id).record.is_some()) {
                        notes.refuse(|| RestoreError::HistoryLost {
                            state: state.into(),
                            child: child.into(),
                        });
                    }
                }
            }
        }
        // States that now lie between a state and its last child lead on to it, unless they have
        // a history of their own.
        for (state, child) in wrapped {
            remember(state, child);
        }
        history
    }
}
