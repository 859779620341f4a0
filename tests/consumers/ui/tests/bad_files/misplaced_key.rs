fsm_core::include_fsm!("misplaced_key.fsm");

fn main() {}
