fsm_core::include_fsm!("bad_condition.fsm");

fn main() {}
