fsm_core::include_fsm!("unclosed.fsm");

fn main() {}
