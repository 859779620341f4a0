fsm_core::include_fsm!("not_data.fsm");

fn main() {}
