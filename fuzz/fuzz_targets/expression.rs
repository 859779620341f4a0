//! Any bytes as the conditions, assignments, weights and times of a valid machine.

#![no_main]

use fsm_fuzz::{any_input, play};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let machine = any_input::machine_around(bytes);
    any_input::text(machine.as_bytes());
    play::check(machine.as_bytes());
});
