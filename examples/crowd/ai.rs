//! The guards' minds are one crowd, and their bodies a list in the same order.

use fsm_core::Crowd;
use fsm_core::prelude::*;
use macroquad::math::Vec2;

fsm_core::include_fsm!("machines/watch.fsm");

pub use watch::State;

/// How far a guard strolls from its post.
const BEAT: f32 = 6.0;

pub struct Body {
    pub position: Vec2,
    pub post: Vec2,
    /// A copy, so that moving and drawing read one list.
    pub state: State,
    heading: Vec2,
}

#[derive(Default)]
pub struct Guards {
    pub minds: Crowd<watch::Machine>,
    pub bodies: Vec<Body>,
}

impl Guards {
    /// `patience` is how many seconds this guard stares before it gives chase.
    pub fn add(&mut self, post: Vec2, heading: Vec2, patience: f32) {
        let mut mind = watch::Machine::new();
        mind.set(watch::PATIENCE, patience);
        self.bodies.push(Body { position: post, post, state: mind.state(), heading });
        self.minds.push(mind);
    }

    /// Fills in the parameters, a column at a time.
    pub fn sense(&mut self, pointer: Vec2) {
        for (distance, body) in self.minds.column_mut(watch::DISTANCE).iter_mut().zip(&self.bodies)
        {
            *distance = body.position.distance(pointer);
        }
        for (at_post, body) in self.minds.column_mut(watch::AT_POST).iter_mut().zip(&self.bodies) {
            *at_post = body.position.distance_squared(body.post) < 1.0;
        }
    }

    pub fn startle(&mut self, center: Vec2, radius: f32) {
        for (index, body) in self.bodies.iter().enumerate() {
            if body.position.distance(center) < radius {
                self.minds.trigger(index, watch::STARTLED);
            }
        }
    }

    pub fn think(&mut self, pointer: Vec2, dt: f32) {
        self.minds.update(dt, &mut Scene { bodies: &mut self.bodies, pointer });
    }

    pub fn walk(&mut self, pointer: Vec2, dt: f32) {
        for Body { position, post, state, heading } in &mut self.bodies {
            *position = match state {
                State::Patrol => {
                    if (*position - *post).dot(*heading) > BEAT {
                        *heading = -*heading;
                    }
                    *position + *heading * (5.0 * dt)
                }
                State::Alert => *position,
                State::Chase => position.move_towards(pointer, 70.0 * dt),
                State::Flee => *position + *heading * (130.0 * dt),
                State::Return => position.move_towards(*post, 50.0 * dt),
            };
        }
    }
}

/// What the states need, lent to the crowd for one update.
struct Scene<'a> {
    bodies: &'a mut [Body],
    pointer: Vec2,
}

impl Behavior<watch::Machine> for Scene<'_> {
    fn enter(&mut self, state: State, cx: &mut Context<'_, watch::Machine>) {
        let body = &mut self.bodies[cx.agent()];
        body.state = state;
        if state == State::Flee {
            body.heading = (body.position - self.pointer).normalize_or(body.heading);
        }
    }
}
