//! Any bytes as the rest of a machine in JSON, after a start that marks it as JSON.

#![no_main]

use fsm_fuzz::any_bytes;

libfuzzer_sys::fuzz_target!(|rest: &[u8]| any_bytes::file(&[b"{\"$schema\":0,", rest].concat()));
