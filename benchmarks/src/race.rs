//! Times contenders against each other.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::Instant;

use crate::callbacks::Effects;
use crate::game::{DT, Game};

/// Untimed ticks, enough for the longest wait to end and the agents to spread over the states.
pub const MIXING_TICKS: usize = 300;

#[derive(Clone, Copy)]
pub struct Scale {
    pub agents: usize,
    pub turns: usize,
}

/// A whole population.
pub trait Contender<G> {
    /// Delivers the events, writes every input and updates every agent.
    fn tick(&mut self, game: &G, dt: f32);

    /// For each agent, a bit for each active leaf.
    fn states(&self) -> Vec<u32>;

    fn effects(&self) -> &Effects;
}

/// A contender, with the name of its column.
pub type Entry<G> = (&'static str, Box<dyn Contender<G>>);

pub struct Results {
    /// The share of agents that changed state on a timed tick.
    pub changing: f64,
    /// The baseline's median for a tick.
    pub baseline_seconds: f64,
    /// The median of the ticks' ratios, by contender.
    pub speed_ups: BTreeMap<&'static str, f64>,
}

/// Everyone takes each tick in turn, so that all share any drift in the computer's speed.
///
/// # Errors
///
/// If a contender does not end as the baseline does.
pub fn run<G: Game>(
    mut game: G,
    (baseline_name, mut baseline): Entry<G>,
    mut entries: Vec<Entry<G>>,
    scale: Scale,
) -> Result<Results, String> {
    for _ in 0..MIXING_TICKS {
        game.advance();
        baseline.tick(&game, DT);
        for (_, contender) in &mut entries {
            contender.tick(&game, DT);
        }
    }

    let (mut baseline_times, mut ratios) = (Vec::new(), vec![Vec::new(); entries.len()]);
    let (mut states, mut changing) = (baseline.states(), Vec::new());
    for _ in 0..scale.turns {
        game.advance();
        let baseline_time = seconds(|| baseline.tick(&game, black_box(DT)));
        baseline_times.push(baseline_time);
        for ((_, contender), ratios) in entries.iter_mut().zip(&mut ratios) {
            ratios.push(baseline_time / seconds(|| contender.tick(&game, black_box(DT))));
        }
        let before = std::mem::replace(&mut states, baseline.states());
        changing.push(f64::from(differences(&before, &states)) / f64::from(scale.agents as u32));
    }

    for (name, contender) in &entries {
        let apart = differences(&contender.states(), &states);
        if apart > 0 {
            return Err(format!("{name} and {baseline_name} leave {apart} agents in other states"));
        }
        if contender.effects() != baseline.effects() {
            return Err(format!("{name} and {baseline_name} made different callbacks"));
        }
    }
    let names = entries.iter().map(|(name, _)| *name);
    Ok(Results {
        changing: median(changing),
        baseline_seconds: median(baseline_times),
        speed_ups: names.zip(ratios.into_iter().map(median)).collect(),
    })
}

fn differences(left: &[u32], right: &[u32]) -> u32 {
    assert_eq!(left.len(), right.len(), "the populations are of one size");
    left.iter().zip(right).map(|(left, right)| u32::from(left != right)).sum()
}

pub fn seconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}
