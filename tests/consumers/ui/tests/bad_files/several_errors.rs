fsm_core::include_fsm!("several_errors.fsm");

fn main() {}
