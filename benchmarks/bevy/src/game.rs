//! What every contender shares: the soldiers' inputs, and an app to run in.

use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::SingleThreadedExecutor;
use bevy_time::Time;
use fastrand::Rng;

fsm_core::include_fsm!(pub mod soldier = "../machines/soldier.fsm");
pub use soldier::State;

/// Exact as an `f32`, so that everyone's waits end on the same tick.
pub const DT: f32 = 1.0 / 64.0;

#[derive(Component, Clone, Copy, Default)]
pub struct Senses {
    pub distance: f32,
    pub health: f32,
    pub sees: bool,
    pub stunned: bool,
}

const fn senses(distance: f32, health: f32, sees: bool) -> Senses {
    Senses { distance, health, sees, stunned: false }
}

/// Chasing, fleeing and stunned, where no wait runs out; then attacking and at peace.
const SITUATIONS: [Senses; 6] = [
    senses(3.0, 90.0, true),
    senses(3.0, 10.0, true),
    Senses { stunned: true, ..senses(3.0, 90.0, true) },
    senses(0.5, 90.0, true),
    senses(9.0, 90.0, false),
    senses(9.0, 90.0, false),
];

pub struct Battle {
    pub senses: Vec<Senses>,
    rng: Rng,
    /// The share of soldiers that meet a new situation on each tick.
    unrest: f32,
    sway: f32,
}

impl Battle {
    pub fn standstill(agents: usize) -> Self {
        Self::new(agents, &SITUATIONS[..3], 0.0)
    }

    pub fn skirmish(agents: usize) -> Self {
        Self::new(agents, &SITUATIONS, 0.0105)
    }

    pub fn melee(agents: usize) -> Self {
        Self::new(agents, &SITUATIONS, 0.34)
    }

    fn new(agents: usize, first: &[Senses], unrest: f32) -> Self {
        let mut rng = Rng::with_seed(1);
        let senses = (0..agents).map(|_| first[rng.usize(..first.len())]).collect();
        Self { senses, rng, unrest, sway: 0.01 }
    }

    pub fn advance(&mut self) {
        self.sway = -self.sway;
        for senses in &mut self.senses {
            if self.rng.f32() < self.unrest {
                *senses = SITUATIONS[self.rng.usize(..SITUATIONS.len())];
            }
            senses.distance += self.sway;
        }
    }
}

/// How many enters and exits the observers have seen, and who has each marker.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
pub struct Tally {
    pub enters: usize,
    pub exits: usize,
    pub marked: [usize; 3],
}

pub trait Contender {
    /// Untimed: puts the inputs in each entity's `Senses`, and says how many entities there are.
    fn perceive(&mut self, senses: &[Senses]) -> usize;

    /// Writes every input to its machine, updates it, and brings markers and observers up to date.
    fn tick(&mut self);

    fn leaves(&mut self) -> Vec<State>;

    fn tally(&mut self) -> Option<Tally>;
}

pub struct Game {
    app: App,
    entities: Vec<Entity>,
    leaf: fn(EntityRef<'_>) -> State,
    count_marked: fn(&mut World) -> [usize; 3],
}

impl Game {
    /// `A`, `B` and `C` are the markers for `Chase`, `Attack` and `Flee`.
    pub fn boxed<A: Component, B: Component, C: Component>(
        mut app: App,
        agents: impl Iterator<Item = impl Bundle>,
        leaf: fn(EntityRef<'_>) -> State,
    ) -> Box<dyn Contender> {
        fn count<T: Component>(world: &mut World) -> usize {
            world.query::<&T>().iter(world).count()
        }
        let count_marked = |it: &mut World| [count::<A>(it), count::<B>(it), count::<C>(it)];
        count_marked(app.world_mut());
        let mut time = Time::<()>::default();
        time.advance_by(Duration::from_secs_f32(DT));
        app.insert_resource(time).init_resource::<Tally>().edit_schedule(FixedUpdate, |schedule| {
            schedule.set_executor(SingleThreadedExecutor::new());
        });
        let world = app.world_mut();
        let entities = agents.map(|agent| world.spawn((agent, Senses::default())).id()).collect();
        Box::new(Self { app, entities, leaf, count_marked })
    }
}

impl Contender for Game {
    fn perceive(&mut self, senses: &[Senses]) -> usize {
        let world = self.app.world_mut();
        // No marker moves an entity to another table, so this is the order of the spawns.
        for (mut component, &senses) in world.query::<&mut Senses>().iter_mut(world).zip(senses) {
            *component = senses;
        }
        world.clear_trackers();
        self.entities.len()
    }

    fn tick(&mut self) {
        self.app.world_mut().run_schedule(FixedUpdate);
    }

    fn leaves(&mut self) -> Vec<State> {
        self.entities.iter().map(|&entity| (self.leaf)(self.app.world().entity(entity))).collect()
    }

    fn tally(&mut self) -> Option<Tally> {
        let marked = (self.count_marked)(self.app.world_mut());
        Some(Tally { marked, ..*self.app.world().resource::<Tally>() })
    }
}

macro_rules! markers {
    ($($name:ident),+) => {$(
        #[derive(Component, Default)]
        #[component(storage = "SparseSet")]
        pub struct $name;
    )+};
}

markers!(Chasing, Attacking, Fleeing);
