//! A game with the strictest settings, which knows `fsm-core` by another name.

#![no_std]
#![forbid(unsafe_code, unused_parens)]
#![deny(warnings, missing_docs, missing_debug_implementations, unreachable_pub, unused)]
#![deny(clippy::all, clippy::pedantic, clippy::nursery)]

/// Several machines in one module, from the macro.
pub mod by_macro {
    brains::include_fsm!("machines/lone.fsm");
    brains::include_fsm!("machines/odd names.fsm");
    brains::include_fsm!("machines/long_chain.fsm");
    brains::include_fsm!("machines/plumbing.fsm");
    brains::include_fsm!("../../machines/joined.fsm");
    brains::include_fsm!("../../cases/guard.fsm");
    brains::include_fsm!("../../cases/boss.fsm");
    brains::include_fsm!("../../cases/worker.fsm");
    brains::include_fsm!("../../cases/behaviour/knight.fsm");
    brains::include_fsm!(pub mod twin = "machines/lone.fsm");
    brains::include_fsm!(mod private_and_unused = "../../cases/guard.fsm");
}

/// The same, from `build.rs`.
pub mod by_build_script {
    brains::include_generated!("lone");
    brains::include_generated!("odd names");
    brains::include_generated!("long_chain");
    brains::include_generated!("plumbing");
    brains::include_generated!("guard");
    brains::include_generated!("boss");
    brains::include_generated!("worker");
    brains::include_generated!(pub mod twin = "lone");
    brains::include_generated!(mod private_and_unused = "guard");
}
