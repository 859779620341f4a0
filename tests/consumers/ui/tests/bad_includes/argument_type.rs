fsm_core::include_fsm!("argument_type.fsm");

fn main() {}
