fsm_core::include_fsm!("own_states.fsm");

fn main() {}
