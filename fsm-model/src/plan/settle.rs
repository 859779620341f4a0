//! What is left of tests and waits once the variant is known, and settings are constants.

use alloc::borrow::Cow;
use alloc::vec::Vec;

use super::check::lift;
use super::{Candidate, Check, Checklist, Plan};
use crate::{
    Comparison, Condition, Duration, Expression, Function, Gate, Input, Model, Operand, Operator,
    Parameter, Rule, State, Test, Type, Value, Wait, nanoseconds, wait_end,
};

impl Test {
    fn given(self, wanted: bool, model: &Model, variant: usize) -> Condition {
        let Self::Computed(id) = self else { return Condition::Test(self, wanted) };
        let tree = model.expression(id);
        if let Some(outcome) = model.settled(tree, variant) {
            return Condition::settled((outcome.bits() != 0) == wanted);
        }
        let Expression::Call(Function::Compare(operator), sides) = tree else {
            return Condition::Test(self, wanted);
        };
        let plain = |left, operator, right| {
            plain(model, left, operator, model.settled(right, variant)?).map(Self::Compare)
        };
        let found = plain(&sides[0], *operator, &sides[1])
            .or_else(|| plain(&sides[1], operator.mirrored(), &sides[0]));
        Condition::Test(found.unwrap_or(self), wanted)
    }
}

/// A variable against a number of its own type.
fn plain(model: &Model, left: &Expression, operator: Operator, right: Value) -> Option<Comparison> {
    let (operand, value_type) = match *left {
        Expression::Read(Input::Parameter(index)) => {
            (Operand::Parameter(index), model.parameters[usize::from(index)].value_type)
        }
        Expression::Read(Input::Field(_, index)) => (Operand::Field(index), model.type_of(left)),
        _ => return None,
    };
    let bits = match (value_type, right) {
        (Type::Float, _) if right.float().is_finite() => right.float().to_bits(),
        (Type::Int, Value::Int(int)) => int.cast_unsigned(),
        _ => return None,
    };
    Some(Comparison { value_type, left: operand, operator, right: Operand::Constant(bits) })
}

impl Wait {
    /// Its seconds in a variant, if they are worked out from settings alone.
    pub fn seconds_in(self, model: &Model, variant: usize) -> Option<f32> {
        let Self::Computed(id) = self else { return None };
        model.settled(model.expression(id), variant).map(Value::float)
    }

    fn given(self, model: &Model, variant: usize, end: fn(f32) -> Option<u64>) -> Self {
        self.seconds_in(model, variant).and_then(end).map_or(self, Self::Fixed)
    }
}

impl Check {
    /// That it has the outcome `wanted`, for an agent of this variant.
    pub fn given(self, wanted: bool, model: &Model, variant: usize) -> Condition<Self> {
        match self {
            Self::Test(test) => lift(&test.given(wanted, model, variant)),
            Self::Reached(time, wait) => {
                Condition::Test(Self::Reached(time, wait.given(model, variant, wait_end)), wanted)
            }
            _ => Condition::Test(self, wanted),
        }
    }

    /// The same for each variant in turn, if it is worked out at all.
    pub fn in_each_variant(self, wanted: bool, model: &Model) -> Option<Vec<Condition<Self>>> {
        matches!(self, Self::Test(Test::Computed(_)) | Self::Reached(_, Wait::Computed(_)))
            .then(|| (0..=model.variants.len()).map(|it| self.given(wanted, model, it)).collect())
    }
}

impl Plan {
    /// The plan for the agents of one variant.
    #[must_use]
    pub fn given(&self, model: &Model, variant: usize) -> Self {
        let condition = |condition: &Condition<Check>| {
            condition.substitute(&mut |check, wanted| check.given(wanted, model, variant))
        };
        let candidates = |all: &[Candidate]| {
            all.iter()
                .map(|each| Candidate { enabled: condition(&each.enabled), ..*each })
                .collect()
        };
        let list = |Checklist { holds, polled, answers }: &Checklist| Checklist {
            holds: holds.iter().map(|(timer, runs)| (*timer, condition(runs))).collect(),
            polled: candidates(polled),
            answers: answers.iter().map(|(&message, all)| (message, candidates(all))).collect(),
        };
        Self {
            leaves: self.leaves.iter().map(|(leaf, own)| (*leaf, list(own))).collect(),
            common: list(&self.common),
            whole: list(&self.whole),
            reactions: candidates(&self.reactions),
        }
    }
}

impl Model {
    /// The machine that an agent runs if it never leaves this variant, for the analysis.
    pub fn given(&self, variant: usize) -> Cow<'_, Self> {
        if self.expressions.is_empty() && self.variants.is_empty() {
            return Cow::Borrowed(self);
        }
        let condition = |condition: &Condition| {
            condition.substitute(&mut |test, wanted| test.given(wanted, self, variant))
        };
        let gate = |gate: &Gate| match *gate {
            Gate::Conditions(ref all) => Gate::Conditions(condition(all)),
            Gate::Open(ref all) => Gate::Open(condition(all)),
            Gate::Held(timer, wait) => Gate::Held(timer, wait.given(self, variant, wait_end)),
            Gate::InState(clock, wait) => Gate::InState(clock, wait.given(self, variant, wait_end)),
            Gate::Cooled(timer, length) => {
                Gate::Cooled(timer, length.given(self, variant, |it| Some(nanoseconds(it.into()))))
            }
            Gate::NotEnded | Gate::Uninterrupted | Gate::Elsewhere | Gate::Done(_) => gate.clone(),
        };
        let rule =
            |rule: &Rule| Rule { gates: rule.gates.iter().map(gate).collect(), ..rule.clone() };
        let state = |state: &State| {
            let seconds = match state.duration {
                Some(Duration::Evaluated(id, _)) => Wait::Computed(id).seconds_in(self, variant),
                _ => None,
            };
            State { duration: seconds.map(Duration::Fixed).or(state.duration), ..state.clone() }
        };
        let parameter = |(index, parameter): (_, &Parameter)| Parameter {
            default: self.default_in(variant, index),
            ..parameter.clone()
        };
        Cow::Owned(Self {
            rules: self.rules.iter().map(rule).collect(),
            states: self.states.iter().map(state).collect(),
            parameters: self.parameters.iter().enumerate().map(parameter).collect(),
            ..self.clone()
        })
    }
}
