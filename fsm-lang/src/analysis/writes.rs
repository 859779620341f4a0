//! What the file itself changes, so that no search takes it for the game's to hold still.

use fsm_model::{Assignment, Input, Model, Rule, Type};

/// When the file may set a parameter.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Written {
    Never,
    OnMessage,
    /// Even if the game only updates.
    Unasked,
}

pub(super) struct Writes {
    pub(super) parameters: Vec<Written>,
    /// By rule: the most that holds for anything that its gates read.
    pub(super) gates: Vec<Written>,
    /// The same for any trigger or message, which can set off rules anywhere.
    pub(super) events: Written,
}

impl Writes {
    pub(super) fn of(model: &Model) -> Self {
        let (mut parameters, mut events) =
            (vec![Written::Never; model.parameters.len()], Written::Never);
        let mut note = |assignments: &[Assignment], when: Written| {
            for assignment in assignments {
                let written = &mut parameters[usize::from(assignment.parameter)];
                *written = when.max(*written);
            }
        };
        for state in model.states.iter() {
            note(&state.on_enter, Written::Unasked);
            note(&state.on_exit, Written::Unasked);
        }
        for rule in model.rules.iter() {
            let when = if rule.on.is_empty() { Written::Unasked } else { Written::OnMessage };
            note(rule.assignments(), when);
            events = rule.sent().map_or(events, |_| when.max(events));
        }
        for (parameter, written) in model.parameters.iter().zip(&mut parameters) {
            match parameter.value_type {
                Type::Trigger => events = events.max(*written),
                Type::Timer => *written = Written::Unasked,
                _ => {}
            }
        }
        let read = |rule: &Rule| {
            let mut most = Written::Never;
            model.gate_inputs(rule, &mut |input| match input {
                Input::Parameter(index) => most = most.max(parameters[usize::from(index)]),
                Input::TimeIn(_) => most = Written::Unasked,
                _ => {}
            });
            most
        };
        Self { gates: model.rules.iter().map(read).collect(), parameters, events }
    }
}
