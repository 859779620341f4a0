//! A population of agents that do not use this library.

use crate::callbacks::{Body, Effects, Tally};
use crate::game::{Game, Leaf, kind_of};
use crate::race::{Contender, Entry};

/// One agent. Like ours, it stores its inputs. `default` gives one in its initial state.
pub trait Rival<G: Game>: Default + 'static {
    /// One of the kind with this number.
    fn of_kind(_kind: usize) -> Self {
        Self::default()
    }

    fn receive(&mut self, event: G::Event);

    fn update<const CALLS: bool>(&mut self, senses: G::Senses, dt: f32, calls: Calls<'_, CALLS>);

    /// A bit for each active leaf.
    fn leaves(&self) -> u32;
}

/// One agent's callbacks, which compile to nothing unless `CALLS` is set.
pub struct Calls<'a, const CALLS: bool> {
    tally: &'a mut Tally,
    body: &'a mut Body,
}

impl<const CALLS: bool> Calls<'_, CALLS> {
    #[inline]
    pub fn change<S: Leaf>(&mut self, from: S, to: S) {
        if CALLS {
            self.tally.exit(from);
            self.tally.enter(to);
        }
    }

    #[inline]
    pub fn update(self, state: impl Leaf, dt: f32) {
        if CALLS {
            state.act(self.body, dt);
        }
    }
}

struct Population<A, const CALLS: bool> {
    agents: Vec<A>,
    effects: Effects,
}

pub fn entry<G: Game, A: Rival<G>, const CALLS: bool>(
    name: &'static str,
    count: usize,
) -> Entry<G> {
    let agents = (0..count).map(|index| A::of_kind(kind_of(index))).collect();
    (name, Box::new(Population::<A, CALLS> { agents, effects: Effects::new(count) }))
}

impl<G: Game, A: Rival<G>, const CALLS: bool> Contender<G> for Population<A, CALLS> {
    fn tick(&mut self, game: &G, dt: f32) {
        for &(agent, event) in game.events() {
            self.agents[agent].receive(event);
        }
        let Effects { tally, bodies } = &mut self.effects;
        for ((agent, body), senses) in self.agents.iter_mut().zip(bodies).zip(game.senses()) {
            agent.update(senses, dt, Calls::<CALLS> { tally, body });
        }
    }

    fn states(&self) -> Vec<u32> {
        self.agents.iter().map(A::leaves).collect()
    }

    fn effects(&self) -> &Effects {
        &self.effects
    }
}
