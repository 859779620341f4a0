fsm_core::include_fsm!("nowhere.fsm");

fn main() {}
