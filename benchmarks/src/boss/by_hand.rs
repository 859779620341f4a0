//! The boss as an enum for each region. They keep their values through a stun, which is its history.

use super::game::{Bosses, Event, Senses, State};
use crate::game::Leaf;
use crate::rival::{Calls, Rival};

#[derive(Clone, Copy, Default)]
enum Mode {
    #[default]
    Fight,
    Stunned,
    Dead,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Legs {
    #[default]
    Walk,
    Fly,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Arms {
    #[default]
    Ready,
    Slam,
    Rage,
}

#[derive(Default)]
pub struct ByHand {
    mode: Mode,
    legs: Legs,
    arms: Arms,
    /// Since the slam or the stun began: the two waits never run together.
    time: f32,
    senses: Senses,
}

impl ByHand {
    #[inline]
    fn fight(&mut self) {
        match self.legs {
            Legs::Walk if !self.senses.grounded => self.legs = Legs::Fly,
            Legs::Fly if self.senses.grounded => self.legs = Legs::Walk,
            _ => {}
        }
        match self.arms {
            Arms::Ready | Arms::Slam if self.senses.health < 30.0 => self.arms = Arms::Rage,
            Arms::Slam if self.time >= 0.5 => self.arms = Arms::Ready,
            Arms::Rage if self.senses.health > 50.0 => self.arms = Arms::Ready,
            _ => {}
        }
    }
}

impl Rival<Bosses> for ByHand {
    #[inline]
    fn receive(&mut self, event: Event) {
        match (self.mode, event) {
            (Mode::Fight, Event::Stun) => (self.mode, self.time) = (Mode::Stunned, 0.0),
            (Mode::Fight | Mode::Dead, Event::Reset) => {
                (self.mode, self.legs, self.arms) = (Mode::Fight, Legs::Walk, Arms::Ready);
            }
            (Mode::Fight, Event::Strike) if self.arms == Arms::Ready && self.legs == Legs::Fly => {
                (self.arms, self.time) = (Arms::Slam, 0.0);
            }
            _ => {}
        }
    }

    #[inline]
    fn update<const CALLS: bool>(&mut self, senses: Senses, dt: f32, _: Calls<'_, CALLS>) {
        self.senses = senses;
        self.time += dt;
        match self.mode {
            _ if self.senses.health <= 0.0 => self.mode = Mode::Dead,
            Mode::Fight => self.fight(),
            Mode::Stunned if self.time >= 1.0 => (self.mode, self.time) = (Mode::Fight, 0.0),
            Mode::Stunned | Mode::Dead => {}
        }
    }

    fn leaves(&self) -> u32 {
        let legs = match self.legs {
            Legs::Walk => State::Walk,
            Legs::Fly => State::Fly,
        };
        let arms = match self.arms {
            Arms::Ready => State::Ready,
            Arms::Slam => State::Slam,
            Arms::Rage => State::Rage,
        };
        match self.mode {
            Mode::Fight => legs.bit() | arms.bit(),
            Mode::Stunned => State::Stunned.bit(),
            Mode::Dead => State::Dead.bit(),
        }
    }
}
