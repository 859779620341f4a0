//! An app whose every frame is one fixed step, and which writes down every event.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::{Fixed, Time, TimePlugin, TimeUpdateStrategy};
use fsm_bevy::prelude::*;
use fsm_bevy::{Bindings, FsmCommands, FsmMachine};

use crate::knight::states::{Fight, Idle, Recover, Stagger, Swing};

pub const STEP: Duration = Duration::from_millis(250);

#[derive(Resource, Default)]
pub struct Diary(pub Vec<String>);

pub struct Game(App);

impl Game {
    pub fn new<M: FsmMachine>(plugin: FsmPlugin<M, impl Bindings<M>>) -> Self {
        crate::logs::keep();
        crate::threads::start_pool();
        let mut app = App::new();
        app.add_plugins((TimePlugin, plugin))
            .insert_resource(Time::<Fixed>::from_duration(STEP))
            .insert_resource(TimeUpdateStrategy::ManualDuration(STEP))
            .init_resource::<Diary>();
        macro_rules! write_down {
            ($($verb:literal $event:ident.$word:ident)+) => {$(
                app.add_observer(|on: On<$event<M>>, mut diary: ResMut<Diary>| {
                    diary.0.push(format!("{} {}", $verb, on.$word()));
                });
            )+};
        }
        write_down! {
            "enter" StateEntered.name "exit" StateExited.name "pause" StatePaused.name
            "resume" StateResumed.name "action" ActionTaken.name "message" MessageReceived.name
            "done" FsmDone.name
        }
        app.add_observer(|on: On<Faulted<M>>, mut diary: ResMut<Diary>| {
            diary.0.push(format!("fault {}", on.fault.name()));
        });
        // Bevy's first frame has no length.
        app.update();
        Self(app)
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn ask<M: FsmMachine>(
        &mut self,
        entity: Entity,
        ask: impl FnOnce(&mut FsmCommands<'_, M>),
    ) {
        ask(&mut self.world_mut().commands().entity(entity).fsm());
        self.world_mut().flush();
    }

    pub fn fsm<M: FsmMachine>(&mut self, entity: Entity) -> Mut<'_, Fsm<M>> {
        self.world_mut().get_mut(entity).unwrap()
    }

    /// The events since the last call.
    pub fn events(&mut self) -> Vec<String> {
        std::mem::take(&mut self.world_mut().resource_mut::<Diary>().0)
    }

    pub fn step(&mut self) -> Vec<String> {
        self.update();
        self.events()
    }

    pub fn markers(&self, entity: Entity) -> Vec<&'static str> {
        markers(self.world().entity(entity))
    }
}

pub fn markers(entity: EntityRef<'_>) -> Vec<&'static str> {
    let all = [
        ("Idle", entity.contains::<InState<Idle>>()),
        ("Fight", entity.contains::<InState<Fight>>()),
        ("Swing", entity.contains::<InState<Swing>>()),
        ("Recover", entity.contains::<InState<Recover>>()),
        ("Stagger", entity.contains::<InState<Stagger>>()),
    ];
    all.into_iter().filter_map(|(name, is_there)| is_there.then_some(name)).collect()
}

impl Deref for Game {
    type Target = App;

    fn deref(&self) -> &App {
        &self.0
    }
}

impl DerefMut for Game {
    fn deref_mut(&mut self) -> &mut App {
        &mut self.0
    }
}
