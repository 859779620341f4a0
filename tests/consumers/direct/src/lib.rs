//! A game that calls `fsm_macros::include_fsm!` itself, with every feature of `fsm-core` off.

#![no_std]
#![deny(warnings)]

/// With no prelude, any relative path in generated code fails to resolve.
#[no_implicit_prelude]
pub mod bare {
    ::fsm_macros::include_fsm!("../../cases/guard.fsm");
    ::fsm_macros::include_fsm!(pub mod hero = "../../cases/platformer.fsm");
    ::fsm_macros::include_fsm!("../../cases/boss.fsm");
    ::fsm_macros::include_fsm!("../strict/machines/long_chain.fsm");
}
