//! The values that make a machine flicker or restart, in words and as an example.

use fsm_model::{Operand, Parameter, RuleId, StateId, Test, Type, Value};

use super::formula::{Range, Variable, point, value_at};
use super::{Analysis, list};

/// A way to see a flicker or a restart: go to `state`, set `parameters`, and update at 20 Hz or faster.
#[derive(Clone, Debug, PartialEq)]
pub struct Witness {
    /// A state of the cycle, or the one that is left at once.
    pub state: String,
    /// The variant to choose first, if any.
    pub variant: Option<String>,
    /// The parameters that matter, with their values as text: an enum's is its name. The others may
    /// have any value, but no trigger may be set.
    pub parameters: Vec<(String, String)>,
}

impl Analysis<'_> {
    /// `while health is below 20.0`, and one point of that range.
    pub(super) fn witness(
        &self,
        state: StateId,
        cycle: &[RuleId],
        ranges: &[(Variable, Range)],
    ) -> (String, Witness) {
        // What the cycle's own transitions read comes first; the rest only keeps others from firing.
        let mut read = Vec::new();
        for &id in cycle {
            self.model.rules[id].condition().for_each_test(&mut |test, _| {
                if let Test::Compare(comparison) = test {
                    read.push(comparison.left);
                }
            });
        }
        let is_read = |index: usize| read.contains(&Operand::Parameter(index as u16));
        let (mut ranges, rest): (Vec<_>, Vec<_>) =
            ranges.iter().copied().partition(|&(index, _)| is_read(index));
        ranges.extend(rest);
        let described = ranges.into_iter().map(|(index, range)| {
            let parameter = &self.model.parameters[index];
            let example = parameter.show(example(parameter, range)).to_string();
            let values = match parameter.value_type {
                Type::Enum => example.clone(),
                other => describe(range, other),
            };
            (format!("{} is {values}", parameter.name), (parameter.name.to_string(), example))
        });
        let (phrases, parameters): (Vec<_>, Vec<_>) = described.unzip();
        let circumstances = if phrases.is_empty() {
            "whatever the parameters are".into()
        } else {
            format!("while {}", list(&phrases))
        };
        (circumstances, Witness { state: self.name(state).into(), variant: None, parameters })
    }
}

fn show(point: u64, value_type: Type) -> String {
    match value_at(point, value_type) {
        Value::Float(number) => format!("{number:?}"),
        other => other.to_string(),
    }
}

/// The bound as the file wrote it, and whether the range includes it. A range that stops just
/// short of a round number came from a strict comparison with that number.
fn bound(inside: u64, outside: u64, value_type: Type) -> (String, bool) {
    let (inside, outside) = (show(inside, value_type), show(outside, value_type));
    if value_type == Type::Float && outside.len() < inside.len() {
        (outside, false)
    } else {
        (inside, true)
    }
}

fn describe((from, to): Range, value_type: Type) -> String {
    let (lowest, highest) = match value_type {
        Type::Float => (Value::Float(f32::MIN), Value::Float(f32::MAX)),
        _ => (Value::Int(i32::MIN), Value::Int(i32::MAX)),
    };
    if from == to {
        return show(from, value_type);
    }
    let low = (from > point(lowest)).then(|| bound(from, from - 1, value_type));
    let high = (to < point(highest)).then(|| bound(to, to + 1, value_type));
    match (low, high) {
        (Some((low, _)), Some((high, _))) => format!("between {low} and {high}"),
        (Some((low, included)), None) => {
            format!("{} {low}", if included { "at least" } else { "above" })
        }
        (None, Some((high, included))) => {
            format!("{} {high}", if included { "at most" } else { "below" })
        }
        (None, None) => "a number".into(),
    }
}

/// The default if it will do, or else a value near the part of the range that the file names.
fn example(parameter: &Parameter, (from, to): Range) -> Value {
    let value_type = parameter.value_type;
    let guesses = match (value_at(from, value_type), value_at(to, value_type)) {
        (Value::Float(low), Value::Float(high)) => {
            let (above, below) = (low.floor() + 1.0, high.ceil() - 1.0);
            let near = if low.abs() < high.abs() { above } else { below };
            [near, low.midpoint(high)].map(Value::Float)
        }
        (Value::Int(low), Value::Int(high)) => [Value::Int(0.clamp(low, high)); 2],
        (other, _) => [other; 2],
    };
    let mut candidates = [parameter.default].into_iter().chain(guesses);
    candidates
        .find(|&value| (from..=to).contains(&point(value)))
        .unwrap_or(value_at(from, value_type))
}
