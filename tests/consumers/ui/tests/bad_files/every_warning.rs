#![deny(warnings)]

fsm_core::include_fsm!("every_warning.fsm");

fn main() {}
