#![deny(warnings)]

fsm_core::include_fsm!("warning.fsm");
fsm_core::include_fsm!(#[allow(deprecated)] mod silenced = "warning.fsm");

fn main() {}
