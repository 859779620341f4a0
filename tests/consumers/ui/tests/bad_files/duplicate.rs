fsm_core::include_fsm!("duplicate.fsm");

fn main() {}
