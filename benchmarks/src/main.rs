//! Races this library against hand-written code and its peers. `docs/performance.md` explains it.
//!
//! A workload is a line of [`RACES`]. A new file for an old game needs only a `Binding`, and a new
//! game a folder like `boss`.

mod binding;
mod boss;
mod callbacks;
mod game;
mod guard;
#[cfg(feature = "inspect")]
mod inspector;
mod ours;
mod race;
mod reload;
mod rival;
mod soldier;
mod threads;

use std::error::Error;
use std::io::Write;

use clap::Parser;
use clap::builder::PossibleValuesParser;
use clap::value_parser;

use crate::race::{Results, Scale};

type Workload<T> = (&'static str, fn(Scale) -> Result<T, String>);

/// The table's rows.
const RACES: &[Workload<Results>] = &[
    ("soldier", soldier::race_plain::<false>),
    ("soldier-callbacks", soldier::race_plain::<true>),
    ("tuned-soldier", soldier::race_tuned),
    ("varied-soldier", soldier::race_varied),
    ("timed-soldier", soldier::race_timed),
    ("wary-soldier", soldier::race_wary),
    ("boss", boss::race),
    ("calm-guard", guard::race_calm::<false>),
    ("calm-guard-callbacks", guard::race_calm::<true>),
    ("churning-guard", guard::race_churning::<false>),
    ("churning-guard-callbacks", guard::race_churning::<true>),
];

/// The sentences below it.
const FIGURES: &[Workload<String>] = &[
    ("size", |_| Ok(soldier::sizes())),
    ("reload", reload::compare),
    ("threads", threads::compare),
    #[cfg(feature = "inspect")]
    ("inspector", inspector::compare),
];

const COLUMNS: [&str; 6] = ["generated", "loaded", "crowd", "loaded crowd", "statig", "smlang"];

/// Prints each contender's speed-up over a hand-written match, and fails if any ends differently.
#[derive(Parser)]
struct Options {
    /// Which workloads, if not all
    #[arg(long, value_delimiter = ',', value_parser = workload_names())]
    workloads: Vec<String>,
    /// How many agents
    #[arg(long, default_value_t = 100_000, value_parser = value_parser!(u32).range(1..))]
    agents: u32,
    /// How many timed ticks each contender takes
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u16).range(1..))]
    turns: u16,
}

fn workload_names() -> PossibleValuesParser {
    RACES.iter().map(|race| race.0).chain(FIGURES.iter().map(|figure| figure.0)).into()
}

fn main() -> Result<(), Box<dyn Error>> {
    let Options { workloads, agents, turns } = Options::parse();
    if fsm_core::debug::ENABLED {
        eprintln!(
            "debug output is on, so the times mean nothing: use `cargo run --release -p fsm-benchmarks`"
        );
        fsm_core::debug::set_sink(|_| {});
    }
    let scale = Scale { agents: agents as usize, turns: turns.into() };
    let is_chosen = |name: &str| workloads.is_empty() || workloads.iter().any(|each| each == name);
    let mut out = std::io::stdout();
    for (row, (name, race)) in RACES.iter().filter(|race| is_chosen(race.0)).enumerate() {
        if row == 0 {
            writeln!(out, "| workload | changing | by hand, ns | {} |", COLUMNS.join(" | "))?;
            writeln!(out, "{}|", "|---".repeat(3 + COLUMNS.len()))?;
        }
        let results = race(scale).map_err(|error| format!("{name}: {error}"))?;
        let changing = 100.0 * results.changing;
        let each = results.baseline_seconds * 1e9 / f64::from(agents);
        let cells = COLUMNS.map(|column| {
            results.speed_ups.get(column).map_or_else(String::new, |ratio| format!("{ratio:.2}"))
        });
        writeln!(out, "| {name} | {changing:.1}% | {each:.1} | {} |", cells.join(" | "))?;
    }
    for (name, measure) in FIGURES.iter().filter(|figure| is_chosen(figure.0)) {
        writeln!(out, "\n{}", measure(scale).map_err(|error| format!("{name}: {error}"))?)?;
    }
    Ok(())
}
