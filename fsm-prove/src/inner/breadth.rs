//! Tries the runs with the fewest commands first, and passes over agents much like one that it has seen.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use fsm_core::StateMachine;

use super::moves::Move;
use super::run::Command;
use super::{Agent, Hunt, Run};
use crate::fuel::{Fuel, Spent};
use crate::outer::{MOST_KEPT, Situation};
use crate::program::Program;

/// How many other draws are tried for a move that draws.
const LUCKS: u64 = 12;

struct Visit {
    agent: Agent,
    variant: usize,
    /// The visit before, and the move from there.
    way: Option<(usize, Move)>,
}

/// Says whether more fuel would find nothing more.
pub(crate) fn search(hunt: &mut Hunt<'_>, fuel: Fuel<'_, '_>) -> Result<bool, Spent> {
    let program = hunt.program;
    let starts = 0..=program.model.variants.len();
    let start = |variant| Visit { agent: Agent::new(program, variant, 0), variant, way: None };
    let mut visits: Vec<_> = starts.clone().map(start).collect();
    let mut waiting: BinaryHeap<_> = starts.map(|place| Reverse((place.min(1), place))).collect();
    let (mut costs, mut looked_at) = (HashMap::new(), HashSet::new());
    while let Some(Reverse((cost, place))) = waiting.pop() {
        let (from, variant) = (visits[place].agent.clone(), visits[place].variant);
        for next in hunt.moves(&from, fuel)? {
            for agent in outcomes(program, &from, &next) {
                fuel.spend()?;
                let (likeness, cost) = (likeness(program, &agent), cost + next.len());
                if let Some(last) = next.last() {
                    let targets =
                        hunt.targets.iter().filter(|it| last.is_checkpoint(it.checkpoints));
                    let claims = targets.flat_map(|target| &target.claims);
                    let view =
                        (likeness, claims.map(|(claim, _)| agent.holds(claim)).collect::<Vec<_>>());
                    let run =
                        || Run { variant, seed: 0, commands: commands(&visits, place, &next) };
                    hunt.look((&agent, last), looked_at.insert(hash(&view)), run, fuel);
                }
                if hunt.targets.is_empty() || visits.len() > MOST_KEPT {
                    return Ok(true);
                }
                if costs.get(&likeness).is_none_or(|&known| cost < known) {
                    costs.insert(likeness, cost);
                    waiting.push(Reverse((cost, visits.len())));
                    visits.push(Visit { agent, variant, way: Some((place, next.clone())) });
                }
            }
        }
    }
    Ok(!hunt.has_doubts)
}

/// No one seed need give all the draws of a run that is found so. Its replay looks for one.
fn outcomes(program: &Program<'_>, from: &Agent, next: &Move) -> Vec<Agent> {
    let mut all = vec![from.after(program, next)];
    if all[0].machine.seed() != from.machine.seed() {
        let lucky =
            |luck| Agent { machine: from.machine.clone().seeded(luck) }.after(program, next);
        all.extend((1..=LUCKS).map(lucky));
    }
    all
}

fn commands(visits: &[Visit], place: usize, last: &Move) -> Vec<Command> {
    let ways =
        std::iter::successors(visits[place].way.as_ref(), |(from, _)| visits[*from].way.as_ref());
    let moves: Vec<_> = [last].into_iter().chain(ways.map(|(_, made)| made)).collect();
    moves.into_iter().rev().flatten().cloned().collect()
}

/// Equal for agents that differ only in inputs, and in numbers on the same side of every mark.
fn likeness(program: &Program<'_>, agent: &Agent) -> u64 {
    let Situation { control, values, .. } = Situation::of(program, &agent.machine);
    let sides = values.iter().zip(&program.variables).map(|(value, variable)| {
        let (marks, number) = (&variable.marks, value.low);
        let is_counted = !value.is_float
            && (variable.is_label
                || (marks.first().map_or(0.0, |it| it.min(0.0)) - 2.0
                    ..marks.last().unwrap_or(&0.0) + 8.0)
                    .contains(&number));
        let side = marks.partition_point(|&mark| mark < number)
            + marks.partition_point(|&mark| mark <= number);
        (side, is_counted.then_some(number as i64))
    });
    let waits = agent.waits(program).into_iter().map(|left| left > 0);
    hash(&(control, sides.collect::<Vec<_>>(), waits.collect::<Vec<_>>()))
}

fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
