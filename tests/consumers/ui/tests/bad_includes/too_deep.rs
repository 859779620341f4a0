fsm_core::include_fsm!("too_deep.fsm");

fn main() {}
