//! The Rust identifier that each name in a file becomes.

use std::borrow::Cow;
use std::fmt::Write;

use heck::{ToShoutySnakeCase, ToSnakeCase, ToUpperCamelCase};
use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn else \
    enum extern false final fn for gen if impl in let loop macro match mod move mut override priv \
    pub ref return self static struct super trait true try type typeof unsafe unsized use virtual \
    where while yield";

/// For a state, a message or an action: `rig|run 01` becomes `RigRun01`.
pub fn variant(name: &str) -> String {
    // A variant called `ALL` would hide the constant that lists the variants.
    legal(name, str::to_upper_camel_case, "Self ALL")
}

/// For a parameter: `canSeePlayer` becomes `CAN_SEE_PLAYER`.
pub fn constant(name: &str) -> String {
    legal(name, str::to_shouty_snake_case, "")
}

/// For a message's field or a module: `type` becomes `type_`.
pub fn snake(name: &str) -> String {
    legal(name, str::to_snake_case, KEYWORDS)
}

/// Unicode's form NFC, in which rustc compares identifiers.
pub(crate) fn normalised(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

fn legal(name: &str, convert: fn(&str) -> String, reserved: &str) -> String {
    let name = normalised(name);
    // heck sees a new word in `level1Up`, but not in `1Up`.
    let (digits, rest) = name.split_at(name.find(|c: char| !c.is_ascii_digit()).unwrap_or(0));
    let gap = if rest.starts_with(char::is_uppercase) { " " } else { "" };
    let converted = convert(&format!("{digits}{gap}{rest}"));
    let mut identifier: String = converted.chars().filter(|&c| is_xid_continue(c)).collect();
    if identifier.is_empty() {
        let spelled = name.chars().fold(String::new(), |mut spelled, character| {
            let _ = write!(spelled, "u{:x} ", u32::from(character));
            spelled
        });
        identifier = convert(&spelled);
    }
    if !identifier.starts_with(is_xid_start) {
        identifier.insert(0, '_');
    }
    if identifier == "_" || reserved.split(' ').any(|word| word == identifier) {
        identifier.push('_');
    }
    // Changing case or dropping a character can undo the form.
    normalised(&identifier).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_gets_a_legal_identifier() {
        let names = ["1Up", "Self", "type", "None", "rig|run 01", "換彈匣", "+", "a l l", "x²"];
        let variants = ["_1Up", "Self_", "Type", "None", "RigRun01", "換彈匣", "U2b", "ALL_", "X"];
        assert_eq!(names.map(variant), variants);
        assert_eq!(["canSeePlayer", "1Up", "é"].map(constant), ["CAN_SEE_PLAYER", "_1_UP", "É"]);
        assert_eq!(
            ["type", "Self", "big-boss", ""].map(snake),
            ["type_", "self_", "big_boss", "__"]
        );
    }
}
