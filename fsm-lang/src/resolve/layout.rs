//! Decides where an agent keeps each thing. What every update reads comes first.

use fsm_model::{
    Buffer, Duration, Effect, Expression, Generator, Kind, Layout, Parameter, Rule, Run, Slots,
    State, StateId, Table, Type, nanoseconds,
};

use super::Resolver;
use crate::{document, limits};

const DEFAULT_STACK_DEPTH: usize = 16;
const DEFAULT_DEFER_CAPACITY: usize = 32;
/// Bounds the product of states and frames, which would otherwise reach megabytes for each agent.
const MAX_PENDING_EXIT_BITS: usize = 8192;

impl Resolver<'_> {
    /// Lays out all that does not depend on the resolved rules.
    pub(super) fn begin_layout(&mut self, parameters: &mut [Parameter]) -> Option<Layout> {
        let (lanes, width) = (self.assign_lanes(), self.assign_clocks()?);
        let state_kind = if self.tree.len() <= 256 { Kind::Byte } else { Kind::Half };
        // In file order, so that a loaded machine's handle can be its own cell.
        for parameter in &mut *parameters {
            parameter.slot = self.slots.one(parameter.value_type.kind());
        }
        let status = self.slots.one(Kind::Byte);
        let variant = (!self.document.variants.is_empty()).then(|| self.slots.one(Kind::Byte));
        let (lanes, clocks) =
            (self.slots.many(state_kind, lanes), self.slots.many(Kind::Clock, width));

        self.assign_timers();
        for (index, parameter) in parameters.iter_mut().enumerate() {
            if parameter.value_type == Type::Timer {
                parameter.excess = Some(self.slots.add_countdown(parameter.slot).excess);
            }
            let has_buffer =
                parameter.value_type == Type::Trigger && !self.unbuffered.contains(&index);
            self.buffers.push(self.document.parameters[index].buffer.filter(|_| has_buffer).map(
                |seconds| Buffer {
                    trigger: parameter.slot,
                    left: self.slots.one(Kind::Wide),
                    length: nanoseconds(seconds.into()),
                },
            ));
        }

        let has_push = self
            .written
            .iter()
            .flat_map(|state| owned(state))
            .flat_map(document::Transition::ways)
            .any(|way| way.outcome.effect == Effect::Push);
        let default_depth = if has_push { DEFAULT_STACK_DEPTH } else { 1 };
        let frames = self.document.stack_depth.map_or(default_depth, |(depth, _)| depth);
        let triggers = parameters.iter().filter(|parameter| parameter.value_type == Type::Trigger);
        Some(Layout {
            status,
            lanes,
            clocks,
            frames,
            triggers: triggers.map(|trigger| trigger.slot).collect(),
            top: (frames > 1).then(|| self.slots.one(Kind::Byte)),
            paused_lanes: self.slots.many(state_kind, (frames - 1) * lanes.count as usize),
            paused_clocks: self.slots.many(Kind::Wide, (frames - 1) * width),
            owed: self.slots.many(Kind::Byte, (frames * width).div_ceil(8)),
            pending_exits: Slots::NONE,
            slots: Table::Static(&[]),
            countdowns: Table::Static(&[]),
            memories: Table::Static(&[]),
            buffers: self.buffers.iter().flatten().copied().collect(),
            durations: Slots::NONE,
            done_flags: Slots::NONE,
            deferred: Slots::NONE,
            defer_capacity: self.document.defer_capacity.unwrap_or(DEFAULT_DEFER_CAPACITY),
            generator: None,
            variant,
        })
    }

    pub(super) fn finish_layout(&mut self, begun: Layout, rules: &[Rule]) -> Option<Layout> {
        self.assign_records(rules, begun.lanes.first.kind);
        let durations = self.assign_durations(begun.frames);
        let done_flags = self.assign_done_flags(rules, begun.frames);
        let deferred = self.assign_deferred(begun.defer_capacity);
        let has_chance = rules.iter().any(|rule| rule.chance.is_some())
            || self.expressions.iter().any(Expression::draws);
        let generator = has_chance.then(|| Generator {
            state: self.slots.one(Kind::Wide),
            origin: self.slots.one(Kind::Byte),
        });
        let pending_exits = self.assign_pending_exits(begun.frames);
        self.check_agent_size(
            &[begun.paused_lanes, begun.paused_clocks, durations],
            deferred,
            rules,
        )?;
        let slots = std::mem::take(&mut self.slots);
        Some(Layout {
            slots: slots.slots.into(),
            countdowns: slots.countdowns.into(),
            memories: slots.memories.into(),
            durations,
            done_flags,
            pending_exits,
            deferred,
            generator,
            ..begun
        })
    }

    fn assign_lanes(&mut self) -> usize {
        let sizes: Vec<_> = self.tree.iter().map(|state| usize::from(state.is_leaf())).collect();
        let shares = share_out(&self.tree, &sizes);
        for (index, &(own, end)) in shares.iter().enumerate() {
            let parent = &self.tree[self.tree[index].parent.index()];
            let above = if parent.lanes.0 == own.0 { &parent.path[..] } else { &[] };
            let path =
                above.iter().copied().chain((index > 0).then_some(StateId(index as u16))).collect();
            (self.tree[index].lanes, self.tree[index].path) = (Run(own.0, end as u32), path);
        }
        shares[0].1
    }

    fn assign_clocks(&mut self) -> Option<usize> {
        let sizes: Vec<_> = (0..self.tree.len()).map(|index| usize::from(index > 0)).collect();
        let shares = share_out(&self.tree, &sizes);
        for (state, (own, _)) in self.tree.iter_mut().zip(&shares) {
            state.clock = own.0 as u8;
        }
        let overflow = shares.iter().rposition(|&(_, end)| end > limits::ACTIVE.most);
        let span = self.written[overflow.unwrap_or(1)].name.span();
        self.sink.within(limits::ACTIVE, shares[0].1, span).then_some(shares[0].1)
    }

    fn assign_timers(&mut self) {
        let holds = |state| owned(state).filter(|rule| rule.held_for.is_some()).count();
        let sizes: Vec<_> = self.written.iter().copied().map(holds).collect();
        let shares = share_out(&self.tree, &sizes);
        let timers = self.slots.many(Kind::Wide, shares[0].1);
        for (state, (own, _)) in self.tree.iter_mut().zip(shares) {
            if !own.is_empty() {
                state.timers = Slots { first: timers.at(own.0 as usize), count: own.1 - own.0 };
            }
        }
    }

    fn assign_durations(&mut self, frames: usize) -> Slots {
        let is_evaluated = |state: &State| matches!(state.duration, Some(Duration::Evaluated(..)));
        let sizes: Vec<_> = self.tree.iter().map(|state| is_evaluated(state).into()).collect();
        let shares = share_out(&self.tree, &sizes);
        for (state, (own, _)) in self.tree.iter_mut().zip(&shares) {
            if let Some(Duration::Evaluated(_, offset)) = &mut state.duration {
                *offset = own.0;
            }
        }
        self.slots.many(Kind::Wide, frames * shares[0].1)
    }

    fn assign_done_flags(&mut self, rules: &[Rule], frames: usize) -> Slots {
        let mut sizes = vec![0; self.tree.len()];
        for rule in rules.iter().filter(|rule| rule.waits_until_done()) {
            sizes[rule.owner.index()] = 1;
        }
        let shares = share_out(&self.tree, &sizes);
        let flags = self.slots.allocate_exempt(Kind::Byte, frames * shares[0].1);
        for (state, (own, _)) in self.tree.iter_mut().zip(shares) {
            state.done_flags = (!own.is_empty()).then(|| flags.at(own.0 as usize));
        }
        flags
    }

    fn assign_pending_exits(&mut self, frames: usize) -> Slots {
        let state_count = self.tree.len() - 1;
        let bits = state_count * frames.min(MAX_PENDING_EXIT_BITS / state_count).max(1);
        let kind = match bits {
            ..=8 => Kind::Byte,
            9..=16 => Kind::Half,
            _ => Kind::Wide,
        };
        self.slots.allocate_exempt(kind, bits.div_ceil(8 * kind.bytes()))
    }

    fn assign_deferred(&mut self, capacity: usize) -> Slots {
        let deferred = self.tree.iter().flat_map(|state| state.defer.iter());
        let sizes =
            deferred.map(|&index| 1 + self.document.messages[usize::from(index)].fields.len());
        let count = capacity * sizes.max().unwrap_or(0);
        match self.document.defer_capacity {
            Some(_) => self.slots.many(Kind::Wide, count),
            None => self.slots.allocate_exempt(Kind::Wide, count),
        }
    }

    /// Only states at or below the target of some `history` remember their last child.
    fn assign_records(&mut self, rules: &[Rule], kind: Kind) {
        let mut is_recalled = vec![false; self.tree.len()];
        for rule in rules.iter().filter(|rule| rule.history.is_some()) {
            is_recalled[rule.target.index()] = true;
        }
        for (index, state) in self.tree.iter_mut().enumerate().skip(1) {
            is_recalled[index] |= is_recalled[state.parent.index()];
            if is_recalled[index] && state.initial != StateId::NONE {
                state.record = Some(self.slots.one(kind));
            }
        }
    }
}

fn owned(state: &document::State) -> impl Iterator<Item = &document::Transition> {
    state.any_state.iter().chain(&state.transitions)
}

/// Gives each state `sizes[state]` consecutive places, shared only by states that are never active
/// together. Returns, for each, its own places and where those of its descendants end.
fn share_out(states: &[State], sizes: &[usize]) -> Vec<(Run, usize)> {
    let mut ends = vec![0; states.len()];
    let mut starts = vec![0; states.len()];
    // Ancestors of the state being placed, whose ends are still growing.
    let mut open: Vec<usize> = Vec::new();
    for index in 0..=states.len() {
        let parent = states.get(index).map(|state| state.parent.index());
        while let Some(done) = open.pop_if(|&mut last| Some(last) != parent) {
            let above = states[done].parent.index();
            ends[above] = ends[above].max(ends[done]);
        }
        let Some(parent) = parent else { break };
        if index > 0 {
            starts[index] =
                if states[parent].parallel { ends[parent] } else { starts[parent] + sizes[parent] };
        }
        ends[index] = starts[index] + sizes[index];
        open.push(index);
    }
    (0..states.len()).map(|i| (Run::from(starts[i]..starts[i] + sizes[i]), ends[i])).collect()
}
