//! A duel with one of three bosses, whose health, poise, dice, attacks and phases are all in one file.
//!
//! Start with `machines/warden.fsm`, its `parts/attack.fsm`, and `boss.rs`. Save either file, or the
//! player's `machines/duelist.fsm`, while playing, and the fight changes at once. `fsm attach` shows
//! both fighters as they fight.

mod arena;
mod boss;
mod draw;
mod game;
mod hud;
mod pilot;
mod player;
#[cfg(test)]
mod tests;
mod zone;

fn main() -> std::process::ExitCode {
    fsm_examples::run(draw::game)
}
