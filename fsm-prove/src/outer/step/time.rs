//! Clocks and timers, which have bounds within one step.

use fsm_model::{Duration, Expression, Input, Slot, StateId, Type, Value, Wait, wait_end};

use super::Step;
use crate::interval::Interval;

const ANY_TIME: (u64, u64) = (0, u64::MAX);

/// How long an update is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pace {
    Any,
    /// No time at all.
    Still,
    /// As long as one can be, which ends every wait that has an end.
    Longest,
}

impl Pace {
    pub(super) fn nanoseconds(self) -> (u64, u64) {
        match self {
            Self::Any => ANY_TIME,
            Self::Still => (0, 0),
            Self::Longest => (u64::MAX, u64::MAX),
        }
    }
}

impl Step<'_> {
    pub(super) fn clock(&self, state: StateId) -> Slot {
        let model = self.program.model;
        model.layout.clocks.at(model.state(state).clock.into())
    }

    pub(super) fn time(&self, slot: Slot) -> (u64, u64) {
        self.times.iter().find(|(cell, _)| *cell == slot.cell).map_or(ANY_TIME, |&(_, time)| time)
    }

    pub(super) fn set_time(&mut self, slot: Slot, time: (u64, u64)) {
        self.times.retain(|(cell, _)| *cell != slot.cell);
        self.times.push((slot.cell, time));
    }

    pub(super) fn pass_time(&mut self) {
        let (program, layout) = (self.program, &self.program.model.layout);
        if self.pace != Pace::Still {
            self.times.clear();
            self.knowledge = super::Knowledge::default();
            for (value, parameter) in
                self.situation.values.iter_mut().zip(program.model.parameters.iter())
            {
                if parameter.value_type == Type::Timer {
                    let most = if self.pace == Pace::Longest { 0.0 } else { value.high };
                    (value.low, value.high) = (0.0, most);
                }
            }
        }
        if self.pace != Pace::Longest {
            return;
        }
        layout.clocks.each().for_each(|clock| self.set_time(clock, self.pace.nanoseconds()));
        layout.countdowns.iter().for_each(|timer| self.set_time(timer.left, (0, 0)));
        for id in
            self.owners().into_iter().flat_map(|owner| program.model.state(owner).owned().indices())
        {
            let rule = &program.model.rules[id];
            // The options of a transition share its timer.
            let is_first = rule.chance.is_none_or(|chance| chance.options.indices().start == id);
            if let Some((timer, _)) = rule.held().filter(|_| is_first) {
                let runs = self.decide(&program.conditions[id][0]);
                self.set_time(timer, if runs { self.pace.nanoseconds() } else { (0, 0) });
            }
        }
    }

    /// Decides whether a slot has reached an end between these two. `None` is one that never comes.
    pub(super) fn has_reached(
        &mut self,
        slot: Slot,
        (soonest, latest): (Option<u64>, Option<u64>),
    ) -> bool {
        let (low, high) = self.time(slot);
        let Some(soonest) = soonest.filter(|&soonest| high >= soonest) else { return false };
        let is_over = latest.is_some_and(|latest| low >= latest) || self.oracle.flip();
        let time = match latest {
            _ if is_over => (low.max(soonest), high),
            Some(latest) => (low, high.min(latest - 1)),
            None => (low, high),
        };
        self.set_time(slot, time);
        is_over
    }

    pub(super) fn is_over(&mut self, slot: Slot, wait: Wait) -> bool {
        let ends = if let Wait::Fixed(end) = wait {
            (Some(end), Some(end))
        } else {
            ends(self.seconds(wait))
        };
        self.has_reached(slot, ends)
    }

    pub(super) fn start_countdown(&mut self, timer: Slot, length: Wait) {
        let time = match length {
            Wait::Fixed(length) => (length, length),
            _ => self.seconds(length).as_nanoseconds(),
        };
        self.set_time(timer, subtract_any_excess(time));
    }

    fn seconds(&self, wait: Wait) -> Interval {
        match wait {
            Wait::Fixed(length) => Interval::of(Value::Timer(length)),
            Wait::Parameter(index) => self.value(&Expression::Read(Input::Parameter(index))),
            Wait::Computed(id) => self.value(self.program.model.expression(id)),
        }
    }

    /// Decides whether an active state is done.
    pub(super) fn is_done(&mut self, id: StateId) -> bool {
        let (model, state) = (self.program.model, self.program.model.state(id));
        let seconds = match state.duration {
            Some(Duration::Fixed(seconds)) => Interval::floats(seconds, seconds),
            Some(Duration::Evaluated(..)) => self.situation.values[self.program.durations[&id]],
            None if state.is_leaf() => return state.is_final,
            None if state.parallel => return model.children(id).all(|region| self.is_done(region)),
            None => {
                let child = self.active_child(id);
                return model.state(child).is_final && self.is_done(child);
            }
        };
        self.has_reached(self.clock(id), ends(seconds))
    }
}

/// The bounds on a restarted countdown. Its excess is not tracked, but never takes it to zero.
pub(super) fn subtract_any_excess((shortest, longest): (u64, u64)) -> (u64, u64) {
    (shortest.min(1), longest)
}

/// The soonest and the latest end of a wait of so many seconds.
fn ends(seconds: Interval) -> (Option<u64>, Option<u64>) {
    let Interval { low, high, may_be_nan, .. } = seconds;
    (wait_end(if may_be_nan { f32::NAN } else { low as f32 }), wait_end(high as f32))
}
