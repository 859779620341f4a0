//! The soldier as an enum of its leaves and a `match`.

use std::convert::Infallible;

use super::game::State::{self, Chase, Flee, Idle, Patrol, Recover, Strike, Stunned, Windup};
use super::game::{Senses, Soldiers};
use super::tuning::Tuning;
use crate::game::Leaf;
use crate::rival::{Calls, Rival};

#[derive(Default)]
pub struct ByHand<T> {
    state: State,
    time: f32,
    unseen: f32,
    paused_state: State,
    paused_time: f32,
    distance: f32,
    health: f32,
    sees: bool,
    stunned: bool,
    tuning: T,
}

impl<T: Tuning> ByHand<T> {
    #[inline]
    fn think<const CALLS: bool>(&mut self, dt: f32, calls: &mut Calls<'_, CALLS>) {
        self.time += dt;
        let is_alert = self.tuning.sense(self.sees, dt);
        if self.stunned != (self.state == Stunned) {
            let before = (self.state, self.time);
            (self.state, self.time) =
                if self.stunned { (Stunned, 0.0) } else { (self.paused_state, self.paused_time) };
            (self.paused_state, self.paused_time) = before;
            self.unseen = 0.0;
            calls.change(before.0, self.state);
            return;
        }
        self.unseen = if self.sees { 0.0 } else { self.unseen + dt };
        let limits = *self.tuning.thresholds();
        let over = |length: f32| if T::CARRIES_OVER { (self.time - length).min(dt) } else { 0.0 };
        #[expect(clippy::match_same_arms, reason = "the order of the arms is their priority")]
        let (next, time) = match self.state {
            Stunned => return,
            Idle if self.time >= 2.0 => (Patrol, over(2.0)),
            Patrol if self.time >= 4.0 => (Idle, over(4.0)),
            Idle | Patrol if is_alert => (Chase, 0.0),
            Idle | Patrol => return,
            state if state != Flee && self.health < limits.flee_below => (Flee, 0.0),
            Chase if self.distance < limits.attack_within => (Windup, 0.0),
            Windup if self.time >= limits.windup_time => (Strike, over(limits.windup_time)),
            Strike if self.time >= 0.25 => (Recover, over(0.25)),
            Recover if self.time >= 1.0 && self.tuning.repeats() => (Windup, over(1.0)),
            Windup | Strike | Recover if self.distance > limits.chase_beyond => (Chase, 0.0),
            Flee if self.health > limits.return_above => (Chase, 0.0),
            _ if self.unseen >= 1.0 => (Idle, 0.0),
            _ => return,
        };
        calls.change(self.state, next);
        if next == Strike {
            self.tuning.strike();
        }
        (self.state, self.time) = (next, time);
    }
}

impl<T: Tuning> Rival<Soldiers> for ByHand<T> {
    fn of_kind(kind: usize) -> Self {
        Self { tuning: T::of_kind(kind), ..Self::default() }
    }

    fn receive(&mut self, _: Infallible) {}

    #[inline]
    fn update<const CALLS: bool>(&mut self, senses: Senses, dt: f32, mut calls: Calls<'_, CALLS>) {
        Senses {
            distance: self.distance,
            health: self.health,
            sees: self.sees,
            stunned: self.stunned,
        } = senses;
        self.think(dt, &mut calls);
        calls.update(self.state, dt);
    }

    fn leaves(&self) -> u32 {
        self.state.bit()
    }
}
