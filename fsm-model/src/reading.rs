//! What each part of a model reads.

use crate::{
    Assignment, Condition, Duration, ExpressionId, Gate, Input, Model, Operand, Rule, State, Step,
    Test, Type, Wait,
};

type Visit<'a> = &'a mut dyn FnMut(Input);

impl Model {
    /// Every entry of a `set`, a `setOnEnter` or a `setOnExit`.
    pub fn assignments(&self) -> impl Iterator<Item = &Assignment> {
        let states = self.states.iter().flat_map(|it| it.on_enter.iter().chain(it.on_exit.iter()));
        self.rules.iter().flat_map(Rule::assignments).chain(states)
    }

    /// Whether the machine itself changes the parameter with this index: it is a timer, or is assigned.
    pub fn changes_parameter(&self, index: usize) -> bool {
        self.parameters[index].value_type == Type::Timer
            || self.assignments().any(|assignment| usize::from(assignment.parameter) == index)
    }

    /// Visits what decides whether a rule fires, or is drawn.
    pub fn gate_inputs(&self, rule: &Rule, visit: Visit<'_>) {
        for gate in rule.gates.iter() {
            match gate {
                Gate::Conditions(condition) | Gate::Open(condition) => {
                    self.condition_inputs(rule, condition, visit);
                }
                Gate::Held(_, wait) | Gate::InState(_, wait) => self.wait_inputs(*wait, visit),
                Gate::NotEnded
                | Gate::Uninterrupted
                | Gate::Elsewhere
                | Gate::Cooled(..)
                | Gate::Done(_) => {}
            }
        }
    }

    /// Visits what a rule reads as it fires.
    pub fn step_inputs(&self, rule: &Rule, visit: Visit<'_>) {
        for step in rule.before.iter().chain(rule.between.iter()) {
            match step {
                Step::Start(_, wait) => self.wait_inputs(*wait, visit),
                Step::Assign(assignments) => self.assignment_inputs(assignments, visit),
                Step::Write(..) | Step::Count(_) | Step::Send(_) | Step::Report(_) => {}
            }
        }
    }

    /// Visits what entering a state reads.
    pub fn entry_inputs(&self, state: &State, visit: Visit<'_>) {
        self.assignment_inputs(&state.on_enter, visit);
        if let Some(Duration::Evaluated(seconds, _)) = state.duration {
            self.expression_inputs(seconds, visit);
        }
    }

    /// Visits what the right sides read.
    pub fn assignment_inputs(&self, assignments: &[Assignment], visit: Visit<'_>) {
        for assignment in assignments {
            self.expression_inputs(assignment.value, visit);
        }
    }

    /// Visits what one test of a rule reads.
    pub fn test_inputs(&self, rule: &Rule, test: Test, visit: Visit<'_>) {
        match test {
            Test::IsIn(state) => visit(Input::IsIn(state)),
            Test::Computed(id) => self.expression_inputs(id, visit),
            Test::Compare(comparison) => {
                for operand in [comparison.left, comparison.right] {
                    match operand {
                        Operand::Parameter(index) => visit(Input::Parameter(index)),
                        Operand::Field(index) => visit(Input::Field(rule.on[0], index)),
                        Operand::Constant(_) => {}
                    }
                }
            }
        }
    }

    /// Visits what the length of a wait reads.
    pub fn wait_inputs(&self, wait: Wait, visit: Visit<'_>) {
        match wait {
            Wait::Fixed(_) => {}
            Wait::Parameter(index) => visit(Input::Parameter(index)),
            Wait::Computed(id) => self.expression_inputs(id, visit),
        }
    }

    fn condition_inputs(&self, rule: &Rule, condition: &Condition, visit: Visit<'_>) {
        condition.for_each_test(&mut |test, _| self.test_inputs(rule, *test, visit));
    }

    fn expression_inputs(&self, id: ExpressionId, visit: Visit<'_>) {
        self.expression(id).for_each_input(visit);
    }
}
