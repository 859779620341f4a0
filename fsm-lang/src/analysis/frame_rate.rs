//! `frame-rate`: a draw or a count that happens as often as the game updates.

use fsm_model::{Assignment, Effect, Expression, Function, Gate, Input, Rule, Wait};

use super::Analysis;
use super::writes::Written;
use crate::Code;

impl Analysis<'_> {
    pub(super) fn find_frame_rates(&mut self) {
        for (id, rule) in self.model.rules.iter().enumerate() {
            let place = self.places.transitions[id];
            if !self.is_live(id) || place.allows(Code::FrameRate) || !self.is_unpaced(id) {
                continue;
            }
            let options = self.model.options(rule);
            let (message, help) = if rule.is_reaction {
                let Some(name) = self.counted(rule) else { continue };
                (
                    format!(
                        "`{name}` changes once an update, so its speed depends on the frame rate"
                    ),
                    "multiply the change by `dt()`, or give the reaction a `cooldown`",
                )
            } else if options.len() > 1 && rule.chance.is_some_and(|it| it.repeats.is_none()) {
                (
                    "after this option the draw is made again on the next update, so the odds \
                     depend on the frame rate"
                        .into(),
                    "give the transition a `cooldown`, or have the option enter its state again",
                )
            } else {
                continue;
            };
            self.sink.error(Code::FrameRate, place.span, message, help);
        }
    }

    /// Whether a rule that has fired can, for all that it has done, fire on the next update too.
    fn is_unpaced(&self, id: usize) -> bool {
        let rule = &self.model.rules[id];
        let paces = |gate: &Gate| matches!(gate, Gate::Held(_, wait) | Gate::Cooled(_, wait) if *wait != Wait::Fixed(0));
        let mut changes_its_gates = false;
        self.model.gate_inputs(rule, &mut |input| {
            // A whole step can be meant to end the condition, as when an angle wraps.
            let mut set = rule.assignments().iter().filter(|it| !self.creeps(**it));
            changes_its_gates |= set.any(|it| Input::Parameter(it.parameter) == input);
        });
        rule.effect == Effect::Stay
            && rule.on.is_empty()
            && rule.sent().is_none()
            && self.triggers[id].is_empty()
            && !rule.gates.iter().any(paces)
            && !changes_its_gates
    }

    fn counted(&self, rule: &Rule) -> Option<&str> {
        let counted = rule.assignments().iter().find(|it| self.counts(**it))?;
        Some(&self.model.parameters[usize::from(counted.parameter)].name)
    }

    /// Whether it does arithmetic on its own parameter, with nothing that may stand for time.
    fn counts(&self, Assignment { parameter, value, .. }: Assignment) -> bool {
        let (tree, own) =
            (self.model.expression(value), Expression::Read(Input::Parameter(parameter)));
        let is_paced = tree.contains(&mut |part| match *part {
            Expression::Read(Input::Parameter(other)) => {
                other != parameter && self.writes.parameters[usize::from(other)] > Written::Never
            }
            _ => *part == Expression::Read(Input::Dt),
        });
        !is_paced
            && tree.contains(&mut |part| {
                use Function::{Add, Divide, Multiply, Subtract};
                matches!(part, Expression::Call(Add | Subtract | Multiply | Divide, _))
                    && part.contains(&mut |inner| *inner == own)
            })
    }

    /// Whether it counts by a fraction.
    fn creeps(&self, assignment: Assignment) -> bool {
        self.counts(assignment)
            && self.model.expression(assignment.value).contains(&mut |part| {
                matches!(part, Expression::Constant(step) if step.float() != 0.0 && step.float().abs() < 1.0)
            })
    }
}
