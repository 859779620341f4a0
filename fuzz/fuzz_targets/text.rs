//! Any bytes as a machine's file.

#![no_main]

use fsm_fuzz::{any_input, play, prove};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    any_input::text(bytes);
    play::check(bytes);
    prove::check(bytes);
});
