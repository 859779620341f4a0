//! What a game supplies: seeded inputs, and the way to hand them to this library's machines.

use std::fmt::Debug;

use fsm_core::{
    Crowd, Definition, LoadedMarker, LookupError, MessageHandle, Standalone, StateMachine,
};

use crate::callbacks::Body;

/// A power of two, so that `f32` timers and whole nanoseconds end every wait on the same tick.
pub const DT: f32 = 1.0 / 64.0;

/// The game's own enum of a machine's innermost states, named as in the file.
pub trait Leaf: Copy + Debug + 'static {
    const ALL: &[Self];

    fn index(self) -> usize;

    /// The `update` callback, for a game that is raced with callbacks.
    fn act(self, _body: &mut Body, _dt: f32) {}

    fn bit(self) -> u32 {
        1 << self.index()
    }
}

/// Every agent's inputs for the present tick, by column.
pub trait Game: 'static {
    type State: Leaf;
    /// One agent's inputs, all of which are written on every tick.
    type Senses;
    /// A message or trigger, which only some agents get.
    type Event: Copy;
    type Handles<Marker: Copy, Message: Copy>: Copy;

    /// Draws the next tick's inputs. This is not timed.
    fn advance(&mut self);

    fn senses(&self) -> impl Iterator<Item = Self::Senses>;

    /// Each with its agent. They are delivered before the senses are written.
    fn events(&self) -> &[(usize, Self::Event)];

    fn look_up(
        definition: &Definition,
    ) -> Result<Self::Handles<LoadedMarker, MessageHandle>, LookupError>;

    fn write<M: StateMachine, Message: Copy>(
        agent: &mut M,
        handles: Self::Handles<M::Marker, Message>,
        senses: Self::Senses,
    );

    fn write_columns<M: Standalone<Value = ()>, Message: Copy>(
        &self,
        crowd: &mut Crowd<M>,
        handles: Self::Handles<M::Marker, Message>,
    );

    fn deliver<M: StateMachine, Message: Copy + Into<M::Message>>(
        agent: &mut M,
        handles: Self::Handles<M::Marker, Message>,
        event: Self::Event,
    );
}

/// Moves everyone a little, to and fro, so that no distance is ever what it was a tick ago.
pub fn sway(distances: &mut [f32], step: &mut f32) {
    for distance in distances {
        *distance += *step;
    }
    *step = -*step;
}

/// Which of three kinds an agent is, where a workload has them. They are mixed at random.
pub fn kind_of(agent: usize) -> usize {
    fastrand::Rng::with_seed(agent as u64).usize(..3)
}
