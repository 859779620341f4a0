//! The soldier in `seldom_state`, on the Bevy that it is made for.
//!
//! It has no nesting, stack or timers, so the hand-written soldier does the thinking, and this only
//! follows it with one transition for each leaf. That is the least that the crate can be asked to do.

use seldom_app::{App, FixedUpdate};
use seldom_ecs as bevy_ecs;
use seldom_ecs::prelude::*;
use seldom_ecs::schedule::ExecutorKind;
use seldom_state::prelude::*;

use crate::by_hand::Soldier;
use crate::game::{Contender, DT, Senses, State, Tally};

/// Each entity has systems of its own, so the whole army would take gigabytes.
const MOST_AGENTS: usize = 5000;

#[derive(Component)]
struct Mind(Soldier, Senses);

impl Mind {
    fn think(&mut self) {
        self.0.think(self.1, DT);
    }
}

#[derive(Component, Clone)]
#[component(storage = "SparseSet")]
struct Leaf<const STATE: usize>;

fn follow<const STATE: usize>(machine: StateMachine) -> StateMachine {
    let is_due = |In(entity): In<Entity>, minds: Query<&Mind>| {
        minds.get(entity).is_ok_and(|mind| mind.0.state as usize == STATE)
    };
    machine.trans::<NotState<Leaf<STATE>>, _>(is_due, Leaf::<STATE>)
}

fn has<const STATE: usize>(entity: EntityRef<'_>) -> Option<State> {
    entity.contains::<Leaf<STATE>>().then_some(State::ALL[STATE])
}

macro_rules! leaves {
    ($($leaf:ident),+) => {
        fn machine() -> StateMachine {
            let machine = StateMachine::default();
            $(let machine = follow::<{ State::$leaf as usize }>(machine);)+
            machine
        }

        fn leaf(entity: EntityRef<'_>) -> Option<State> {
            None$(.or(has::<{ State::$leaf as usize }>(entity)))+
        }
    };
}

leaves!(Idle, Patrol, Chase, Windup, Strike, Recover, Flee, Stunned);

struct Seldom {
    app: App,
    entities: Vec<Entity>,
}

pub fn contender(agents: usize) -> Box<dyn Contender> {
    let mut app = App::new();
    let think = |mut minds: Query<&mut Mind>| minds.iter_mut().for_each(|mut it| it.think());
    app.add_plugins(StateMachinePlugin::default().schedule(FixedUpdate))
        .add_systems(FixedUpdate, think.before(seldom_state::set::StateSet::Transition))
        .edit_schedule(FixedUpdate, |it| _ = it.set_executor_kind(ExecutorKind::SingleThreaded));
    let soldier =
        || (Mind(Soldier::NEW, Senses::default()), machine(), Leaf::<{ State::Idle as usize }>);
    let world = app.world_mut();
    let entities = (0..agents.min(MOST_AGENTS)).map(|_| world.spawn(soldier()).id()).collect();
    Box::new(Seldom { app, entities })
}

impl Contender for Seldom {
    fn perceive(&mut self, senses: &[Senses]) -> usize {
        let world = self.app.world_mut();
        for (&entity, &senses) in self.entities.iter().zip(senses) {
            world.get_mut::<Mind>(entity).unwrap().1 = senses;
        }
        world.clear_trackers();
        self.entities.len()
    }

    fn tick(&mut self) {
        self.app.world_mut().run_schedule(FixedUpdate);
    }

    fn leaves(&mut self) -> Vec<State> {
        let leaves = self.entities.iter().map(|&entity| leaf(self.app.world().entity(entity)));
        leaves.map(Option::unwrap).collect()
    }

    fn tally(&mut self) -> Option<Tally> {
        None
    }
}
