//! The bosses' inputs: on each tick, one in 128 gets new values and one in 32 a message.

use fastrand::Rng;
use fsm_core::{
    Crowd, Definition, LoadedMarker, LookupError, MessageHandle, Parameter, Standalone,
    StateMachine,
};

use crate::game::{Game, Leaf};

#[derive(Clone, Copy, Debug)]
pub enum State {
    Walk,
    Fly,
    Ready,
    Slam,
    Rage,
    Stunned,
    Dead,
}

impl Leaf for State {
    const ALL: &[Self] =
        &[Self::Walk, Self::Fly, Self::Ready, Self::Slam, Self::Rage, Self::Stunned, Self::Dead];

    fn index(self) -> usize {
        self as usize
    }
}

#[derive(Clone, Copy, Default)]
pub struct Senses {
    pub health: f32,
    pub grounded: bool,
}

#[derive(Clone, Copy)]
pub enum Event {
    Stun,
    Reset,
    Strike,
}

#[derive(Clone, Copy)]
pub struct Handles<Marker, Message> {
    pub health: Parameter<Marker, f32>,
    pub grounded: Parameter<Marker, bool>,
    pub stun: Message,
    pub reset: Message,
    pub strike: Message,
}

pub struct Bosses {
    rng: Rng,
    healths: Vec<f32>,
    footings: Vec<bool>,
    messages: Vec<(usize, Event)>,
}

impl Bosses {
    pub fn new(agents: usize) -> Self {
        Self {
            rng: Rng::with_seed(1),
            healths: vec![100.0; agents],
            footings: vec![true; agents],
            messages: Vec::new(),
        }
    }
}

impl Game for Bosses {
    type State = State;
    type Senses = Senses;
    type Event = Event;
    type Handles<Marker: Copy, Message: Copy> = Handles<Marker, Message>;

    fn advance(&mut self) {
        let agents = self.healths.len();
        for _ in 0..agents.div_ceil(128) {
            let agent = self.rng.usize(..agents);
            // One in fifty dies.
            self.healths[agent] = 100.0 * self.rng.f32() - 2.0;
            self.footings[agent] = self.rng.bool();
        }
        self.messages.clear();
        for _ in 0..agents.div_ceil(32) {
            let event = match self.rng.u8(..16) {
                0 => Event::Stun,
                1 | 2 => Event::Reset,
                _ => Event::Strike,
            };
            self.messages.push((self.rng.usize(..agents), event));
        }
    }

    #[inline]
    fn senses(&self) -> impl Iterator<Item = Senses> {
        let columns = self.healths.iter().zip(&self.footings);
        columns.map(|(&health, &grounded)| Senses { health, grounded })
    }

    fn events(&self) -> &[(usize, Event)] {
        &self.messages
    }

    fn look_up(
        definition: &Definition,
    ) -> Result<Handles<LoadedMarker, MessageHandle>, LookupError> {
        Ok(Handles {
            health: definition.parameter("health")?,
            grounded: definition.parameter("grounded")?,
            stun: definition.message("stun")?,
            reset: definition.message("reset")?,
            strike: definition.message("strike")?,
        })
    }

    #[inline(always)]
    fn write<M: StateMachine, Message: Copy>(
        agent: &mut M,
        handles: Handles<M::Marker, Message>,
        senses: Senses,
    ) {
        agent.set(handles.health, senses.health);
        agent.set(handles.grounded, senses.grounded);
    }

    fn write_columns<M: Standalone<Value = ()>, Message: Copy>(
        &self,
        crowd: &mut Crowd<M>,
        handles: Handles<M::Marker, Message>,
    ) {
        crowd.column_mut(handles.health).copy_from_slice(&self.healths);
        crowd.column_mut(handles.grounded).copy_from_slice(&self.footings);
    }

    #[inline(always)]
    fn deliver<M: StateMachine, Message: Copy + Into<M::Message>>(
        agent: &mut M,
        handles: Handles<M::Marker, Message>,
        event: Event,
    ) {
        let message = match event {
            Event::Stun => handles.stun,
            Event::Reset => handles.reset,
            Event::Strike => handles.strike,
        };
        agent.send(message, &mut ());
    }
}
