//! How long a file takes from bytes to rendered diagnostics, analysis included.
//!
//! `cargo bench -p fsm-lang` runs the typical machines, and `cargo bench -p fsm-lang -- extreme`
//! the shapes that push one limit each. Any part of a name selects.

use std::env;
use std::time::{Duration, Instant};

#[path = "../tests/suite/large.rs"]
mod large;

use large::{machine, repeat};

type Text = fn() -> String;

const CASES: &[(&str, Text)] = &[
    ("typical: 500 states", || typical(500)),
    ("typical: 5,000 states", || typical(5_000)),
    ("typical: 50,000 states", || typical(50_000)),
    ("typical: animator of 400 states", || {
        large::animator(400, |i| format!("anim == {i} and speed < {}", i + 1), "")
    }),
    ("extreme: most states", || large::states(65_535)),
    ("extreme: most transitions in one state", || large::transitions(262_144)),
    ("extreme: anyState to every state", any_state_to_all),
    ("extreme: 127 regions of 500 states", || regions(127, 500)),
    ("extreme: 2 regions of 30,000 states", || regions(2, 30_000)),
    ("extreme: 32 levels over 250,000 waits", deep_waits),
    ("extreme: ring of pushes", || ring(65_000, r#"push = "@", conditions = "b""#)),
    ("extreme: ring that flickers", || ring(65_000, r#"to = "@", conditions = "b""#)),
    ("extreme: chain of and", || large::condition(&("b&&".repeat(5_500_000) + "b"))),
    ("extreme: runs of not", || {
        large::condition(&(("!".repeat(199) + "b&&").repeat(80_000) + "b"))
    }),
    ("extreme: chain of or", || {
        large::condition(&(repeat(1_300_000, |i| format!("x=={i}||")) + "b"))
    }),
    ("extreme: list of numbers", || {
        format!("{{states={{A={{}}}},name={{{}}}}}", "1,".repeat(8_000_000))
    }),
    ("extreme: constants", || repeat(700_000, |i| format!("local c{i}={i} ")) + "{states={A={x}}}"),
    ("extreme: a typo in each state", || ring(65_000, r#"to = "@x", conditions = "b""#)),
    ("extreme: one typo, from a constant", repeated_typo),
    ("extreme: unclosed quotes", || format!("{{{}", "\"\\\",".repeat(4_000_000))),
    ("extreme: half-curly quotes", || format!("{{{}", "\"a”,\\".repeat(2_000_000))),
];

/// Groups of ten states with three transitions each, which give no warning.
fn typical(states: usize) -> String {
    let groups = states / 10;
    let group = |group: usize| {
        let children = repeat(9, |i| {
            let (next, far) = ((i + 1) % 9, (group * 7 + i) % groups);
            format!(
                r#"
        S{group}x{i} = {{ transitions = {{
            {{ to = "S{group}x{next}", conditions = {{ {{ "x", ">", {i}.5 }} }}, minimumTimeInState = 0.5 }},
            {{ to = "G{far}", conditions = "t and (n == {i} or not b)" }},
            {{ to = "S{group}x0", conditions = "x < -1 and n > {i}", heldFor = 1 }},
        }} }},"#
            )
        });
        let next = (group + 1) % groups;
        format!(
            r#"
    G{group} = {{ transitions = {{ {{ to = "G{next}", conditions = "t" }} }}, states = {{{children}
    }} }},"#
        )
    };
    machine("", &repeat(groups, group))
}

fn ring(states: usize, transition: &str) -> String {
    let state = |i: usize| {
        let transition = transition.replace('@', &format!("S{}", (i + 1) % states));
        format!("S{i} = {{ transitions = {{ {{ {transition} }} }} }},\n")
    };
    machine("", &repeat(states, state))
}

fn any_state_to_all() -> String {
    let list = repeat(65_000, |i| format!("{{ to = \"S{i}\", conditions = \"n == {i}\" }},\n"));
    machine(&format!("anyState = {{ {list} }},"), &repeat(65_000, |i| format!("S{i} = {{}},\n")))
}

fn regions(count: usize, states: usize) -> String {
    let region = |region| {
        let state = |i: usize| {
            let next = format!("R{region}x{}", (i + 1) % states);
            format!(
                "R{region}x{i} = {{ transitions = {{ {{ to = '{next}', conditions = 'n == {i}' }} }} }},\n"
            )
        };
        format!("R{region} = {{ states = {{ {} }} }},\n", repeat(states, state))
    };
    let regions = repeat(count, region);
    machine("", &format!("All = {{ parallel = true, states = {{ {regions} }} }}"))
}

fn deep_waits() -> String {
    let list = repeat(250_000, |i| format!("{{to='S0',minimumTimeInState={i}}},\n"));
    large::nested(32, &format!("transitions = {{ {list} }}"))
}

fn repeated_typo() -> String {
    let states = repeat(60_000, |i| format!("S{i} = {{ transitions = list }},\n"));
    format!("local list = {{ {{ too = 'Nowhere' }}, {{ to = 'S' }} }} {}", machine("", &states))
}

fn main() {
    let filter = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let filter = filter.as_deref().unwrap_or("typical");
    for (name, text) in CASES.iter().filter(|(name, _)| name.contains(filter)) {
        let text = text();
        let (mut best, mut outcome, begun) = (Duration::MAX, String::new(), Instant::now());
        while begun.elapsed() < Duration::from_secs(2) {
            let start = Instant::now();
            outcome = compile(&text);
            best = best.min(start.elapsed());
        }
        println!("{name:42} {:6} KiB {best:10.1?}  {outcome}", text.len() >> 10);
    }
}

fn compile(text: &str) -> String {
    let (report, kind) = match fsm_lang::compile("large.fsm", text.as_bytes()) {
        Ok(accepted) => (accepted.warnings, "warnings"),
        Err(rejected) => (rejected.errors, "errors"),
    };
    std::hint::black_box(report.render(false));
    let first = report.diagnostics.first().map_or("", |first| first.code.name());
    format!("{} {kind} {first}", report.diagnostics.len())
}
