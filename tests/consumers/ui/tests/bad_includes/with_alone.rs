fsm_core::include_fsm!("with_alone.fsm");

fn main() {}
