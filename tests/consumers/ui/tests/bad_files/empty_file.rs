fsm_core::include_fsm!("empty_file.fsm");

fn main() {}
