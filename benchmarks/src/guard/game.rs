//! The guards' inputs: everyone moves, and a chosen share get random values on each tick.

use fastrand::Rng;
use fsm_core::{
    Crowd, Definition, LoadedMarker, LookupError, Parameter, Standalone, StateMachine, Trigger,
};

use crate::callbacks::Body;
use crate::game::{Game, Leaf, sway};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum State {
    #[default]
    Patrol,
    Chase,
    Attack,
    Flee,
}

impl Leaf for State {
    const ALL: &[Self] = &[Self::Patrol, Self::Chase, Self::Attack, Self::Flee];

    #[inline]
    fn index(self) -> usize {
        self as usize
    }

    #[inline]
    fn act(self, body: &mut Body, dt: f32) {
        match self {
            Self::Patrol => body.position += dt,
            Self::Chase => {
                body.position += 3.0 * dt;
                body.energy -= dt;
            }
            Self::Attack => body.energy += body.position * dt,
            Self::Flee => body.position -= 2.0 * dt,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Senses {
    pub distance: f32,
    pub health: f32,
    pub sees: bool,
}

#[derive(Clone, Copy)]
pub struct Hit;

/// All that a rival's rules read.
#[derive(Default)]
pub struct Facts {
    pub senses: Senses,
    pub was_hit: bool,
    pub time: f32,
}

#[derive(Clone, Copy)]
pub struct Handles<Marker> {
    pub distance: Parameter<Marker, f32>,
    pub health: Parameter<Marker, f32>,
    pub sees: Parameter<Marker, bool>,
    pub was_hit: Trigger<Marker>,
}

pub struct Guards {
    rng: Rng,
    share_redrawn: f32,
    step: f32,
    distances: Vec<f32>,
    healths: Vec<f32>,
    sightings: Vec<bool>,
    hits: Vec<(usize, Hit)>,
}

impl Guards {
    pub fn new(agents: usize, share_redrawn: f32) -> Self {
        Self {
            rng: Rng::with_seed(1),
            share_redrawn,
            step: 0.01,
            distances: vec![100.0; agents],
            healths: vec![100.0; agents],
            sightings: vec![false; agents],
            hits: Vec::new(),
        }
    }
}

impl Game for Guards {
    type State = State;
    type Senses = Senses;
    type Event = Hit;
    type Handles<Marker: Copy, Message: Copy> = Handles<Marker>;

    fn advance(&mut self) {
        self.hits.clear();
        for agent in 0..self.distances.len() {
            if self.rng.f32() < self.share_redrawn {
                self.distances[agent] = 3.0 * self.rng.f32();
                self.healths[agent] = 100.0 * self.rng.f32();
                self.sightings[agent] = self.rng.bool();
                self.hits.extend((self.rng.u8(..10) == 0).then_some((agent, Hit)));
            }
        }
        sway(&mut self.distances, &mut self.step);
    }

    #[inline]
    fn senses(&self) -> impl Iterator<Item = Senses> {
        let columns = self.distances.iter().zip(&self.healths).zip(&self.sightings);
        columns.map(|((&distance, &health), &sees)| Senses { distance, health, sees })
    }

    fn events(&self) -> &[(usize, Hit)] {
        &self.hits
    }

    fn look_up(definition: &Definition) -> Result<Handles<LoadedMarker>, LookupError> {
        Ok(Handles {
            distance: definition.parameter("distanceToPlayer")?,
            health: definition.parameter("health")?,
            sees: definition.parameter("canSeePlayer")?,
            was_hit: definition.trigger("wasHit")?,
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
    }

    fn write_columns<M: Standalone<Value = ()>, Message: Copy>(
        &self,
        crowd: &mut Crowd<M>,
        handles: Handles<M::Marker>,
    ) {
        crowd.column_mut(handles.distance).copy_from_slice(&self.distances);
        crowd.column_mut(handles.health).copy_from_slice(&self.healths);
        crowd.column_mut(handles.sees).copy_from_slice(&self.sightings);
    }

    #[inline(always)]
    fn deliver<M: StateMachine, Message: Copy + Into<M::Message>>(
        agent: &mut M,
        handles: Handles<M::Marker>,
        _: Hit,
    ) {
        agent.trigger(handles.was_hit);
    }
}
