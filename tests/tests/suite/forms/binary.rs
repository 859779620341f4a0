//! A damaged or hostile `.fsmb` is an error.

use fsm_core::Definition;
use fsm_lang::Form;
use fsm_tests::assert_mentions;

use super::{convert, refusal};
use crate::any_bytes::{self, seal};

const HEADER: usize = 20;
/// `u32::MAX` as a varint.
const HUGE: &[u8] = b"\xFF\xFF\xFF\xFF\x0F";

fn keeper() -> Vec<u8> {
    convert(crate::KEEPER.read("fsm"), Form::Binary)
}

#[test]
fn every_truncation_is_an_error() {
    let bytes = keeper();
    assert_mentions(&refusal([]), &["empty-file"]);
    for length in 1..bytes.len() {
        assert_mentions(&refusal(&bytes[..length]), &["bad-binary"]);
    }
    assert_mentions(&refusal([&bytes[..], b"\n"].concat()), &["should have"]);
}

#[test]
fn every_changed_bit_is_an_error() {
    let mut bytes = keeper();
    for bit in 0..bytes.len() * 8 {
        bytes[bit / 8] ^= 1 << (bit % 8);
        let is_known_version = matches!(bytes[8..12], [1..=3, 0, 0, 0]);
        let code = if is_known_version { "[bad-binary]" } else { "[version]" };
        assert_mentions(&refusal(&bytes), &[code]);
        bytes[bit / 8] ^= 1 << (bit % 8);
    }
}

#[test]
fn a_file_whose_line_ends_were_converted_says_so() {
    let mut bytes = keeper();
    bytes.retain(|&byte| byte != b'\r');
    assert_mentions(&refusal(bytes), &["takes it for text"]);
}

#[test]
fn a_later_version_is_refused_by_number() {
    let mut bytes = keeper();
    assert_eq!(bytes[8..12], [3, 0, 0, 0]);
    bytes[8] = 4;
    assert_mentions(&refusal(bytes), &["format version 4", "upgrade"]);
}

/// The example in `docs/formats.md`.
#[test]
fn the_smallest_machine_can_be_written_by_hand() {
    let body = b"\x02\x06states\x04Idle\x06\x01\x00\x06\x01\x01\x06\x00";
    let definition = Definition::from_bytes("small.fsmb", seal(body)).unwrap();
    assert_eq!(definition.states().next().unwrap().name(), "Idle");
}

#[test]
fn a_right_checksum_excuses_nothing_and_no_count_is_trusted_with_memory() {
    let nan = f64::NAN.to_le_bytes();
    let bodies: [(&[&[u8]], &str); 12] = [
        (&[], "runs past the end"),
        (&[HUGE], "runs past the end"),
        (&[b"\x01", HUGE], "runs past the end"),
        (&[b"\x00\x05", HUGE], "runs past the end"),
        (&[b"\x00\x06", HUGE], "runs past the end"),
        (&[b"\x01\x01\xFF\x00"], "malformed"),
        (&[b"\x00\x04", HUGE], "uses string 4294967295 of 0"),
        (&[b"\x01\x01a\x06\x01\x01\x00"], "uses string 1 of 1"),
        (&[b"\x00\x07"], "7 is not the tag"),
        (&[b"\x00\x03", &nan], "not finite"),
        (&[b"\x00\x06\x00\x00"], "goes on after"),
        (&[b"\x00", &b"\x05\x01".repeat(10_000)], "200 levels"),
    ];
    for (parts, cause) in bodies {
        let file = seal(&parts.concat());
        let used = allocation_counter::measure(|| assert_mentions(&refusal(&file), &[cause]));
        assert!((1..100_000).contains(&used.bytes_max), "{cause}: {used:?}");
    }
}

#[test]
fn one_long_string_used_again_and_again_meets_the_input_limit() {
    // A string of 65,536 bytes, then a list of 16,384 uses of it: 1 GiB if written out.
    let parts: [&[u8]; 4] = [
        b"\x01\x80\x80\x04",
        &vec![b'a'; 1 << 16],
        b"\x05\x80\x80\x01",
        &b"\x04\x00".repeat(1 << 14),
    ];
    let file = seal(&parts.concat());
    let used = allocation_counter::measure(|| assert_mentions(&refusal(&file), &["16 MiB"]));
    assert!(used.bytes_max < 1 << 20, "{used:?}");
}

#[test]
fn a_binary_is_validated_as_text_is() {
    let body = b"\x04\x06states\x04Idle\x0CinitialState\x04Idel\x06\x02\x00\x06\x01\x01\x06\x00\x02\x04\x03";
    assert_mentions(&refusal(seal(body)), &["unknown state `Idel`", "`Idle`"]);
}

#[test]
fn any_byte_changed_under_a_right_checksum_is_refused_or_is_a_sound_machine() {
    let bytes = keeper();
    for at in 0..bytes.len() - HEADER {
        let mut body = bytes[HEADER..].to_vec();
        body[at] ^= 1 << (at % 8);
        any_bytes::file(&seal(&body));
    }
}
