//! Runs `.fsm` state machines as Bevy components.
//!
//! Add an [`FsmPlugin`] for each type of machine, and give entities an [`Fsm`]. Systems set its
//! parameters, query by [`InState`], observe events such as [`StateEntered`], and make requests
//! through [`FsmCommandsExt`].
//!
//! ```
//! # use bevy_app::prelude::*;
//! # use bevy_ecs::prelude::*;
//! use fsm_bevy::prelude::*;
//!
//! fsm_core::include_fsm!("assets/sentry.fsm");
//!
//! fn look(mut sentries: Query<&mut Fsm<sentry::Machine>>) {
//!     for mut ai in &mut sentries {
//!         ai.set(sentry::DISTANCE, 4.0);
//!     }
//! }
//!
//! fn chase(chasers: Query<Entity, With<InState<sentry::states::Chase>>>) {
//!     // Only the sentries that are chasing.
//! }
//!
//! let mut app = App::new();
//! app.add_plugins(FsmPlugin::<sentry::Machine>::new())
//!     .add_systems(FixedUpdate, (look.before(FsmSystems), chase.after(FsmSystems)))
//!     .add_observer(|on: On<StateEntered<sentry::Machine>>| println!("{}", on.state));
//! app.world_mut().spawn(Fsm::new(sentry::Machine::new()));
//! ```
//!
//! With the default feature `assets`, an `FsmSource` runs an entity on a file that Bevy loads and
//! reloads.

#![expect(clippy::needless_pass_by_value, reason = "Bevy passes system parameters by value")]

mod adjustments;
#[cfg(feature = "assets")]
mod asset;
#[cfg(feature = "assets")]
mod attach;
mod binding;
mod change_detection;
mod commands;
mod component;
mod entities;
mod entity_id;
mod events;
#[cfg(feature = "inspect")]
mod inspector;
mod letter;
#[cfg(feature = "assets")]
mod library;
mod lifecycle;
mod markers;
mod names;
#[cfg(feature = "assets")]
mod parts;
mod plugin;
mod queue;
mod reflect;
mod relay;
mod request;
mod scoped;
mod scribe;
#[cfg(feature = "assets")]
mod source;
mod update;
mod waiting;
#[cfg(feature = "assets")]
mod watch;

#[cfg(feature = "assets")]
pub use asset::FsmAsset;
pub use binding::{Bindable, Bindings};
pub use commands::{FsmCommands, FsmCommandsExt};
pub use component::{Fsm, FsmMachine};
pub use entity_id::{entity_of, id_of};
pub use events::{
    ActionTaken, Faulted, FsmDone, MessageReceived, StateEntered, StateExited, StatePaused,
    StateResumed,
};
#[cfg(feature = "inspect")]
pub use inspector::FsmInspectorPlugin;
pub use markers::{HasTag, InState};
pub use plugin::{FsmPlugin, FsmSystems};
pub use scoped::DespawnOnStateExit;
#[cfg(feature = "assets")]
pub use source::{FsmSource, FsmSourceTemplate};
pub use waiting::FsmWaiting;

/// What nearly every game needs: `use fsm_bevy::prelude::*;`
pub mod prelude {
    pub use fsm_core::StateMachine;
    #[cfg(feature = "assets")]
    pub use fsm_core::{Live, LoadedMachine};

    #[cfg(feature = "inspect")]
    pub use crate::FsmInspectorPlugin;
    pub use crate::{
        ActionTaken, DespawnOnStateExit, Faulted, Fsm, FsmCommandsExt, FsmDone, FsmPlugin,
        FsmSystems, HasTag, InState, MessageReceived, StateEntered, StateExited, StatePaused,
        StateResumed, entity_of, id_of,
    };
    #[cfg(feature = "assets")]
    pub use crate::{FsmAsset, FsmSource, FsmWaiting};
}

#[cfg(all(doctest, feature = "assets"))]
#[doc = include_str!("../doc/bevy.md")]
mod manual {}
