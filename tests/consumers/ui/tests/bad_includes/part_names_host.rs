fsm_core::include_fsm!("part_names_host.fsm");

fn main() {}
