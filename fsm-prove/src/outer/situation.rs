//! Many agents at once, between two calls.

use std::collections::BTreeSet;

use fsm_core::__private::{Parts, Read, view};
use fsm_core::LoadedMachine;
use fsm_model::{Slot, StateId, Value};

use crate::interval::Interval;
use crate::program::{Program, Variable};

/// The states of one frame of the stack, in file order.
pub(super) type Frame = Vec<StateId>;

/// What is known exactly.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Control {
    pub(super) variant: usize,
    /// Empty before the start.
    pub(super) active: Frame,
    /// The frames just below, from the bottom up.
    pub(super) paused: Vec<Frame>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    pub(crate) control: Control,
    /// By variable.
    pub(crate) values: Vec<Interval>,
    /// What each frame below `paused` may be.
    pub(super) buried: BTreeSet<Frame>,
    /// The cells of the clocks and timers that are known to be zero. Nothing else is kept of time.
    pub(super) zeroes: Vec<u32>,
}

impl Control {
    /// The clocks of the active states, and the timers of rules.
    pub(super) fn times(&self, program: &Program<'_>) -> impl Iterator<Item = Slot> {
        let (model, layout) = (program.model, &program.model.layout);
        let clocks = self.active.iter().map(|&it| layout.clocks.at(model.state(it).clock.into()));
        let memories = layout.memories.iter().map(|memory| memory.slot);
        clocks.chain(memories.filter(|slot| !program.cells.contains_key(&slot.cell)))
    }
}

/// How much a search tells apart. More decides more promises, and takes longer.
#[derive(Clone, Copy)]
pub(crate) struct Precision {
    /// Whether each way for a condition to fail is followed by itself.
    pub(super) splits_conditions: bool,
    /// The most frames in [`Control::paused`].
    pub(super) paused: usize,
    /// Whether the values of bools, enums and history are kept apart.
    labels: bool,
    /// Whole numbers below this are.
    counts: f64,
    /// Floats that are known exactly are.
    floats: bool,
}

impl Precision {
    const ROUGH: Self =
        Self { splits_conditions: false, paused: 0, labels: false, counts: 0.0, floats: false };
    pub(crate) const FINE: Self =
        Self { splits_conditions: true, paused: 3, labels: true, counts: 32.0, floats: false };
    pub(crate) const ALL: [Self; 4] = [
        Self::ROUGH,
        Self { paused: 1, counts: 0.0, ..Self::FINE },
        Self::FINE,
        Self { paused: usize::MAX, counts: 1024.0, floats: true, ..Self::FINE },
    ];

    pub(super) fn keeps_apart(self, variable: &Variable, value: Interval) -> bool {
        variable.input.is_none()
            && value.is_single()
            && match (variable.is_label, value.is_float) {
                (true, _) => self.labels,
                (_, true) => self.floats,
                _ => value.low.abs() < self.counts,
            }
    }
}

impl Situation {
    /// A real agent, whatever the game sets next.
    pub(crate) fn of(program: &Program<'_>, machine: &LoadedMachine) -> Self {
        Self::with_present_inputs(program, machine).handed_to_game(program)
    }

    pub(super) fn with_present_inputs(program: &Program<'_>, machine: &LoadedMachine) -> Self {
        let (agent, model, store) = (view(machine), program.model, machine.parts().0);
        let mut paused: Vec<Frame> =
            (0..=agent.top()).map(|it| agent.frame(it).collect()).collect();
        let mut values = vec![Interval::ZERO; program.variables.len()];
        for (&cell, &variable) in &program.cells {
            let bits = store.read(model.layout.slots[cell as usize]);
            let count =
                Interval::count(bits as usize).low.min(program.variables[variable].all.high);
            let parameter = model.parameters.get(variable).map(|it| it.value_type.decode(bits));
            values[variable] = parameter.map_or(Interval::whole(count, count), Interval::of);
        }
        for (&state, &variable) in &program.durations {
            let holders = (0..paused.len()).filter(|&frame| paused[frame].contains(&state));
            let durations = holders.filter_map(|frame| agent.duration(frame, state));
            let durations = durations.map(|seconds| Interval::of(Value::Float(seconds)));
            values[variable] =
                durations.reduce(Interval::joined).unwrap_or(Interval::ZERO.as_float());
        }
        for &(message, variable) in &program.deferred {
            values[variable] =
                Interval::count(agent.deferred().filter(|&it| it == usize::from(message)).count());
        }
        let control =
            Control { variant: agent.variant(), active: paused.pop().unwrap_or_default(), paused };
        let zeroes = control.times(program).filter(|&slot| store.read(slot) == 0);
        let zeroes = zeroes.map(|slot| slot.cell).collect();
        Self { control, values, buried: BTreeSet::new(), zeroes }
    }

    /// Adds all that the game may set before its next call.
    pub(super) fn handed_to_game(mut self, program: &Program<'_>) -> Self {
        for (value, variable) in self.values.iter_mut().zip(&program.variables) {
            let kept = if variable.matters { *value } else { variable.all };
            *value = variable.input.map_or(kept, |input| kept.joined(input));
        }
        self
    }

    /// Forgets the order of all paused frames but the last `kept`.
    pub(super) fn bury(&mut self, program: &Program<'_>, kept: usize) {
        let deep = self.control.paused.len().saturating_sub(kept);
        self.buried.extend(self.control.paused.drain(..deep));
        let (count, added) = (&mut self.values[program.buried], Interval::count(deep).low);
        let most = program.variables[program.buried].all.high;
        *count = Interval::whole((count.low + added).min(most), (count.high + added).min(most));
    }

    /// Whether it stands for every agent that `other` does, which has the same control.
    pub(super) fn includes(&self, other: &Self) -> bool {
        self.values.iter().zip(&other.values).all(|(own, &other)| own.includes(other))
            && self.buried.is_superset(&other.buried)
            && self.zeroes.iter().all(|cell| other.zeroes.contains(cell))
    }
}
