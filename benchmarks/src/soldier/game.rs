//! The soldiers' inputs: everyone moves, and one in 128 meets a new situation on each tick.

use std::convert::Infallible;

use fastrand::Rng;
use fsm_core::{Crowd, Definition, LoadedMarker, LookupError, Parameter, Standalone, StateMachine};

use crate::callbacks::Body;
use crate::game::{Game, Leaf, sway};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Idle,
    Patrol,
    Chase,
    Windup,
    Strike,
    Recover,
    Flee,
    Stunned,
}

impl Leaf for State {
    const ALL: &[Self] = {
        use State::{Chase, Flee, Idle, Patrol, Recover, Strike, Stunned, Windup};
        &[Idle, Patrol, Chase, Windup, Strike, Recover, Flee, Stunned]
    };

    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    #[inline]
    fn act(self, body: &mut Body, dt: f32) {
        match self {
            Self::Idle | Self::Recover => body.energy += dt,
            Self::Patrol => body.position += dt,
            Self::Chase => {
                body.position += 3.0 * dt;
                body.energy -= dt;
            }
            Self::Strike => body.energy -= 5.0 * dt,
            Self::Flee => body.position -= 2.0 * dt,
            Self::Windup | Self::Stunned => {}
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Senses {
    pub distance: f32,
    pub health: f32,
    pub sees: bool,
    pub stunned: bool,
}

#[derive(Clone, Copy)]
pub struct Handles<Marker> {
    pub distance: Parameter<Marker, f32>,
    pub health: Parameter<Marker, f32>,
    pub sees: Parameter<Marker, bool>,
    pub stunned: Parameter<Marker, bool>,
}

/// Distance, health, and whether the player is seen.
const SITUATIONS: [(f32, f32, bool); 5] = [
    (9.0, 90.0, false),
    (9.0, 90.0, false),
    (3.0, 90.0, true),
    (0.5, 90.0, true),
    (3.0, 10.0, true),
];

pub struct Soldiers {
    rng: Rng,
    step: f32,
    distances: Vec<f32>,
    healths: Vec<f32>,
    sightings: Vec<bool>,
    stuns: Vec<bool>,
}

impl Soldiers {
    pub fn new(agents: usize) -> Self {
        Self {
            rng: Rng::with_seed(1),
            step: 0.01,
            distances: vec![100.0; agents],
            healths: vec![100.0; agents],
            sightings: vec![false; agents],
            stuns: vec![false; agents],
        }
    }
}

impl Game for Soldiers {
    type State = State;
    type Senses = Senses;
    type Event = Infallible;
    type Handles<Marker: Copy, Message: Copy> = Handles<Marker>;

    fn advance(&mut self) {
        let agents = self.distances.len();
        for _ in 0..agents.div_ceil(128) {
            let agent = self.rng.usize(..agents);
            (self.distances[agent], self.healths[agent], self.sightings[agent]) =
                SITUATIONS[self.rng.usize(..SITUATIONS.len())];
            self.stuns[agent] = self.rng.u8(..10) == 0;
        }
        sway(&mut self.distances, &mut self.step);
    }

    #[inline]
    fn senses(&self) -> impl Iterator<Item = Senses> {
        let numbers = self.distances.iter().zip(&self.healths);
        numbers.zip(self.sightings.iter().zip(&self.stuns)).map(
            |((&distance, &health), (&sees, &stunned))| Senses { distance, health, sees, stunned },
        )
    }

    fn events(&self) -> &[(usize, Infallible)] {
        &[]
    }

    fn look_up(definition: &Definition) -> Result<Handles<LoadedMarker>, LookupError> {
        Ok(Handles {
            distance: definition.parameter("distance")?,
            health: definition.parameter("health")?,
            sees: definition.parameter("sees")?,
            stunned: definition.parameter("stunned")?,
        })
    }

    #[inline(always)]
    fn write<M: StateMachine, Message: Copy>(
        agent: &mut M,
        handles: Handles<M::Marker>,
        senses: Senses,
    ) {
        agent.set(handles.distance, senses.distance);
        agent.set(handles.health, senses.health);
        agent.set(handles.sees, senses.sees);
        agent.set(handles.stunned, senses.stunned);
    }

    fn write_columns<M: Standalone<Value = ()>, Message: Copy>(
        &self,
        crowd: &mut Crowd<M>,
        handles: Handles<M::Marker>,
    ) {
        crowd.column_mut(handles.distance).copy_from_slice(&self.distances);
        crowd.column_mut(handles.health).copy_from_slice(&self.healths);
        crowd.column_mut(handles.sees).copy_from_slice(&self.sightings);
        crowd.column_mut(handles.stunned).copy_from_slice(&self.stuns);
    }

    fn deliver<M: StateMachine, Message: Copy + Into<M::Message>>(
        _: &mut M,
        _: Handles<M::Marker>,
        _: Infallible,
    ) {
    }
}
