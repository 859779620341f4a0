//! `slow`: a machine that is past the plan's budget.

use fsm_model::plan::Plan;

use super::Analysis;
use crate::Code;

impl Analysis<'_> {
    pub(super) fn report_missing_plan(&mut self) {
        let machine = &self.places.states[0];
        if !Plan::is_affordable(self.model) && !machine.allows(Code::Slow) {
            let message = "too many leaves share too many of their parents' transitions, so every update searches for them";
            let help = "move shared transitions to the machine's `anyState`, or split the machine";
            self.sink.error(Code::Slow, self.places.states[1].span, message, help);
        }
    }
}
