//! What the demos share: a window, a fixed time step, input, hot reload, and scripted runs.
//!
//! To learn the library, read a demo's `ai.rs` and its file in `machines/` instead.

mod input;
mod launch;
pub mod log;
pub mod paint;
mod rules_file;
mod script;
mod window;

pub use input::Input;
pub use launch::run;
use macroquad::math::Vec2;
pub use rules_file::RulesFile;
pub use script::Script;

/// The length of every step, in seconds.
pub const STEP: f32 = 1.0 / 60.0;

/// The size of the playing field in pixels. The origin is at its top left.
pub const FIELD: Vec2 = Vec2::new(960.0, 480.0);

/// A game's logic. It draws nothing, so it also runs without a window.
pub trait Demo: Default + 'static {
    /// The window's title.
    const TITLE: &'static str;
    /// One line that lists the controls.
    const CONTROLS: &'static str;

    /// Whether the log shows this agent's changes of state. Some have too many to read.
    fn logs_changes_of(_agent: &str) -> bool {
        true
    }

    /// Advances the game by [`STEP`].
    fn step(&mut self, input: &Input);

    /// Picks up edits to the game's files. Only the window calls this, so scripted runs never vary.
    fn reload(&mut self) {}

    /// Starts again.
    fn restart(&mut self) {
        *self = Self::default();
    }

    /// What is played when there is no window.
    fn script() -> Script;
}
