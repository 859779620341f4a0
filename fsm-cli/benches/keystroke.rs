//! What a keystroke costs `fsm lsp`, against `fsm check` of the same file. Both are timed from
//! outside their processes, in turn.

#[path = "../tests/command/lsp/client.rs"]
mod client;

use std::fmt::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use client::{Client, at, uri};

const ROUNDS: usize = 41;
/// Inside the string of the machine's `anyState`.
const CURSOR: (usize, usize) = (1, 59);

/// A ring of phases, each of ten states on three levels.
fn machine(states: usize) -> Result<String, std::fmt::Error> {
    let mut text = String::from(
        "return {\n    anyState = { { to = 'Dead', conditions = 'health <= 0.00' } },
    parameters = { distance = 'float', health = { type = 'float', default = 100 }, sees = 'bool' },
    messages = { 'alarm', hit = { damage = 'float' } },
    states = {\n",
    );
    for phase in 0..states / 10 {
        let next = (phase + 1) % (states / 10);
        writeln!(
            text,
            "Phase{phase} = {{ transitions = {{ {{ on = 'hit', to = 'Phase{next}', conditions = 'hit.damage > {phase}' }} }}, states = {{"
        )?;
        for step in 0..3 {
            let (this, next) = (format!("{phase}x{step}"), format!("{phase}x{}", (step + 1) % 3));
            writeln!(
                text,
                "Move{this} = {{ transitions = {{ {{ on = 'alarm', to = 'Move{next}' }} }}, states = {{
    Aim{this} = {{ transitions = {{ {{ to = 'Fire{this}', conditions = 'sees and distance < {phase}.{step}' }} }} }},
    Fire{this} = {{ duration = 0.5, next = 'Move{next}' }},\n}} }},"
            )?;
        }
        text += "} },\n";
    }
    Ok(text + "Dead = { final = true } } }\n")
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("| states | check, ms | diagnostics | with completion | with colours too |");
    for states in [80, 800] {
        let (folder, text) = (tempfile::tempdir()?, machine(states)?);
        let path = folder.path().join("enemy.fsm");
        std::fs::write(&path, &text)?;
        let (mut client, file) = (Client::start(folder.path()), uri(&path));
        client.open(&file, &text);
        assert_eq!(client.diagnostics(&file)["diagnostics"], serde_json::json!([]));
        let (mut columns, mut version) = ([const { Vec::new() }; 4], 1);
        for _ in 0..ROUNDS {
            let mut check = Command::new(env!("CARGO_BIN_EXE_fsm"));
            check.arg("check").arg(&path).stderr(Stdio::null());
            let baseline = milliseconds(|| assert!(check.status().unwrap().success()));
            columns[0].push(baseline);
            for (requests, column) in columns[1..].iter_mut().enumerate() {
                version += 1;
                let time = milliseconds(|| {
                    client.edit(&file, version, CURSOR, 1, &(version % 10).to_string());
                    for method in
                        &["textDocument/completion", "textDocument/semanticTokens/full"][..requests]
                    {
                        client.ask(method, at(&file, (CURSOR.0, 48))).unwrap();
                    }
                    assert_eq!(client.diagnostics(&file)["diagnostics"], serde_json::json!([]));
                });
                column.push(time / baseline);
            }
        }
        let medians = columns.map(|mut column| {
            column.sort_by(f64::total_cmp);
            format!("{:.2}", column[ROUNDS / 2])
        });
        println!("| {states} | {} |", medians.join(" | "));
    }
    Ok(())
}
