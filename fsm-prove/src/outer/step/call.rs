//! The order of an update and of a message: triggers, reactions, requests and deferred messages.

use fsm_core::__private::MOST_REQUESTS;
use fsm_model::{Assignment, Input, StateId, Step as Deed, Type};

use super::time::subtract_any_excess;
use super::{Act, Pace, Place, Step};
use crate::interval::Interval;

impl Step<'_> {
    pub(crate) fn perform(&mut self, act: Act) {
        if self.situation.control.active.is_empty() {
            self.start();
        }
        match act {
            Act::Start => {}
            Act::Update(pace) => {
                self.pace = pace;
                self.pass_time();
                self.react(None);
                self.renewed.clear();
                self.rounds();
                self.run_requests();
                self.reset_triggers();
            }
            Act::Send(message) => {
                if self.fields.is_empty() {
                    self.fields = self.any_fields(message);
                }
                self.deliver(message);
                self.run_requests();
            }
        }
    }

    /// False if sending it now would change nothing.
    pub(super) fn hears(&self, message: u16) -> bool {
        let model = self.program.model;
        self.situation.control.active.is_empty()
            || self.owners().into_iter().map(|owner| model.state(owner)).any(|state| {
                let mut rules = state.owned().indices().chain(state.reactions.indices());
                state.defer.contains(&message)
                    || rules.any(|id| model.rules[id].on.contains(&message))
            })
    }

    /// The machine, and then its active states.
    pub(super) fn owners(&self) -> Vec<StateId> {
        [&[StateId::MACHINE], &self.situation.control.active[..]].concat()
    }

    fn react(&mut self, message: Option<u16>) {
        let model = self.program.model;
        for id in self.owners().into_iter().flat_map(|owner| model.state(owner).reactions.indices())
        {
            let rule = &model.rules[id];
            if rule.answers(message.map(usize::from)) && self.passes(id, &rule.gates) {
                self.run(&rule.before);
                self.run(&rule.between);
            }
        }
    }

    pub(super) fn run(&mut self, deeds: &[Deed]) {
        let cells = &self.program.cells;
        for deed in deeds {
            match *deed {
                Deed::Write(slot, bits) => match cells.get(&slot.cell) {
                    Some(&variable) => self.write(variable, Interval::count(bits as usize)),
                    None => self.set_time(slot, (bits, bits)),
                },
                Deed::Count(slot) => self.count(cells[&slot.cell], 1.0),
                Deed::Start(timer, length) => self.start_countdown(timer.left, length),
                Deed::Assign(ref assignments) => self.assign(assignments),
                Deed::Send(message) => {
                    self.asked += 1;
                    self.requests.extend((self.asked <= MOST_REQUESTS).then_some(message));
                }
                Deed::Report(_) => {}
            }
        }
    }

    pub(super) fn assign(&mut self, assignments: &[Assignment]) {
        let (program, mut values) = (self.program, Vec::new());
        for assignment in assignments {
            let (variable, tree) =
                (usize::from(assignment.parameter), program.model.expression(assignment.value));
            let value = match program.model.parameters[variable].value_type {
                _ if !program.variables[variable].matters => continue,
                Type::Bool | Type::Trigger => Interval::count(self.decide(tree).into()),
                Type::Timer if assignment.subtracts_excess => {
                    Interval::of_nanoseconds(subtract_any_excess(self.value(tree).as_nanoseconds()))
                }
                value_type => self.value(tree).stored_as(value_type),
            };
            values.push((variable, value));
        }
        for (variable, value) in values {
            self.write(variable, value);
        }
    }

    /// One with a buffer may have time left.
    fn reset_triggers(&mut self) {
        let layout = &self.program.model.layout;
        for &trigger in layout.triggers.iter() {
            let variable = self.program.cells[&trigger.cell];
            let may_wait =
                self.pace != Pace::Longest && layout.buffers.iter().any(|it| it.trigger == trigger);
            if !self.renewed.contains(&variable) {
                let value = self.situation.values[variable];
                self.write(
                    variable,
                    if may_wait { value.joined(Interval::ZERO) } else { Interval::ZERO },
                );
            }
        }
    }

    fn deliver(&mut self, message: u16) {
        let (program, control) = (self.program, &self.situation.control);
        if !control.active.iter().any(|&state| program.model.state(state).defer.contains(&message))
        {
            self.react(Some(message));
            return self.round(message);
        }
        let counts = program.deferred.iter().map(|&(_, variable)| self.situation.values[variable]);
        let (least, most) =
            counts.fold((0.0, 0.0), |(least, most), it| (least + it.low, most + it.high));
        let room = Interval::count(program.model.layout.defer_capacity).low;
        if most < room || (least < room && self.oracle.flip()) {
            let counters = program.deferred.iter().filter(|(deferred, _)| *deferred == message);
            counters.for_each(|&(_, variable)| self.count(variable, 1.0));
        }
    }

    fn run_requests(&mut self) {
        while let Some(message) = self.release().or_else(|| self.requests.pop_front()) {
            (0..self.fields.len()).for_each(|field| self.note_overwritten(Place::Field(field)));
            self.fields = self.any_fields(message);
            self.knowledge.forget(|input| matches!(input, Input::Field(..)));
            self.deliver(message);
        }
    }

    /// Neither the order of waiting messages nor their fields are kept, so any that is free may be next.
    fn release(&mut self) -> Option<u16> {
        let (program, mut free) = (self.program, Vec::new());
        for &(message, variable) in &program.deferred {
            let defers = |state: StateId| program.model.state(state).defer.contains(&message);
            if self.situation.values[variable].high > 0.0
                && !self.situation.control.active.iter().any(|&state| defers(state))
                && !self.is_any_paused(defers)
                && self.is_at_least(variable, 1)
            {
                free.push((message, variable));
            }
        }
        let &(message, variable) = free.get(self.oracle.choose(free.len()))?;
        self.count(variable, -1.0);
        Some(message)
    }
}
