//! Long runs by chance, for what lies too deep to be found in order: a sum of many small steps, a
//! rare draw, or two waits that must end in one order.

use fastrand::Rng;

use super::moves::{Move, towards};
use super::run::Command;
use super::{Agent, Hunt, Run};
use crate::fuel::{Fuel, Spent};
use crate::outer::{Pace, Place};

/// Goes on until every target is found, or the fuel is spent.
pub(crate) fn wander(hunt: &mut Hunt<'_>, rng: &mut Rng, fuel: Fuel<'_, '_>) -> Result<(), Spent> {
    let program = hunt.program;
    while !hunt.targets.is_empty() {
        let variant = rng.u32(..=program.model.variants.len() as u32) as usize;
        let mut run = Run { variant, seed: rng.u64(..10_000), commands: Vec::new() };
        let (mut agent, mut moves) = (Agent::new(program, variant, run.seed), Vec::new());
        let length = 4 << rng.u8(..7);
        for count in 1..=length {
            moves.push(random_move(hunt, &agent, rng, fuel)?);
            // Counters and sums get far only if the last few moves are made again and again.
            let (last, times) =
                if rng.u8(..16) == 0 { (rng.u8(1..5), 1 << rng.u8(1..11)) } else { (1, 1) };
            let repeated = moves[moves.len().saturating_sub(last.into())..].iter().flatten();
            for command in std::iter::repeat_n(repeated, times).flatten() {
                agent.obey(program, command);
                run.commands.push(command.clone());
                if run.commands.len().is_multiple_of(8) {
                    fuel.spend()?;
                }
                hunt.look(
                    (&agent, command),
                    times == 1 && count > length - 3,
                    || run.clone(),
                    fuel,
                );
            }
        }
    }
    Ok(())
}

fn random_move(
    hunt: &Hunt<'_>,
    agent: &Agent,
    rng: &mut Rng,
    fuel: Fuel<'_, '_>,
) -> Result<Move, Spent> {
    let (program, start) = (hunt.program, hunt.step_from(agent));
    let acts = start.acts(&[Pace::Any]);
    let act = if rng.bool() { acts[0] } else { *one_of(rng, &acts) };
    let path = start.random_paths(rng.u64(..), fuel, |step| step.perform(act)).next();
    let endings = hunt.endings(&path.unwrap_or(Err(Spent))?.0, act, fuel)?;
    let end = one_of(rng, &endings).clone();
    let mut made = towards(program, agent, (end, act), &mut |place, current| match place {
        Place::Variable(_) if rng.u8(..4) > 0 => current,
        _ => f64::from(rng.i8(-9..=9)) * 10_f64.powi(rng.i32(-1..=1)),
    });
    if let Some(Command::Update(seconds)) = made.last_mut() {
        *seconds =
            *one_of(rng, &agent.time_steps(program)) * one_of(rng, &[1.0, 1.0, 1.0, 0.5, 10.0]);
    }
    let aimed = if rng.u8(..4) == 0 { agent.aimed(program, &made) } else { Vec::new() };
    Ok(if aimed.is_empty() { made } else { one_of(rng, &aimed).clone() })
}

/// Drawn as 32 bits, so that every platform takes the same.
fn one_of<'a, T>(rng: &mut Rng, all: &'a [T]) -> &'a T {
    &all[rng.u32(..all.len() as u32) as usize]
}
