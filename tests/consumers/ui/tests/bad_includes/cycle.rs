fsm_core::include_fsm!("cycle.fsm");

fn main() {}
