//! Reflection: an `Fsm` shows an [`Inspection`], and is serialized as a [`SavedFsm`].

mod fsm;
mod inspection;
mod path;
mod saved;

use std::any::{TypeId, type_name};

use bevy_app::App;
use bevy_ecs::prelude::*;
use bevy_reflect::TypePath;

pub(crate) use inspection::Inspection;
#[cfg(feature = "assets")]
pub(crate) use saved::SavedFsm;

use crate::{DespawnOnStateExit, Fsm, FsmMachine};

pub(crate) fn register<M: FsmMachine>(app: &mut App) {
    // A linked clone maps components in the order of their registration, and knows the new
    // children only once it has seen this one.
    app.world_mut().register_component::<Children>();

    let Some(registry) = app.world().get_resource::<AppTypeRegistry>() else { return };
    let (mut registry, path) = (registry.write(), Fsm::<M>::type_path());
    if registry.get_with_type_path(path).is_some_and(|it| it.type_id() != TypeId::of::<Fsm<M>>()) {
        log::error!(
            "scenes will leave out `Fsm<{}>`, since another plugin's machines are `{path}` too",
            type_name::<M>()
        );
        return;
    }
    registry.register::<Fsm<M>>();
    registry.register::<DespawnOnStateExit<M>>();
    #[cfg(feature = "assets")]
    registry.register::<crate::FsmSource<M>>();
}
