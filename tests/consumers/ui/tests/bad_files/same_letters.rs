fsm_core::include_fsm!("same_letters.fsm");

fn main() {}
