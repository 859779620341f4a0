//! Every test that can share a process, in one binary so that it is linked once.

mod any_bytes;
mod behaviour;
mod build_script;
mod callbacks;
mod conformance;
mod context;
mod cooldown;
mod diagnostics_page;
mod flat_shapes;
mod forms;
mod frame_rate;
mod game;
mod inspecting;
mod internal;
mod loading;
mod machine;
mod manual;
mod outline;
mod panics;
mod parts;
mod pitfalls;
mod plans;
mod proofs;
mod properties;
mod rebuilds;
mod recording;
mod reloading;
mod rules;
mod saving;
mod soundness;
mod stack;
mod time;
mod variants;
mod warnings;
mod why;
mod wording;

fsm_core::include_fsm!(mod errand = "machines/errand.fsm");

/// The same file, for the loader.
const ERRAND: fsm_tests::cases::Case = fsm_tests::cases::Case("machines/errand.fsm");

/// An errand runner with a number on each frame.
type Errand = errand::Machine<u32>;

/// A machine that uses the whole language.
const KEEPER: fsm_tests::cases::Case = fsm_tests::cases::Case("fixtures/v1/keeper.fsm");
