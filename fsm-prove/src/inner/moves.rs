//! What is worth doing next to an agent: one move for each path that an update or message can take.

use fsm_model::Value;

use super::run::Command;
use super::{Agent, Hunt};
use crate::fuel::{Fuel, Spent};
use crate::interval::Interval;
use crate::outer::{Act, Pace, Place, Precision, Situation, Step};
use crate::program::Program;

/// Past this many paths of one act, as many again are drawn and the rest left to `walk`.
const MOST_PATHS: usize = 256;

/// Some inputs to set, and then one call.
pub(super) type Move = Vec<Command>;

impl<'p> Hunt<'p> {
    pub(super) fn step_from(&self, agent: &Agent) -> Step<'p> {
        Step::new(self.program, Precision::FINE, Situation::of(self.program, &agent.machine))
    }

    pub(super) fn moves(&self, agent: &Agent, fuel: Fuel<'_, '_>) -> Result<Vec<Move>, Spent> {
        let (start, time_steps) = (self.step_from(agent), agent.time_steps(self.program));
        let mut moves = Vec::new();
        for act in start.acts(&[Pace::Any]) {
            let perform = |step: &mut Step<'p>| step.perform(act);
            let mut paths: Vec<_> = start.paths(fuel, perform).take(MOST_PATHS).collect();
            if paths.len() == MOST_PATHS {
                paths.extend(start.random_paths(0, fuel, perform).take(MOST_PATHS));
            }
            let mut plain = Vec::new();
            for path in paths {
                for end in self.endings(&path?.0, act, fuel)? {
                    let new = towards(self.program, agent, (end, act), &mut |_, current| current);
                    if !plain.contains(&new) {
                        plain.push(new);
                    }
                }
            }
            for each in plain {
                if let [sets @ .., Command::Update(_)] = &each[..] {
                    moves.extend(
                        time_steps.iter().map(|&it| [sets, &[Command::Update(it)]].concat()),
                    );
                } else {
                    moves.push(each.clone());
                }
                moves.extend(agent.aimed(self.program, &each));
            }
        }
        Ok(moves)
    }

    /// The end of a path, and the same narrowed to each target that it may be at.
    pub(super) fn endings(
        &self,
        end: &Step<'p>,
        act: Act,
        fuel: Fuel<'_, '_>,
    ) -> Result<Vec<Step<'p>>, Spent> {
        let targets = self.targets.iter().filter(|target| act.is_checkpoint(target.checkpoints));
        let narrowed = targets.flat_map(|target| end.such_that(&target.claims, fuel).take(4));
        [Ok(end.clone())].into_iter().chain(narrowed).collect()
    }
}

/// A move that may lead to `end`. Each value is as near as it can be to what `prefer` gives, which
/// is told the present one.
pub(super) fn towards(
    program: &Program<'_>,
    agent: &Agent,
    (end, act): (Step<'_>, Act),
    prefer: &mut dyn FnMut(Place, f64) -> f64,
) -> Move {
    let (model, mut commands, mut fields) = (program.model, Vec::new(), Vec::<Value>::new());
    end.pin(act, |place, wanted, allowed| {
        let current = if let Place::Variable(index) = place {
            agent.parameter(index)
        } else {
            Interval::ZERO
        };
        let preferred = prefer(place, if current.is_single() { current.low } else { 0.0 });
        let picked = wanted.met(allowed).unwrap_or(allowed).nearest(preferred);
        match (place, act) {
            // A default may lie outside the range, where the game could not set it again.
            (Place::Variable(_), _) if wanted.includes(current) && preferred == current.low => {
                return current;
            }
            (Place::Variable(index), _) => {
                commands.push(Command::Set(
                    index,
                    Interval::typed(picked, model.parameters[index].value_type),
                ));
            }
            (Place::Field(index), Act::Send(message)) => {
                fields.push(Interval::typed(
                    picked,
                    model.messages[usize::from(message)].fields[index].value_type,
                ));
            }
            (Place::Field(_), Act::Update(_) | Act::Start) => {}
        }
        Interval { low: picked, high: picked, ..allowed }
    });
    commands.push(match act {
        Act::Update(_) => Command::Update(super::waits::TICK),
        Act::Start => Command::Start,
        Act::Send(message) => Command::Send(message, fields),
    });
    commands
}
