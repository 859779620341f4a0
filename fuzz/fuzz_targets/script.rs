//! Any bytes as a script.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| fsm_fuzz::any_input::script(bytes));
