//! Why a promise is undecided.

use fsm_model::{Expression, Input, Type};

use crate::program::Program;

#[derive(Clone, Copy)]
pub(crate) enum Obstacle {
    /// No search through all runs came to its end.
    Unexplored,
    NotRuledOut,
    StillLookingForWay,
    NoSureWay,
}

impl Obstacle {
    pub(crate) fn explain(self, program: &Program<'_>) -> String {
        let problem = match self {
            Self::Unexplored if program.model.layout.lanes.count > 2 => {
                return "the budget ran out before every run was followed; each parallel region multiplies them".into();
            }
            Self::Unexplored => return "the budget ran out before every run was followed".into(),
            Self::NotRuledOut => {
                "no run that makes it true was found within the budget, but one cannot be ruled out"
            }
            Self::StillLookingForWay => {
                "the budget ran out before a dead end was found, or a way back from everywhere"
            }
            Self::NoSureWay => {
                "no dead end was found within the budget, but no way back is sure to work"
            }
        };
        match &inexact(program)[..] {
            [] => problem.into(),
            all => {
                format!("{problem}. In this machine, a proof is not exact about {}", all.join("; "))
            }
        }
    }
}

/// What the machine has that is followed only within bounds, or not at all.
fn inexact(program: &Program<'_>) -> Vec<String> {
    let model = program.model;
    let computed = |value_type| {
        let parameters = model.parameters.iter().zip(&program.variables).zip(0..);
        let computed = parameters.filter(|&((parameter, variable), index)| {
            let mut own = model.assignments().filter(|it| it.parameter == index);
            parameter.value_type == value_type
                && variable.matters
                && own.any(|it| {
                    !matches!(
                        model.expression(it.value),
                        Expression::Constant(_) | Expression::Read(Input::Setting(_))
                    )
                })
        });
        let names: Vec<_> =
            computed.map(|((parameter, _), _)| format!("`{}`", parameter.name)).collect();
        (!names.is_empty()).then(|| format!("arithmetic on {value_type}s ({})", names.join(", ")))
    };
    let has_time = !model.layout.countdowns.is_empty()
        || !program.time_marks.is_empty()
        || model.states.iter().any(|state| state.duration.is_some())
        || model.rules.iter().any(|rule| rule.gates.iter().any(|gate| gate.wait().is_some()));
    let others = [
        (has_time, "how times relate from one update to the next"),
        (model.layout.generator.is_some(), "which draws one seed can give"),
        (!program.deferred.is_empty(), "the order and fields of deferred messages"),
        (model.layout.frames > 4, "deep stacks"),
    ];
    let others = others.into_iter().filter(|&(has, _)| has).map(|(_, what)| what.into());
    [Type::Float, Type::Int].into_iter().filter_map(computed).chain(others).collect()
}
