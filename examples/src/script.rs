//! Input written down in advance, for headless runs and tests.

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

use crate::input::{Event, EventQueue};
use crate::{Demo, Input, STEP, log};

/// Key presses and clicks, which reach the game by the same path as a player's.
#[derive(Debug, Default)]
#[must_use]
pub struct Script {
    queue: EventQueue,
    steps: Vec<Input>,
}

impl Script {
    /// A script of no steps.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets `seconds` pass.
    #[expect(clippy::cast_sign_loss, reason = "a negative wait counts as none")]
    pub fn wait(mut self, seconds: f32) -> Self {
        let count = (seconds / STEP).round() as usize;
        self.steps.extend((0..count).map(|_| self.queue.next_input()));
        self
    }

    /// Presses `key` and keeps it down.
    pub fn press(self, key: KeyCode) -> Self {
        self.event(Event::Press(key))
    }

    /// Lets go of `key`.
    pub fn release(self, key: KeyCode) -> Self {
        self.event(Event::Release(key))
    }

    /// Holds `key` down for `seconds`.
    pub fn hold(self, key: KeyCode, seconds: f32) -> Self {
        self.press(key).wait(seconds).release(key)
    }

    /// Holds `key` down for one step.
    pub fn tap(self, key: KeyCode) -> Self {
        self.hold(key, STEP)
    }

    /// Clicks the field at `point`, which takes one step.
    pub fn click(self, point: Vec2) -> Self {
        self.event(Event::Click(point)).wait(STEP)
    }

    /// Moves the pointer to `point`.
    pub fn point(self, point: Vec2) -> Self {
        self.event(Event::Point(point))
    }

    fn event(mut self, event: Event) -> Self {
        self.queue.push(event);
        self
    }

    /// Plays the script, and returns the debug lines that the game's machines wrote.
    pub fn play(&self, game: &mut impl Demo) -> Vec<String> {
        self.watch(game, |_| {})
    }

    /// As [`Script::play`], and shows the game to `observer` after every step.
    pub fn watch<D: Demo>(&self, game: &mut D, mut observer: impl FnMut(&D)) -> Vec<String> {
        log::capture::<D>();
        for input in &self.steps {
            game.step(input);
            observer(game);
        }
        log::take()
    }
}
