fsm_core::include_fsm!("value_for_parameter.fsm");

fn main() {}
