//! The soldier as an enum of its leaves and a `match`, with markers and events through `Commands`.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::Time;

use crate::game::State::{
    self, Attack, Chase, Combat, Flee, Idle, Patrol, Peace, Recover, Strike, Stunned, Windup,
};
use crate::game::{Attacking, Chasing, Contender, Fleeing, Game, Senses, Tally};

#[derive(Component, Clone, Copy)]
pub struct Soldier {
    pub state: State,
    time: f32,
    unseen: f32,
    paused: (State, f32),
}

impl Soldier {
    pub const NEW: Self = Self { state: Idle, time: 0.0, unseen: 0.0, paused: (Idle, 0.0) };

    #[inline]
    pub fn think(&mut self, senses: Senses, dt: f32) {
        let Senses { distance, health, sees, stunned } = senses;
        self.time += dt;
        if stunned != (self.state == Stunned) {
            let next = if stunned { (Stunned, 0.0) } else { self.paused };
            (self.paused, (self.state, self.time)) = ((self.state, self.time), next);
            self.unseen = 0.0;
            return;
        }
        self.unseen = if sees { 0.0 } else { self.unseen + dt };
        #[expect(clippy::match_same_arms, reason = "the order of the arms is their priority")]
        let next = match self.state {
            Stunned => return,
            Idle if self.time >= 2.0 => Patrol,
            Patrol if self.time >= 4.0 => Idle,
            Idle | Patrol if sees => Chase,
            Idle | Patrol => return,
            state if state != Flee && health < 20.0 => Flee,
            Chase if distance < 1.1 => Windup,
            Windup if self.time >= 0.5 => Strike,
            Strike if self.time >= 0.25 => Recover,
            Recover if self.time >= 1.0 => Windup,
            Windup | Strike | Recover if distance > 1.4 => Chase,
            Flee if health > 50.0 => Chase,
            _ if self.unseen >= 1.0 => Idle,
            _ => return,
        };
        (self.state, self.time) = (next, 0.0);
    }
}

#[derive(EntityEvent)]
struct Enter {
    entity: Entity,
    #[expect(dead_code, reason = "a game's observer would read it")]
    state: State,
}

#[derive(EntityEvent)]
struct Exit {
    entity: Entity,
    #[expect(dead_code, reason = "a game's observer would read it")]
    state: State,
}

pub fn contender(agents: usize) -> Box<dyn Contender> {
    let mut app = App::new();
    app.add_systems(FixedUpdate, think)
        .add_observer(|_: On<Enter>, mut tally: ResMut<Tally>| tally.enters += 1)
        .add_observer(|_: On<Exit>, mut tally: ResMut<Tally>| tally.exits += 1)
        .insert_resource(Tally { enters: agents * path(Idle).len(), ..Tally::default() });
    let leaf = |entity: EntityRef<'_>| entity.get::<Soldier>().unwrap().state;
    Game::boxed::<Chasing, Attacking, Fleeing>(app, std::iter::repeat_n(Soldier::NEW, agents), leaf)
}

fn think(
    time: Res<Time>,
    mut soldiers: Query<(Entity, &Senses, &mut Soldier)>,
    mut commands: Commands,
) {
    for (entity, &senses, mut soldier) in &mut soldiers {
        let before = soldier.state;
        soldier.think(senses, time.delta_secs());
        if soldier.state != before {
            announce(commands.entity(entity), before, soldier.state);
        }
    }
}

fn path(leaf: State) -> &'static [State] {
    match leaf {
        Idle => &[Peace, Idle],
        Patrol => &[Peace, Patrol],
        Chase => &[Combat, Chase],
        Windup => &[Combat, Attack, Windup],
        Strike => &[Combat, Attack, Strike],
        Recover => &[Combat, Attack, Recover],
        Flee => &[Combat, Flee],
        _ => &[Stunned],
    }
}

/// A pause and a resume change the markers, and have no events, since nobody observes them.
fn announce(mut entity: EntityCommands<'_>, from: State, to: State) {
    let common = path(from).iter().zip(path(to)).take_while(|(one, other)| one == other).count();
    for &state in path(from)[common..].iter().rev() {
        if to != Stunned {
            entity.trigger(move |entity| Exit { entity, state });
        }
        match state {
            Chase => _ = entity.remove::<Chasing>(),
            Attack => _ = entity.remove::<Attacking>(),
            Flee => _ = entity.remove::<Fleeing>(),
            _ => {}
        }
    }
    for &state in &path(to)[common..] {
        match state {
            Chase => _ = entity.insert(Chasing),
            Attack => _ = entity.insert(Attacking),
            Flee => _ = entity.insert(Fleeing),
            _ => {}
        }
        if from != Stunned {
            entity.trigger(move |entity| Enter { entity, state });
        }
    }
}
