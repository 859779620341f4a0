//! State machines for game AI, described in `.fsm` files.
//!
//! [`include_fsm!`] checks a file during compilation and generates a module for it. The module's
//! `Machine` implements [`StateMachine`], and calls the game back through [`Behavior`].
//!
//! ```
//! use fsm_core::prelude::*;
//!
//! fsm_core::include_fsm!("doc/guard.fsm");
//!
//! struct Body {
//!     speed: f32,
//! }
//!
//! impl Behavior<guard::Machine> for Body {
//!     fn enter(&mut self, state: guard::State, _: &mut Context<'_, guard::Machine>) {
//!         self.speed = if state == guard::State::Chase { 4.0 } else { 1.0 };
//!     }
//! }
//!
//! let mut body = Body { speed: 0.0 };
//! let mut ai = guard::Machine::new().named("Guard");
//! ai.set(guard::CAN_SEE_PLAYER, true);
//! ai.update(1.0 / 60.0, &mut body);
//! assert_eq!((ai.state(), body.speed), (guard::State::Chase, 4.0));
//! ```
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `macros` (default) | [`include_fsm!`] |
//! | `std` (default) | [`Callbacks`], [`Events`], [`Crowd`], snapshots, explanations, and the default and replaceable debug sinks |
//! | `avx2` (default) | Crowds use AVX2, or AVX-512, where the processor has it |
//! | `load` | [`Definition`]: machines read at run time |
//! | `json` | Definitions in JSON, for the loader and the macro |
//! | `serde` | `Serialize` and `Deserialize` for [`Snapshot`], machines and their enums |
//! | `watch` | [`Watcher`], and [`Reloader::watch`] for [`Live`] machines |
//! | `inspect` | [`Inspector`]: `fsm attach` shows and steers the running game |
//! | `rayon` | [`Crowd::par_update`] |
//! | `debug-output` | State-change lines in release builds too |

#![no_std]

#[cfg(feature = "std")]
extern crate std;

mod access;
mod agent;
mod behavior;
#[cfg(feature = "std")]
mod call;
#[cfg(feature = "std")]
mod callbacks;
mod catalog;
mod change;
mod context;
#[cfg(feature = "std")]
mod crowd;
pub mod debug;
mod dt;
mod engine;
#[cfg(feature = "std")]
mod events;
#[cfg(feature = "std")]
pub mod explain;
mod fault;
mod finally;
mod frame;
mod generated;
mod handle;
#[cfg(feature = "inspect")]
mod inspect;
#[cfg(feature = "load")]
mod loaded;
mod machine;
pub mod outline;
#[cfg(feature = "std")]
mod record;
#[cfg(feature = "std")]
mod reloader;
pub mod role;
mod rules;
#[cfg(feature = "std")]
mod snapshot;
mod standalone;
mod store;

pub use behavior::Behavior;
#[cfg(feature = "std")]
pub use callbacks::{Borrowing, Borrows, BoundCallbacks, CallbackData, Callbacks};
pub use change::Change;
pub use context::Context;
#[cfg(feature = "std")]
pub use crowd::{ColumnError, Crowd, Member};
pub use dt::Dt;
#[cfg(feature = "std")]
pub use events::{Event, EventKind, Events};
pub use fault::Fault;
pub use frame::Frame;
pub use fsm_model::{Effect, Reason};
pub use generated::{Generated, ParseNameError, StateType, TagType};
pub use handle::{EnumValue, NoVariant, Parameter, Scalar, Setting, Tag, Trigger, VariantOf};
#[cfg(feature = "inspect")]
pub use inspect::{Inspector, Watched};
#[cfg(feature = "load")]
pub use loaded::Live;
#[cfg(feature = "watch")]
pub use loaded::Watcher;
#[cfg(feature = "load")]
pub use loaded::{
    ActionHandle, Definition, Diagnostics, FieldHandle, LoadError, LoadedMachine, LoadedMarker,
    LoadedMessage, LookupError, MessageHandle, StateHandle, TagHandle, VariantHandle,
};
pub use machine::StateMachine;
#[cfg(feature = "std")]
pub use record::Recorded;
#[cfg(feature = "std")]
pub use reloader::{ReloadError, Reloaded, Reloader};
#[cfg(feature = "std")]
pub use snapshot::{Adjustment, Migration, RestoreError, Snapshot};
pub use standalone::Standalone;

/// What nearly every game needs: `use fsm_core::prelude::*;`
pub mod prelude {
    #[cfg(feature = "std")]
    pub use crate::Callbacks;
    pub use crate::{Behavior, Context, Dt, Fault, StateMachine};
}

/// What generated code and `fsm-bevy` call. It may change in any release.
#[doc(hidden)]
pub mod __private {
    #[cfg(feature = "macros")]
    pub use fsm_macros::include_fsm_in;
    pub use fsm_model as model;

    #[cfg(feature = "std")]
    pub use crate::access::mute;
    pub use crate::access::{
        format_machine, read_input, renew_seed, repeat_writes, see_every_rule,
    };
    pub use crate::agent::{Moving, Tick, View, are_equal, initialised};
    #[cfg(feature = "std")]
    pub use crate::call::{Call, perform};
    pub use crate::engine::{MOST_CHOSEN, MOST_REQUESTS};
    pub use crate::generated::{Compiled, TypeVisitor, parse_name};
    pub use crate::handle::{Key, Keyed, Marked, Payload, Sealed, parameter, trigger};
    #[cfg(feature = "inspect")]
    pub use crate::inspect::{Probe, Secret, protocol, registry};
    #[cfg(feature = "load")]
    pub use crate::loaded::without_plan;
    pub use crate::machine::{Parts, view};
    pub use crate::outline::outline_of;
    pub use crate::rules::Choice;
    #[cfg(feature = "std")]
    pub use crate::snapshot::{switch, switch_unused};
    pub use crate::standalone::Spawn;
    pub use crate::store::{Fixed, Read, Store};
    pub use crate::{
        __fsm_files as files, __fsm_machine as machine, __fsm_names as names,
        __fsm_scalar_enum as scalar_enum, __fsm_serde as serde_impls, __fsm_states as states,
    };
    #[cfg(feature = "serde")]
    pub use {
        crate::snapshot::format::{deserialize_machine, deserialize_name},
        serde,
    };
}
