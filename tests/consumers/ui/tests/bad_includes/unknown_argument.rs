fsm_core::include_fsm!("unknown_argument.fsm");

fn main() {}
