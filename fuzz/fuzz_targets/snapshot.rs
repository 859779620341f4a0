//! Any bytes as a snapshot, in JSON or postcard, after a byte that picks the machine.

#![no_main]

use fsm_fuzz::any_bytes;
use fsm_fuzz::savers::SAVERS;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let [saver, snapshot @ ..] = bytes {
        any_bytes::snapshot(&SAVERS[usize::from(*saver) % SAVERS.len()], snapshot);
    }
});
