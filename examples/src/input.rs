//! Carries input from frames, which come at any rate, to fixed steps.

use std::collections::VecDeque;

use macroquad::input::KeyCode;
use macroquad::math::Vec2;

/// What the player does during one step.
#[derive(Clone, Debug, Default)]
pub struct Input {
    held: Vec<KeyCode>,
    pressed: Option<KeyCode>,
    click: Option<Vec2>,
    pointer: Option<Vec2>,
}

impl Input {
    /// Whether `key` is down. Even the shortest tap is down for one step.
    pub fn held(&self, key: KeyCode) -> bool {
        self.held.contains(&key)
    }

    /// Whether `key` has just gone down. This is true in exactly one step for each press.
    pub fn pressed(&self, key: KeyCode) -> bool {
        self.pressed == Some(key)
    }

    /// -1, 0 or 1, from a pair of opposite keys.
    pub fn axis(&self, negative: KeyCode, positive: KeyCode) -> f32 {
        f32::from(self.held(positive)) - f32::from(self.held(negative))
    }

    /// Where the field has just been clicked.
    pub fn click(&self) -> Option<Vec2> {
        self.click
    }

    /// Where the pointer is, once it has moved. It may be off the field.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Event {
    Press(KeyCode),
    Release(KeyCode),
    Click(Vec2),
    Point(Vec2),
}

/// Events that no step has seen yet. A frame may run no step or several, so reading the keyboard
/// once a frame would lose some presses and repeat others.
#[derive(Debug, Default)]
pub(crate) struct EventQueue {
    events: VecDeque<Event>,
    held: Vec<KeyCode>,
    pointer: Option<Vec2>,
}

impl EventQueue {
    pub(crate) fn push(&mut self, event: Event) {
        self.events.push_back(event);
    }

    /// The next step's input. It ends at the first press or click, so that each gets its own step.
    pub(crate) fn next_input(&mut self) -> Input {
        let mut input = Input::default();
        while let Some(event) = self.events.pop_front() {
            match event {
                Event::Release(key) => {
                    self.held.retain(|&held| held != key);
                    continue;
                }
                Event::Point(point) => {
                    self.pointer = Some(point);
                    continue;
                }
                Event::Press(key) => {
                    self.held.push(key);
                    input.pressed = Some(key);
                }
                Event::Click(point) => input.click = Some(point),
            }
            break;
        }
        input.held.clone_from(&self.held);
        input.pointer = self.pointer;
        input
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether H is pressed, and whether it is held, in each of three steps.
    fn steps_after(events: &[Event]) -> [(bool, bool); 3] {
        let mut queue =
            EventQueue { events: events.iter().copied().collect(), ..EventQueue::default() };
        std::array::from_fn(|_| queue.next_input())
            .map(|input| (input.pressed(KeyCode::H), input.held(KeyCode::H)))
    }

    #[test]
    fn a_held_key_is_pressed_once() {
        let steps = steps_after(&[Event::Press(KeyCode::H)]);
        assert_eq!(steps, [(true, true), (false, true), (false, true)]);
    }

    #[test]
    fn two_taps_within_one_frame_both_count() {
        let tap = [Event::Press(KeyCode::H), Event::Release(KeyCode::H)];
        assert_eq!(steps_after(&[tap, tap].concat()), [(true, true), (true, true), (false, false)]);
    }
}
