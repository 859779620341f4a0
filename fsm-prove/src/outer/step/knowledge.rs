//! What expressions may be worth, and what deciding a condition teaches.

use fsm_model::{Expression, Function, Input, Operator, Value};

use super::{Place, Step};
use crate::interval::{Interval, Orderings};

/// What this step has found out that the bounds of variables cannot say.
#[derive(Clone, Default)]
pub(super) struct Knowledge<'p> {
    pub(super) orders: Vec<Order<'p>>,
    bounds: Vec<(&'p Expression, Interval)>,
}

/// Two expressions, and how they may be ordered.
pub(super) type Order<'p> = (&'p Expression, &'p Expression, Orderings);

const TRUE: &Expression = &Expression::Constant(Value::Bool(true));

impl Knowledge<'_> {
    /// Drops what was known of expressions that read something which has changed.
    pub(super) fn forget(&mut self, has_changed: impl Fn(Input) -> bool) {
        let is_stale = |tree: &Expression| {
            tree.contains(
                &mut |part| matches!(*part, Expression::Read(input) if has_changed(input)),
            )
        };
        self.orders.retain(|(left, right, _)| !is_stale(left) && !is_stale(right));
        self.bounds.retain(|(tree, _)| !is_stale(tree));
    }
}

impl<'p> Step<'p> {
    pub(super) fn value(&self, tree: &Expression) -> Interval {
        let value = match tree {
            Expression::Constant(value) => return Interval::of(*value),
            Expression::Read(input) => self.input(*input),
            Expression::Call(
                Function::And | Function::Or | Function::Not | Function::Compare(_),
                _,
            ) => {
                return self.truth(tree).map_or(Interval::EITHER, |it| Interval::count(it.into()));
            }
            &Expression::Call(function, ref arguments) => match &arguments[..] {
                [a, b] => Interval::of_two(function, self.value(a), self.value(b)),
                [x, low, high] => {
                    let raised = Interval::of_two(Function::Max, self.value(x), self.value(low));
                    Interval::of_two(Function::Min, raised, self.value(high))
                }
                only => Interval::of_one(function, self.value(&only[0])),
            },
        };
        let known = self.knowledge.bounds.iter().filter(|(known, _)| *known == tree);
        known.fold(value, |value, &(_, bounds)| value.met(bounds).unwrap_or(value))
    }

    fn input(&self, input: Input) -> Interval {
        let (model, control) = (self.program.model, &self.situation.control);
        match input {
            Input::Parameter(index) => self.situation.values[usize::from(index)],
            Input::Field(_, index) => self.fields[usize::from(index)],
            Input::Setting(index) => {
                Interval::of(model.settings[usize::from(index)].value(control.variant))
            }
            Input::IsIn(state) => Interval::count(self.is_active(state).into()),
            Input::HasTag(tag) => Interval::count(
                control.active.iter().any(|&it| model.state(it).tags.contains(&tag)).into(),
            ),
            Input::TimeIn(state) if self.is_active(state) => {
                Interval::of_nanoseconds(self.time(self.clock(state)))
            }
            Input::TimeIn(_) => Interval::ZERO.as_float(),
            Input::Dt => Interval::of_nanoseconds(self.pace.nanoseconds()),
            Input::Entered(_) | Input::Reported(_) => Interval::ZERO,
        }
    }

    /// The outcome of a condition, if it can have only one.
    pub(super) fn truth(&self, condition: &Expression) -> Option<bool> {
        match condition {
            Expression::Call(Function::Not, only) => self.truth(&only[0]).map(|it| !it),
            Expression::Call(function @ (Function::And | Function::Or), parts) => {
                let (decisive, mut is_open) = (*function == Function::Or, false);
                for part in parts.iter() {
                    match self.truth(part) {
                        Some(outcome) if outcome == decisive => return Some(decisive),
                        outcome => is_open |= outcome.is_none(),
                    }
                }
                (!is_open).then_some(!decisive)
            }
            _ => {
                let (left, operator, right) = as_comparison(condition);
                let possible = self.orderings(left, right);
                let is_excluded =
                    |outcome| possible.and(Orderings::giving(operator, outcome)).is_empty();
                [true, false].into_iter().find(|&outcome| is_excluded(!outcome))
            }
        }
    }

