//! What the callbacks work on, in the rows that have them.

use crate::game::Leaf;

/// One agent's data, for the `update` callback.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Body {
    pub position: f32,
    pub energy: f32,
}

/// How often each leaf was entered and exited.
#[derive(Clone, Default, PartialEq)]
pub struct Tally {
    enters: [u32; 8],
    exits: [u32; 8],
}

impl Tally {
    #[inline]
    pub fn enter(&mut self, state: impl Leaf) {
        self.enters[state.index()] += 1;
    }

    #[inline]
    pub fn exit(&mut self, state: impl Leaf) {
        self.exits[state.index()] += 1;
    }

    pub fn add(&mut self, other: &Self) {
        self.enters.iter_mut().zip(other.enters).for_each(|(sum, more)| *sum += more);
        self.exits.iter_mut().zip(other.exits).for_each(|(sum, more)| *sum += more);
    }
}

/// All that a population's callbacks have done.
#[derive(Clone, PartialEq)]
pub struct Effects {
    pub tally: Tally,
    pub bodies: Vec<Body>,
}

impl Effects {
    pub fn new(agents: usize) -> Self {
        Self { tally: Tally::default(), bodies: vec![Body::default(); agents] }
    }
}
