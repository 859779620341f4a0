//! Two heroes, one of them the computer's, whose states react to messages.
//!
//! Start with `ai.rs` and `machines/platformer.fsm`.

mod ai;
mod body;
mod draw;
mod game;
mod pilot;
#[cfg(test)]
#[path = "../replay.rs"]
mod replay;
#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    fsm_examples::run(draw::game)
}
