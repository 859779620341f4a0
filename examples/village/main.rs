//! Workers whose tasks push smaller tasks onto a stack.
//!
//! Start with `ai.rs` and `machines/worker.fsm`.

mod ai;
mod draw;
mod game;
mod land;
#[cfg(test)]
#[path = "../replay.rs"]
mod replay;
#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    fsm_examples::run(draw::game)
}
