fsm_core::include_fsm!("limit.fsm");

fn main() {}
