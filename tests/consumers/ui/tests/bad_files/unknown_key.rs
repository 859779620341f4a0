fsm_core::include_fsm!("unknown_key.fsm");

fn main() {}
