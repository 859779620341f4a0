//! Values that bring what the file works out to a mark, such as the damage that halves health.
//!
//! Two tries on the real engine give a slope, which is exact for the sums that most files do.

use fsm_model::{Input, Type, Value};

use super::Agent;
use super::moves::Move;
use super::run::Command;
use crate::interval::Interval;
use crate::program::Program;

/// One number of a move.
struct Knob {
    source: Input,
    value_type: Type,
    allowed: Interval,
    value: f64,
}

impl Knob {
    fn of(program: &Program<'_>, agent: &Agent, base: &Move, source: Input) -> Option<Self> {
        let (value, allowed) = match (source, base.last()?) {
            (Input::Dt, &Command::Update(seconds)) => {
                (Value::Float(seconds), Interval::floats(0.0, 1e6))
            }
            (Input::Field(of, index), Command::Send(message, fields)) if of == *message => {
                let value = fields[usize::from(index)];
                (value, Interval::finite(value.value_type(), 0))
            }
            (Input::Parameter(index), _) => {
                let (index, sets) = (usize::from(index), &base[..base.len() - 1]);
                let value = agent.after(program, sets).parameter(index).low;
                (
                    Interval::typed(value, program.model.parameters[index].value_type),
                    program.variables[index].input?,
                )
            }
            _ => return None,
        };
        let value_type = Some(value.value_type()).filter(|it| it.is_number())?;
        Some(Self { source, value_type, allowed, value: Interval::of(value).low })
    }

    fn turned(&self, base: &Move, number: f64) -> Move {
        let (mut commands, value) = (base.clone(), Interval::typed(number, self.value_type));
        match (self.source, commands.last_mut()) {
            (Input::Field(_, index), Some(Command::Send(_, fields))) => {
                fields[usize::from(index)] = value;
            }
            (Input::Parameter(index), _) => {
                commands.retain(
                    |it| !matches!(*it, Command::Set(other, _) if other == usize::from(index)),
                );
                commands.insert(0, Command::Set(index.into(), value));
            }
            (_, last) => last.into_iter().for_each(|last| *last = Command::Update(number as f32)),
        }
        commands
    }
}

impl Agent {
    /// Moves like `base`, each with one number changed.
    pub(super) fn aimed(&self, program: &Program<'_>, base: &Move) -> Vec<Move> {
        let mut moves = Vec::new();
        for knob in
            program.relevance.sources.iter().filter_map(|&it| Knob::of(program, self, base, it))
        {
            let step = if knob.source == Input::Dt { -knob.value / 2.0 } else { 1.0 };
            let tries = [step, -step].map(|step| knob.allowed.nearest(knob.value + step));
            let Some(other) = tries.into_iter().find(|&it| it != knob.value) else { continue };
            let (before, after) =
                (self.after(program, base), self.after(program, &knob.turned(base, other)));
            let mut numbers = Vec::new();
            for (index, variable) in
                program.variables[..program.model.parameters.len()].iter().enumerate()
            {
                let (first, second) = (before.parameter(index).low, after.parameter(index).low);
                if first == second || knob.source == Input::Parameter(index as u16) {
                    continue;
                }
                let slope = (second - first) / (other - knob.value);
                numbers.push(other);
                for exact in variable.marks.iter().map(|mark| knob.value + (mark - first) / slope) {
                    numbers.extend(
                        around(exact)
                            .into_iter()
                            .filter(|it| it.is_finite())
                            .map(|it| knob.allowed.nearest(it)),
                    );
                }
            }
            numbers
                .sort_by(|one, other| one.abs().total_cmp(&other.abs()).then(one.total_cmp(other)));
            numbers.dedup();
            moves.extend(numbers.into_iter().map(|number| knob.turned(base, number)));
        }
        moves
    }
}

/// A short number that is about `exact`, and one on each side of it.
fn around(exact: f64) -> [f64; 3] {
    let (hair, margin) = (exact.abs() * 1e-4 + 1e-6, (exact.abs() / 2.0).max(1.0));
    let within =
        |low: f64, high: f64| Interval::floats((exact + low) as f32, (exact + high) as f32);
    [
        within(-hair, hair).nearest(f64::NEG_INFINITY),
        within(-margin, -hair).nearest(f64::INFINITY),
        within(hair, margin).nearest(f64::NEG_INFINITY),
    ]
}
