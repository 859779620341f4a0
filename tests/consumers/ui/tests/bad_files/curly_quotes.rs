fsm_core::include_fsm!("curly_quotes.fsm");

fn main() {}
