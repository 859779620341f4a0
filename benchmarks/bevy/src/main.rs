//! Races the Bevy plugin against a hand-written system. `docs/performance.md` explains it.

#![expect(clippy::needless_pass_by_value, reason = "Bevy passes system parameters by value")]

mod by_hand;
mod game;
mod ours;
#[cfg(feature = "seldom")]
mod seldom;

use std::time::Instant;

use bevy_tasks::{ComputeTaskPool, TaskPool};
use clap::{Parser, value_parser};

use crate::game::{Battle, Contender};

/// Enough for the longest wait to end and the soldiers to spread over the states.
const MIXING_TICKS: usize = 300;

/// Prints each contender's speed-up over a hand-written system, and fails if any acts differently.
#[derive(Parser)]
struct Options {
    /// How many entities
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..))]
    agents: u32,
    /// How many timed ticks each contender takes
    #[arg(long, default_value_t = 41, value_parser = value_parser!(u16).range(1..))]
    turns: u16,
    /// Lets the plugin use every core. The hand-written system keeps to one.
    #[arg(long)]
    threads: bool,
}

type Entry = (&'static str, fn(usize) -> Box<dyn Contender>);

const ENTRIES: &[Entry] = &[
    ("generated", ours::generated),
    ("generated, set by a system", ours::set_by_a_system),
    ("loaded", ours::loaded),
    #[cfg(feature = "seldom")]
    ("seldom_state", seldom::contender),
];

fn main() -> Result<(), String> {
    let Options { agents, turns, threads } = Options::parse();
    if fsm_core::debug::ENABLED {
        eprintln!("debug output is on, so the times mean nothing: use `--release`");
        fsm_core::debug::set_sink(|_| {});
    }
    if threads {
        ComputeTaskPool::get_or_init(TaskPool::new);
    }
    let names: Vec<_> = ENTRIES.iter().map(|entry| entry.0).collect();
    println!("| changing | by hand, ns | {} |", names.join(" | "));
    for battle in [Battle::standstill, Battle::skirmish, Battle::melee] {
        println!("{}", race(battle(agents as usize), turns.into())?);
    }
    Ok(())
}

/// Everyone takes each tick in turn, so that all share any drift in the computer's speed.
fn race(mut battle: Battle, turns: usize) -> Result<String, String> {
    let agents = battle.senses.len();
    let mut by_hand = by_hand::contender(agents);
    let mut contenders: Vec<_> = ENTRIES.iter().map(|entry| entry.1(agents)).collect();
    let (mut times, mut changing) = (Vec::new(), Vec::new());
    let mut ratios = vec![Vec::new(); contenders.len()];
    for tick in 0..MIXING_TICKS + turns {
        battle.advance();
        let before = by_hand.leaves();
        let time = time_each(&mut *by_hand, &battle);
        let others: Vec<_> =
            contenders.iter_mut().map(|it| time_each(&mut **it, &battle)).collect();
        if tick >= MIXING_TICKS {
            times.push(time);
            ratios.iter_mut().zip(others).for_each(|(ratios, other)| ratios.push(time / other));
            let changed = before.iter().zip(by_hand.leaves()).filter(|(old, new)| *old != new);
            changing.push(f64::from(changed.count() as u32) / f64::from(agents as u32));
        }
    }
    let (leaves, tally) = (by_hand.leaves(), by_hand.tally());
    for ((name, _), contender) in ENTRIES.iter().zip(&mut contenders) {
        let is_alike = contender.tally().is_none_or(|its| Some(its) == tally);
        if !(leaves.starts_with(&contender.leaves()) && is_alike) {
            return Err(format!("{name} and the hand-written system did not do the same"));
        }
    }
    let ratios: Vec<_> = ratios.into_iter().map(|it| format!("{:.2}", median(it))).collect();
    let (percent, nanoseconds) = (100.0 * median(changing), 1e9 * median(times));
    Ok(format!("| {percent:.1}% | {nanoseconds:.1} | {} |", ratios.join(" | ")))
}

/// The seconds that a tick takes for each entity.
fn time_each(contender: &mut dyn Contender, battle: &Battle) -> f64 {
    let agents = contender.perceive(&battle.senses);
    let start = Instant::now();
    contender.tick();
    start.elapsed().as_secs_f64() / f64::from(agents as u32)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
