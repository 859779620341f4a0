//! The numbers at which something changes, which are worth aiming at and stopping at.

use fsm_model::{Expression, Function, Input};

use super::Program;
use crate::interval::Interval;

impl Program<'_> {
    pub(super) fn find_marks(&mut self, claims: &[&Expression]) {
        let Self { model, conditions, variables, time_marks, .. } = self;
        let trees = conditions.iter().flatten().chain(model.expressions.iter());
        for tree in trees.chain(claims.iter().copied()) {
            tree.contains(&mut |part| {
                let Expression::Call(
                    Function::Compare(_) | Function::Min | Function::Max | Function::Clamp,
                    sides,
                ) = part
                else {
                    return false;
                };
                let settled = sides.iter().flat_map(|side| {
                    (0..=model.variants.len()).map_while(|variant| model.settled(side, variant))
                });
                let mut marks = settled.map(|value| Interval::of(value).low).collect();
                tidy(&mut marks);
                part.for_each_input(&mut |input| match input {
                    Input::Parameter(index) => variables[usize::from(index)].marks.extend(&marks),
                    Input::TimeIn(_) => time_marks.extend(&marks),
                    _ => {}
                });
                false
            });
        }
        variables.iter_mut().map(|variable| &mut variable.marks).chain([time_marks]).for_each(tidy);
    }
}

fn tidy(marks: &mut Vec<f64>) {
    marks.retain(|mark| mark.is_finite());
    marks.sort_by(f64::total_cmp);
    marks.dedup();
}
