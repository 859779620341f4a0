//! A guard that patrols, chases, attacks and flees, by conditions checked on every update.
//!
//! Start with `ai.rs` and `machines/guard.fsm`. Save that file while playing, and the guard
//! changes at once.

mod ai;
mod body;
mod draw;
mod game;
#[cfg(test)]
#[path = "../replay.rs"]
mod replay;
#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    fsm_examples::run(draw::game)
}
