fsm_core::include_fsm!("wrong_value.fsm");

fn main() {}
