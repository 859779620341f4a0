//! A rule's conditions as plain expressions, so that promises and rules share one reading.

use fsm_model::{Condition, Expression, Function, Input, Model, Operand, Rule, Test};

/// Its `conditions`, and what it needs besides as an option.
pub(super) fn of(model: &Model, rule: &Rule) -> [Expression; 2] {
    [rule.condition(), rule.own_condition()].map(|condition| expression(model, rule, condition))
}

fn expression(model: &Model, rule: &Rule, condition: &Condition) -> Expression {
    let (function, parts) = match condition {
        Condition::All(parts) => (Function::And, parts),
        Condition::Any(parts) => (Function::Or, parts),
        Condition::Test(test, true) => return tested(model, rule, *test),
        Condition::Test(test, false) => {
            return Expression::Call(Function::Not, vec![tested(model, rule, *test)].into());
        }
    };
    Expression::Call(function, parts.iter().map(|part| expression(model, rule, part)).collect())
}

fn tested(model: &Model, rule: &Rule, test: Test) -> Expression {
    let comparison = match test {
        Test::IsIn(state) => return Expression::Read(Input::IsIn(state)),
        Test::Computed(id) => return model.expression(id).clone(),
        Test::Compare(comparison) => comparison,
    };
    let sides = [comparison.left, comparison.right].map(|operand| match operand {
        Operand::Parameter(index) => Expression::Read(Input::Parameter(index)),
        Operand::Field(index) => Expression::Read(Input::Field(rule.on[0], index)),
        Operand::Constant(bits) => Expression::Constant(comparison.value_type.decode(bits.into())),
    });
    Expression::Call(Function::Compare(comparison.operator), sides.into_iter().collect())
}
