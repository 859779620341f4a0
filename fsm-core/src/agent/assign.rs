//! Expressions on an agent, and the assignments that they feed.

use arrayvec::ArrayVec;
use fsm_model::{
    Assignment, Dice, Expression, ExpressionId, Input, MOST_ASSIGNMENTS, Type, Value, Wait,
    nanoseconds, seconds,
};

use super::{Edit, Fields, Status, View};
use crate::catalog::Catalog;
use crate::store::{Read, Store};

impl<S: Read + ?Sized, C: Catalog + ?Sized> View<'_, S, C> {
    /// `dt` is in nanoseconds. Only a script knows its counts, so here they are zero.
    #[inline]
    pub(crate) fn input(self, input: Input, fields: Fields<'_>, dt: u64) -> Value {
        let model = self.model();
        match input {
            Input::Parameter(index) => {
                let parameter = &model.parameters[usize::from(index)];
                match parameter.value_type.decode(self.store.read(parameter.slot)) {
                    Value::Timer(left) => Value::Float(seconds(left)),
                    value => value,
                }
            }
            Input::Setting(index) => model.settings[usize::from(index)].value(self.variant()),
            Input::Field(message, field) => {
                let declared = &model.messages[usize::from(message)].fields[usize::from(field)];
                declared.value_type.decode(fields(field.into()))
            }
            Input::IsIn(state) => Value::Bool(self.is_active(state)),
            Input::HasTag(tag) => Value::Bool(self.is_tagged(tag)),
            Input::TimeIn(state) => Value::Float(self.time(self.top(), state).map_or(0.0, seconds)),
            Input::Dt => Value::Float(seconds(dt)),
            Input::Entered(_) | Input::Reported(_) => Value::Int(0),
        }
    }

    /// The value of an expression that does not draw.
    pub(crate) fn compute(self, id: ExpressionId, fields: Fields<'_>) -> Value {
        let read = |input| self.input(input, fields, 0);
        self.model().expression(id).value(&read, &mut Dice::default())
    }

    pub(crate) fn is_tagged(self, tag: u16) -> bool {
        self.frame(self.top()).any(|state| self.model().state(state).tags.contains(&tag))
    }
}

impl<S: Store + ?Sized, C: Catalog + ?Sized> Edit<'_, S, C> {
    /// The value of an expression that may draw.
    pub(super) fn evaluate(&mut self, id: ExpressionId, fields: Fields<'_>, dt: u64) -> Value {
        let (view, tree) = (self.view(), self.model().expression(id));
        if let Expression::Constant(value) = tree {
            return *value;
        }
        // In a crowd, merely touching the generator is a cache miss.
        let mut dice = (self.layout().generator.is_some() && tree.draws()).then(|| view.dice());
        let read = |input| view.input(input, fields, dt);
        let value = tree.value(&read, dice.as_mut().unwrap_or(&mut Dice::default()));
        self.keep_dice(dice);
        value
    }

    /// The nanoseconds that a countdown starts from.
    #[inline]
    pub(crate) fn length(&mut self, length: Wait, fields: Fields<'_>) -> u64 {
        let seconds = match length {
            Wait::Fixed(length) => return length,
            Wait::Parameter(index) => f32::from_bits(self.view().parameter(index)),
            Wait::Computed(id) => self.evaluate(id, fields, 0).float(),
        };
        nanoseconds(seconds.into())
    }

    #[inline(never)]
    pub(crate) fn assign(&mut self, assignments: &[Assignment], fields: Fields<'_>, dt: u64) {
        let mut values = ArrayVec::<_, MOST_ASSIGNMENTS>::new();
        values.extend(assignments.iter().map(|each| self.evaluate(each.value, fields, dt)));
        for (assignment, value) in assignments.iter().zip(&values) {
            let parameter = &self.model().parameters[usize::from(assignment.parameter)];
            let bits = match parameter.value_type {
                Type::Float => value.float().to_bits().into(),
                Type::Timer => nanoseconds(value.float().into()),
                _ => value.bits(),
            };
            if assignment.subtracts_excess {
                self.restart_timer(assignment.parameter.into(), bits);
            } else {
                self.write_parameter(assignment.parameter.into(), bits);
            }
            if parameter.value_type == Type::Trigger {
                self.flag(Status::TRIGGERED, true);
            }
        }
    }
}
