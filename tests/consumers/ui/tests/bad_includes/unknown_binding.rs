fsm_core::include_fsm!("unknown_binding.fsm");

fn main() {}
