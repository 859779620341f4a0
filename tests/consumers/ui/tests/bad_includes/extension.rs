fsm_core::include_fsm!("extension.fsm");

fn main() {}
