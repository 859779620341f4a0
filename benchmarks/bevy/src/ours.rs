//! The soldier through the plugin.

use std::iter::repeat_n;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use fsm_bevy::prelude::*;
use fsm_bevy::{Bindable, Bindings, FsmMachine};
use fsm_core::Definition;

use crate::game::soldier::states::{Attack, Chase, Flee};
use crate::game::soldier::{DISTANCE, HEALTH, Machine, SEES, STUNNED};
use crate::game::{Attacking, Chasing, Contender, Fleeing, Game, Senses, State, Tally};

pub fn generated(agents: usize) -> Box<dyn Contender> {
    with_generated(app(bound(FsmPlugin::<Machine>::new(), DISTANCE, HEALTH, SEES, STUNNED)), agents)
}

pub fn set_by_a_system(agents: usize) -> Box<dyn Contender> {
    let mut app = app(FsmPlugin::<Machine>::new());
    let sense = |mut soldiers: Query<(&Senses, &mut Fsm<Machine>)>| {
        for (senses, mut ai) in &mut soldiers {
            ai.set(DISTANCE, senses.distance);
            ai.set(HEALTH, senses.health);
            ai.set(SEES, senses.sees);
            ai.set(STUNNED, senses.stunned);
        }
    };
    app.add_systems(FixedUpdate, sense.before(FsmSystems));
    with_generated(app, agents)
}

pub fn loaded(agents: usize) -> Box<dyn Contender> {
    let text = include_str!("../../machines/soldier.fsm");
    let definition = Definition::from_bytes("soldier.fsm", text).unwrap();
    let plugin = FsmPlugin::<LoadedMachine>::new()
        .with_marker::<Chasing>("Chase")
        .with_marker::<Attacking>("Attack")
        .with_marker::<Fleeing>("Flee");
    let app = app(bound(plugin, "distance", "health", "sees", "stunned"));
    let machines = repeat_n(Fsm::new(definition.spawn()), agents);
    Game::boxed::<Chasing, Attacking, Fleeing>(app, machines, leaf::<LoadedMachine>)
}

fn bound<M: FsmMachine, Number: Bindable<M, f32>, Flag: Bindable<M, bool>>(
    plugin: FsmPlugin<M>,
    distance: Number,
    health: Number,
    sees: Flag,
    stunned: Flag,
) -> FsmPlugin<M, impl Bindings<M>> {
    plugin
        .bind(distance, |senses: &Senses| senses.distance)
        .bind(health, |senses: &Senses| senses.health)
        .bind(sees, |senses: &Senses| senses.sees)
        .bind(stunned, |senses: &Senses| senses.stunned)
}

fn with_generated(app: App, agents: usize) -> Box<dyn Contender> {
    let machines = repeat_n(Fsm::<Machine>::default(), agents);
    Game::boxed::<InState<Chase>, InState<Attack>, InState<Flee>>(app, machines, leaf::<Machine>)
}

fn app<M: FsmMachine>(plugin: FsmPlugin<M, impl Bindings<M>>) -> App {
    let mut app = App::new();
    // Leaves the three markers that the game queries, which the hand-written system maintains too.
    app.add_plugins(plugin.prune_markers())
        .add_observer(|_: On<StateEntered<M>>, mut tally: ResMut<Tally>| tally.enters += 1)
        .add_observer(|_: On<StateExited<M>>, mut tally: ResMut<Tally>| tally.exits += 1);
    app
}

fn leaf<M: FsmMachine>(entity: EntityRef<'_>) -> State {
    let ai = entity.get::<Fsm<M>>().unwrap();
    ai.outline().state(ai.state()).unwrap().name().parse().unwrap()
}
