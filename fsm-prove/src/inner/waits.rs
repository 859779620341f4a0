//! What an agent is waiting for, and so how long an update is worth being.

use fsm_core::__private::{Parts, Read, view};
use fsm_model::{Gate, StateId, Type, nanoseconds, seconds, wait_end};

use super::Agent;
use crate::interval::Interval;
use crate::program::Program;

/// An update that is just one more tick.
pub(super) const TICK: f32 = 0.1;

impl Agent {
    /// The nanoseconds that are left of each wait, in an order that only the active states decide.
    pub(super) fn waits(&self, program: &Program<'_>) -> Vec<u64> {
        let (model, agent, store) = (program.model, view(&self.machine), self.machine.parts().0);
        let mut left: Vec<_> =
            model.layout.countdowns.iter().map(|timer| store.read(timer.left)).collect();
        for (parameter, variable) in model.parameters.iter().zip(&program.variables) {
            let marks = variable.marks.iter().filter(|_| parameter.value_type == Type::Timer);
            left.extend(
                marks.map(|&mark| store.read(parameter.slot).saturating_sub(nanoseconds(mark))),
            );
        }
        for owner in [StateId::MACHINE].into_iter().chain(agent.frame(agent.top())) {
            for gate in model.rules[model.state(owner).owned().indices()]
                .iter()
                .flat_map(|it| it.gates.iter())
            {
                if let Gate::Held(slot, wait) | Gate::InState(slot, wait) = *gate {
                    left.extend(
                        agent
                            .wait_end(wait, &|_| 0)
                            .map(|end| end.saturating_sub(store.read(slot))),
                    );
                }
            }
            let Some(time) = agent.time(agent.top(), owner).filter(|_| owner != StateId::MACHINE)
            else {
                continue;
            };
            let marks = program.time_marks.iter().flat_map(|&mark| {
                [0, 1_000_000].map(|past| nanoseconds(mark).saturating_add(past))
            });
            let ends = marks.chain(agent.duration(agent.top(), owner).and_then(wait_end));
            left.extend(ends.map(|end| end.saturating_sub(time)));
        }
        left
    }

    /// A tick, no time, time enough for every wait, and just enough for each.
    pub(super) fn time_steps(&self, program: &Program<'_>) -> Vec<f32> {
        let mut waits = self.waits(program);
        waits.retain(|&left| left > 0);
        waits.sort_unstable();
        let just_over = |left: u64, slack: f32| {
            let least = seconds(left).next_up();
            Interval::floats(least, least * slack).nearest(0.0) as f32
        };
        let mut steps = vec![TICK, 0.0];
        for step in waits
            .last()
            .map(|&all| just_over(all, 4.0))
            .into_iter()
            .chain(waits.iter().map(|&it| just_over(it, 1.02)))
        {
            if !steps.contains(&step) {
                steps.push(step);
            }
        }
        steps
    }
}
