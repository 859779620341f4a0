fsm_core::include_fsm!("encoding.fsm");

fn main() {}
