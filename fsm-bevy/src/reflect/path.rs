//! The names that scenes know the components by, such as `fsm_bevy::Fsm<game::guard>`.
//!
//! A machine goes by its module, so a scene that was saved from `Live<M>` opens in a game with `M`.

use std::any::{TypeId, type_name};

use bevy_reflect::TypePath;
use bevy_reflect::utility::GenericTypePathCell;

use super::saved::SavedFsm;
use crate::{DespawnOnStateExit, Fsm, FsmMachine};

fn spell<M: FsmMachine>(component: &str, is_short: bool) -> String {
    let module = type_name::<M::Marker>().strip_suffix("::Marker").unwrap_or("LoadedMachine");
    let (prefix, module, value) = if is_short {
        ("", module.rsplit("::").next().unwrap_or(module), M::Value::short_type_path())
    } else {
        ("fsm_bevy::", module, M::Value::type_path())
    };
    if TypeId::of::<M::Value>() == TypeId::of::<()>() {
        format!("{prefix}{component}<{module}>")
    } else {
        format!("{prefix}{component}<{module}, {value}>")
    }
}

macro_rules! type_path {
    ($($component:ident),+) => {$(
        impl<M: FsmMachine> TypePath for $component<M> {
            fn type_path() -> &'static str {
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| spell::<M>(stringify!($component), false))
            }

            fn short_type_path() -> &'static str {
                static PATHS: GenericTypePathCell = GenericTypePathCell::new();
                PATHS.get_or_insert::<Self, _>(|| spell::<M>(stringify!($component), true))
            }

            fn type_ident() -> Option<&'static str> {
                Some(stringify!($component))
            }

            fn crate_name() -> Option<&'static str> {
                Some("fsm_bevy")
            }

            fn module_path() -> Option<&'static str> {
                Some("fsm_bevy")
            }
        }
    )+};
}

type_path!(Fsm, SavedFsm, DespawnOnStateExit);

#[cfg(feature = "assets")]
use crate::FsmSource;
#[cfg(feature = "assets")]
type_path!(FsmSource);
