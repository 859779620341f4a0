//! Any bytes as the body of a `.fsmb` file whose checksum is right.

#![no_main]

use fsm_fuzz::{any_bytes, play};

libfuzzer_sys::fuzz_target!(|body: &[u8]| {
    let file = any_bytes::seal(body);
    any_bytes::file(&file);
    play::check(&file);
});
