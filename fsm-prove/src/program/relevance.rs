//! What the states and the promises depend on.

use fsm_model::{Duration, Expression, Input, Model, Step};

pub(crate) struct Relevance {
    /// By parameter: whether its value can make a difference.
    pub(crate) parameters: Vec<bool>,
    /// The parameters, fields and `dt()` that those are worked out from.
    pub(crate) sources: Vec<Input>,
}

impl Relevance {
    pub(super) fn of(model: &Model, claims: &[&Expression]) -> Self {
        let mut pending = Vec::new();
        let note = &mut |input| pending.push(input);
        for claim in claims {
            claim.for_each_input(note);
        }
        for rule in model.rules.iter() {
            model.gate_inputs(rule, note);
            for step in rule.before.iter() {
                if let Step::Start(_, length) = *step {
                    model.wait_inputs(length, note);
                }
            }
        }
        for state in model.states.iter() {
            if let Some(Duration::Evaluated(seconds, _)) = state.duration {
                model.expression(seconds).for_each_input(note);
            }
        }
        let mut found =
            Self { parameters: vec![false; model.parameters.len()], sources: Vec::new() };
        while let Some(input) = pending.pop() {
            let Input::Parameter(index) = input else { continue };
            if std::mem::replace(&mut found.parameters[usize::from(index)], true) {
                continue;
            }
            for assignment in model.assignments().filter(|it| it.parameter == index) {
                model.expression(assignment.value).for_each_input(&mut |source| {
                    if !found.sources.contains(&source) {
                        found.sources.push(source);
                        pending.push(source);
                    }
                });
            }
        }
        found
    }
}
