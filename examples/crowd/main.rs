//! 100,000 guards in one `Crowd`, reacting to the pointer. Run it with `--release`.
//!
//! Start with `ai.rs` and `machines/watch.fsm`.

mod ai;
mod draw;
mod game;
#[cfg(test)]
mod tests;

fn main() -> std::process::ExitCode {
    fsm_examples::run(draw::game)
}
