fsm_core::include_fsm!("version.fsm");

fn main() {}
