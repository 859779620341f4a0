//! This library's four paths: generated or loaded, one agent at a time or in a crowd.

use std::borrow::BorrowMut;

use fsm_core::Crowd;
use fsm_core::outline::VariantInfo;
use fsm_core::prelude::*;

use crate::binding::{Binding, Loaded, StateOf};
use crate::callbacks::{Body, Effects, Tally};
use crate::game::{Game, Leaf, kind_of};
use crate::race::{Contender, Entry};

/// `text` is the file that `generated` was made from.
pub fn entries<B: Binding + Copy, const CALLS: bool>(
    generated: B,
    text: &str,
    agents: usize,
) -> Vec<Entry<B::Game>> {
    let loaded = || Loaded::<B::Game>::new(text);
    vec![
        ("generated", Box::new(Ours::<_, Vec<_>, CALLS>::new(generated, agents))),
        ("loaded", Box::new(Ours::<_, Vec<_>, CALLS>::new(loaded(), agents))),
        ("crowd", Box::new(Ours::<_, Crowd<_>, CALLS>::new(generated, agents))),
        ("loaded crowd", Box::new(Ours::<_, Crowd<_>, CALLS>::new(loaded(), agents))),
    ]
}

pub struct Ours<B, Agents, const CALLS: bool> {
    pub binding: B,
    pub agents: Agents,
    pub effects: Effects,
}

impl<B: Binding, Agents: FromIterator<B::Machine>, const CALLS: bool> Ours<B, Agents, CALLS> {
    pub fn new(binding: B, count: usize) -> Self {
        let mut first = binding.spawn();
        first.start(&mut ());
        let variants: Vec<_> = first.outline().variants().map(VariantInfo::handle).collect();
        let agent = |index| first.clone().with_variant(variants.get(kind_of(index)).copied());
        let agents = (0..count).map(agent).collect();
        Self { binding, agents, effects: Effects::new(count) }
    }
}

impl<B: Binding, const CALLS: bool> Contender<B::Game> for Ours<B, Vec<B::Machine>, CALLS> {
    fn tick(&mut self, game: &B::Game, dt: f32) {
        let Self { binding, agents, effects: Effects { tally, bodies } } = self;
        let handles = binding.handles();
        for &(agent, event) in game.events() {
            B::Game::deliver::<_, B::Message>(&mut agents[agent], handles, event);
        }
        for ((agent, body), senses) in agents.iter_mut().zip(bodies).zip(game.senses()) {
            B::Game::write::<_, B::Message>(agent, handles, senses);
            if CALLS {
                agent.update(dt, &mut Acting { binding, tally: &mut *tally, bodies: body });
            } else {
                agent.update(dt, &mut ());
            }
        }
    }

    fn states(&self) -> Vec<u32> {
        self.agents.iter().map(|agent| leaves(&self.binding, agent)).collect()
    }

    fn effects(&self) -> &Effects {
        &self.effects
    }
}

impl<B: Binding, const CALLS: bool> Ours<B, Crowd<B::Machine>, CALLS> {
    pub fn write_inputs(&mut self, game: &B::Game) {
        let handles = self.binding.handles();
        for &(agent, event) in game.events() {
            B::Game::deliver::<_, B::Message>(&mut self.agents.member(agent), handles, event);
        }
        game.write_columns::<_, B::Message>(&mut self.agents, handles);
    }
}

impl<B: Binding, const CALLS: bool> Contender<B::Game> for Ours<B, Crowd<B::Machine>, CALLS> {
    fn tick(&mut self, game: &B::Game, dt: f32) {
        self.write_inputs(game);
        let Self { binding, agents, effects: Effects { tally, bodies } } = self;
        if CALLS {
            agents.update(dt, &mut Acting { binding, tally, bodies: Run { first: 0, bodies } });
        } else {
            agents.update(dt, &mut ());
        }
    }

    fn states(&self) -> Vec<u32> {
        self.agents.machines().map(|agent| leaves(&self.binding, &agent)).collect()
    }

    fn effects(&self) -> &Effects {
        &self.effects
    }
}

pub fn leaves<B: Binding>(binding: &B, agent: &B::Machine) -> u32 {
    agent.active().filter_map(|state| binding.leaf(state)).map(Leaf::bit).sum()
}

/// Where a callback finds its agent's body.
pub trait Bodies {
    fn of(&mut self, agent: usize) -> &mut Body;
}

impl Bodies for &mut Body {
    #[inline]
    fn of(&mut self, _: usize) -> &mut Body {
        self
    }
}

/// The bodies of a crowd's agents from `first` on.
pub struct Run<'a> {
    pub first: usize,
    pub bodies: &'a mut [Body],
}

impl Bodies for Run<'_> {
    #[inline]
    fn of(&mut self, agent: usize) -> &mut Body {
        &mut self.bodies[agent - self.first]
    }
}

/// The callbacks. The rivals have no stack, so a pause counts as an exit and a resume as an entry.
pub struct Acting<'a, B, T, Place> {
    pub binding: &'a B,
    pub tally: T,
    pub bodies: Place,
}

impl<B: Binding, T: BorrowMut<Tally>, Place: Bodies> Behavior<B::Machine>
    for Acting<'_, B, T, Place>
{
    #[inline]
    fn enter(&mut self, state: StateOf<B>, _: &mut Context<'_, B::Machine>) {
        if let Some(leaf) = self.binding.leaf(state) {
            self.tally.borrow_mut().enter(leaf);
        }
    }

    #[inline]
    fn exit(&mut self, state: StateOf<B>, _: &mut Context<'_, B::Machine>) {
        if let Some(leaf) = self.binding.leaf(state) {
            self.tally.borrow_mut().exit(leaf);
        }
    }

    #[inline]
    fn pause(&mut self, state: StateOf<B>, cx: &mut Context<'_, B::Machine>) {
        self.exit(state, cx);
    }

    #[inline]
    fn resume(&mut self, state: StateOf<B>, cx: &mut Context<'_, B::Machine>) {
        self.enter(state, cx);
    }

    #[inline]
    fn update(&mut self, state: StateOf<B>, cx: &mut Context<'_, B::Machine>, dt: f32) {
        if let Some(leaf) = self.binding.leaf(state) {
            leaf.act(self.bodies.of(cx.agent()), dt);
        }
    }
}
