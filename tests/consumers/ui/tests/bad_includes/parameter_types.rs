fsm_core::include_fsm!("parameter_types.fsm");

fn main() {}
