//! The plugin, on a real `App` with no window.

mod assets;
mod attaching;
mod binding;
mod change_detection;
mod game;
mod inspecting;
mod lifecycle;
mod logs;
mod markers;
mod observers;
mod parts;
mod rollback;
mod scenes;
mod scoped;
mod stopping;
mod studio;
mod threads;
mod updating;
mod variants;

fsm_core::include_fsm!("hunter.fsm");
fsm_core::include_fsm!("knight.fsm");
fsm_core::include_fsm!("ogre.fsm");

/// Each frame of the stack carries a number.
type Knight = knight::Machine<u32>;
