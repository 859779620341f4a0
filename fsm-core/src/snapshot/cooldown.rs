//! Whether an edit has shortened a running cooldown.
//!
//! The time left cannot tell: it also exceeds the length once the game has lowered a parameter or
//! chosen another variant. So a snapshot holds the length, to compare with the new one.

use std::vec::Vec;

use fsm_model::{Dice, Expression, Function, Input, Memory, Model, Value, Wait, nanoseconds};

use super::agent::MemoryValue;
use crate::agent::{NO_FIELDS, View};
use crate::catalog::Catalog;
use crate::store::Read;

/// The most nanoseconds that the cooldown in `memory` would start from now. `None` if it is another
/// kind of memory, or if a message's field decides.
pub(super) fn get_max_length(
    view: View<'_, impl Read + ?Sized, impl Catalog + ?Sized>,
    memory: &Memory,
) -> Option<u64> {
    evaluate_max_length(view.model(), memory, |input| view.input(input, NO_FIELDS, 0))
}

fn evaluate_max_length(
    model: &Model,
    memory: &Memory,
    read: impl Fn(Input) -> Value,
) -> Option<u64> {
    let length = find_length(model, memory)?;
    let seconds = match length {
        Wait::Fixed(length) => return Some(length),
        Wait::Parameter(index) => read(Input::Parameter(index)),
        Wait::Computed(_) if reads_any(model, length, |it| matches!(it, Input::Field(..))) => {
            return None;
        }
        Wait::Computed(id) => evaluate_bounds(model.expression(id), &read)[1],
    };
    Some(nanoseconds(seconds.float().into()))
}

/// The cooldown's length, if it is less than the saved one. Where that is unknown, as in a snapshot
/// before version 3, it counts as less if no variant and no input could give the time that is left.
pub(super) fn get_shortened_length(
    view: View<'_, impl Read + ?Sized, impl Catalog + ?Sized>,
    memory: &Memory,
    saved: &MemoryValue,
) -> Option<u64> {
    let (model, length) = (view.model(), get_max_length(view, memory)?);
    let is_too_short_in = |variant| {
        let read = |input| match input {
            Input::Setting(index) => model.settings[usize::from(index)].value(variant),
            _ => view.input(input, NO_FIELDS, 0),
        };
        evaluate_max_length(model, memory, read).is_some_and(|length| length < saved.bits)
    };
    let is_shortened = match saved.max_length {
        Some(saved_length) => length < saved_length,
        None => {
            !reads_any(model, find_length(model, memory)?, |it| !matches!(it, Input::Setting(_)))
                && (0..=model.variants.len()).all(is_too_short_in)
        }
    };
    is_shortened.then_some(length)
}

fn find_length(model: &Model, memory: &Memory) -> Option<Wait> {
    let mut cooldowns = model.rules[memory.rule].cooldowns();
    cooldowns.find(|&(slot, _)| slot == memory.slot).map(|(_, length)| length)
}

fn reads_any(model: &Model, length: Wait, predicate: impl Fn(Input) -> bool) -> bool {
    let mut is_found = false;
    model.wait_inputs(length, &mut |input| is_found |= predicate(input));
    is_found
}

/// The least and the greatest value, taking each function at the bounds of its arguments.
fn evaluate_bounds(tree: &Expression, read: &impl Fn(Input) -> Value) -> [Value; 2] {
    let evaluate = |tree: &Expression| tree.value(read, &mut Dice::default());
    let (function, arguments) = match tree {
        Expression::Call(function, arguments) if tree.draws() => (*function, arguments),
        _ => return [evaluate(tree); 2],
    };
    let bounds: Vec<_> = arguments.iter().map(|it| evaluate_bounds(it, read)).collect();
    let mut values = if matches!(function, Function::Random | Function::RandomInt) {
        bounds.into_flattened()
    } else {
        let at_corner = |corner: usize| {
            let ends = bounds.iter().enumerate().map(|(index, ends)| ends[corner >> index & 1]);
            evaluate(&Expression::Call(function, ends.map(Expression::Constant).collect()))
        };
        (0..1 << bounds.len()).map(at_corner).collect()
    };
    values.sort_by(|a, b| a.float().total_cmp(&b.float()));
    [values[0], values[values.len() - 1]]
}
