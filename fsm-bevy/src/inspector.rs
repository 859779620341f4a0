//! Opens every machine to `fsm attach`.

use bevy_app::{App, First, Plugin};
use bevy_ecs::prelude::*;
use bevy_ecs::schedule::InternedScheduleLabel;
use bevy_ecs::world::DeferredWorld;
use bevy_time::{Time, TimeSystems, Virtual};
use fsm_core::Inspector;

use crate::lifecycle::Seat;
use crate::{Fsm, FsmMachine, FsmSystems};

/// Lets `fsm attach` watch and steer every [`Fsm`], each under its entity's `Name` if it has one.
///
/// While the viewer holds an agent at a break, `Time<Virtual>` is paused and no machine is updated.
/// If the inspector cannot start, that is logged and the game runs without it.
#[derive(Debug, Default)]
pub struct FsmInspectorPlugin(Option<Inspector>);

impl FsmInspectorPlugin {
    /// Uses an inspector that the game has started, as to keep a longer past.
    pub fn with(inspector: Inspector) -> Self {
        Self(Some(inspector))
    }
}

#[derive(Resource)]
struct Inspecting {
    inspector: Inspector,
    /// As of the frame's start, so that a step gets a whole frame.
    is_holding: bool,
    /// The game's own pause outlasts a break.
    has_paused_time: bool,
}

impl Plugin for FsmInspectorPlugin {
    fn build(&self, app: &mut App) {
        match self.0.clone().map_or_else(Inspector::start, Ok) {
            Ok(inspector) => {
                app.insert_resource(Inspecting {
                    inspector,
                    is_holding: false,
                    has_paused_time: false,
                })
                .add_systems(First, hold_time.before(TimeSystems));
            }
            Err(error) => log::error!("`fsm attach` will not find this game: {error}"),
        }
    }
}

pub(crate) fn register<M: FsmMachine>(app: &mut App, schedule: InternedScheduleLabel) {
    let is_running = |state: Option<Res<Inspecting>>| state.is_none_or(|state| !state.is_holding);
    app.add_systems(First, follow_names::<M>.run_if(resource_exists::<Inspecting>))
        .configure_sets(schedule, FsmSystems::of::<M>().run_if(is_running));
}

fn hold_time(mut state: ResMut<Inspecting>, time: Option<ResMut<Time<Virtual>>>) {
    state.is_holding = state.inspector.is_holding();
    let Some(mut time) = time else { return };
    if state.is_holding && !time.is_paused() {
        state.has_paused_time = true;
        time.pause();
    } else if !state.is_holding && std::mem::take(&mut state.has_paused_time) {
        time.unpause();
    }
}

fn follow_names<M: FsmMachine>(mut agents: Query<(&Name, &mut Seat<M>), Changed<Name>>) {
    for (name, mut seat) in &mut agents {
        seat.probe.iter_mut().for_each(|probe| probe.rename(name));
    }
}

/// For a machine that has just been inserted. One that replaces another carries on as that agent.
pub(crate) fn watch<M: FsmMachine>(world: &mut DeferredWorld<'_>, entity: Entity) {
    let Some(inspector) = world.get_resource::<Inspecting>().map(|it| it.inspector.clone()) else {
        return;
    };
    let mut found = world.entity_mut(entity);
    if let Ok((fsm, mut seat, name)) =
        found.get_components_mut::<(&Fsm<M>, &mut Seat<M>, Option<&Name>)>()
    {
        seat.probe.iter_mut().for_each(|probe| probe.show(&**fsm));
        let probe = seat.probe.get_or_insert_with(|| inspector.probe::<M>(fsm).into());
        if let Some(name) = name {
            probe.rename(name);
        }
    }
}
