fsm_core::include_fsm!("backslash.fsm");

fn main() {}
