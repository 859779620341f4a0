fsm_core::include_fsm!("absolute.fsm");

fn main() {}
