fsm_core::include_fsm!("unknown_name.fsm");

fn main() {}
