//! A new literal, and the bytes that it takes in a file.

use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// What to write in place of `old`, in a form that Lua, JSON and expressions all read.
/// The error follows the value's name.
pub(super) fn read(typed: &str, old: &str) -> Result<String, String> {
    let (typed, is_flag) = (typed.trim(), |text: &str| matches!(text, "true" | "false"));
    let number = typed.parse::<f64>().ok().filter(|number| number.is_finite());
    match number {
        _ if typed.is_empty() => Err("is empty; give it a value".into()),
        _ if is_flag(old) && is_flag(typed) => Ok(typed.into()),
        _ if is_flag(old) => Err(format!("cannot be `{typed}`; write `true` or `false`")),
        Some(_) if serde_json::from_str::<serde_json::Number>(typed).is_ok() => Ok(typed.into()),
        Some(number) => Ok(number.to_string()),
        None => Err(format!("cannot be `{typed}`; write a number, such as `1.5`")),
    }
}

/// `file` with `literal` at `range`, in the file's encoding.
pub(super) fn replace(file: &[u8], range: Range<usize>, literal: &str) -> Vec<u8> {
    let encode = |text: &str| match Encoding::for_bom(file) {
        Some((it, _)) if it == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        Some((it, _)) if it == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.as_bytes().to_vec(),
    };
    let (before, after) = (&file[..range.start], &file[range.end..]);
    // Two minus signs together would start a comment.
    let gap = if literal.starts_with('-') && before.ends_with(&encode("-")) { " " } else { "" };
    [before, &encode(gap), &encode(literal), after].concat()
}