    fn orderings(&self, left: &Expression, right: &Expression) -> Orderings {
        let known = self.knowledge.orders.iter().filter_map(|&(one, other, orderings)| {
            let as_given = ((one, other) == (left, right)).then_some(orderings);
            as_given.or(((other, one) == (left, right)).then_some(orderings.mirrored()))
        });
        known.fold(self.value(left).orderings(self.value(right)), Orderings::and)
    }

    /// The outcome of a condition on this path.
    pub(crate) fn decide(&mut self, condition: &'p Expression) -> bool {
        if let Some(outcome) = self.truth(condition) {
            return outcome;
        }
        match condition {
            Expression::Call(Function::Not, only) => !self.decide(&only[0]),
            Expression::Call(Function::And, parts) if self.precision.splits_conditions => {
                parts.iter().all(|part| self.decide(part))
            }
            Expression::Call(Function::Or, parts) if self.precision.splits_conditions => {
                parts.iter().any(|part| self.decide(part))
            }
            _ => {
                let outcome = self.oracle.flip();
                self.assume(condition, outcome);
                outcome
            }
        }
    }

    fn assume(&mut self, condition: &'p Expression, outcome: bool) {
        if let Some(known) = self.truth(condition) {
            return self.require(known == outcome);
        }
        match condition {
            Expression::Call(Function::Not, only) => self.assume(&only[0], !outcome),
            Expression::Call(function @ (Function::And | Function::Or), parts) => {
                let open: Vec<_> = parts.iter().filter(|part| self.truth(part).is_none()).collect();
                if (*function == Function::And) == outcome || open.len() == 1 {
                    for part in open {
                        self.assume(part, outcome);
                    }
                }
            }
            // Another draw would give another number.
            _ if condition.draws() => {}
            _ => {
                let (left, operator, right) = as_comparison(condition);
                let orderings =
                    self.orderings(left, right).and(Orderings::giving(operator, outcome));
                self.narrow((left, right, orderings));
                if self.truth(condition).is_none() {
                    self.knowledge.orders.push((left, right, orderings));
                }
            }
        }
    }

    pub(super) fn narrow(&mut self, (left, right, orderings): Order<'p>) {
        for (side, other, orderings) in
            [(left, right, orderings), (right, left, orderings.mirrored())]
        {
            let Some(value) = self.value(side).narrowed(orderings, self.value(other)) else {
                return self.require(false);
            };
            match side {
                Expression::Constant(_) => {}
                &Expression::Read(input) if let Some(place) = Place::of(input) => {
                    *self.at(place) = value;
                }
                _ => {
                    if self.precision.splits_conditions {
                        self.narrow_arguments(side, other, orderings);
                    }
                    self.knowledge.bounds.push((side, value));
                }
            }
        }
    }

    /// Tries each variable's values out, since rounding keeps arithmetic from being undone.
    fn narrow_arguments(&mut self, side: &Expression, other: &Expression, orderings: Orderings) {
        side.for_each_input(&mut |input| {
            let Some(place) = Place::of(input) else { return };
            let whole = *self.at(place);
            let kept = whole.shaved(|part| {
                *self.at(place) = part;
                self.value(side).orderings(self.value(other)).and(orderings).is_empty()
            });
            *self.at(place) = kept;
        });
    }

    /// Decides whether a whole variable is at least `least`.
    pub(super) fn is_at_least(&mut self, variable: usize, least: usize) -> bool {
        let (value, least) = (&mut self.situation.values[variable], Interval::count(least).low);
        let is_so = value.low >= least || (value.high >= least && self.oracle.flip());
        if is_so {
            value.low = value.low.max(least);
        } else {
            value.high = value.high.min(least - 1.0);
        }
        is_so
    }

    /// Adds to a variable that counts, up to the most that makes a difference.
    pub(super) fn count(&mut self, variable: usize, change: f64) {
        let (value, all) =
            (&mut self.situation.values[variable], self.program.variables[variable].all);
        let [low, high] =
            [value.low, value.high].map(|end| (end + change).clamp(all.low, all.high));
        *value = Interval::whole(low, high);
    }

    pub(super) fn write(&mut self, variable: usize, value: Interval) {
        self.note_overwritten(Place::Variable(variable));
        self.situation.values[variable] = value;
        self.renewed.push(variable);
        self.knowledge.forget(|input| Place::of(input) == Some(Place::Variable(variable)));
    }
}

fn as_comparison(condition: &Expression) -> (&Expression, Operator, &Expression) {
    match condition {
        Expression::Call(Function::Compare(operator), sides) => (&sides[0], *operator, &sides[1]),
        flag => (flag, Operator::Equal, TRUE),
    }
}
