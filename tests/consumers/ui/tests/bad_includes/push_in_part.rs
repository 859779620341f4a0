fsm_core::include_fsm!("push_in_part.fsm");

fn main() {}
