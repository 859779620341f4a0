//! The language, through its public interface: text in, a model or diagnostics out.

mod any_input;
mod behaviour;
mod budget;
mod earlier;
#[cfg(feature = "json")]
mod export;
mod includes;
mod keys;
mod large;
mod limits;
mod lua;
mod merged_declarations;
mod mutations;
mod names;
mod promises;
mod regions;
mod schema;
mod scopes;
mod scripts;
mod slips;
mod spans;
mod spellings;
mod variants;

use fsm_lang::{Accepted, Diagnostic, Report};

/// A machine with most kinds of syntax in it, and no warning.
const GUARD: &str = include_str!("guard.fsm");

#[track_caller]
fn accept(text: impl AsRef<[u8]>) -> Accepted {
    let outcome = fsm_lang::compile("test.fsm", text.as_ref());
    outcome.unwrap_or_else(|rejected| panic!("{}", rejected.errors))
}

#[track_caller]
fn reject(text: impl AsRef<[u8]>) -> Report {
    let text = text.as_ref();
    let outcome = fsm_lang::compile("test.fsm", text).err();
    outcome.unwrap_or_else(|| panic!("accepted: {:.2000}", String::from_utf8_lossy(text))).errors
}

/// [`GUARD`] with the first `old` replaced.
#[track_caller]
fn edited(old: &str, new: &str) -> String {
    assert!(GUARD.contains(old), "the machine has no `{old}`");
    GUARD.replacen(old, new, 1)
}

#[track_caller]
fn only(report: &Report) -> &Diagnostic {
    assert_eq!(report.diagnostics.len(), 1, "{report}");
    &report.diagnostics[0]
}

/// Checks that `text` gives one error, which starts where `^` stands in it and says `words`.
#[track_caller]
fn assert_marked_error(read: fn(String) -> Report, text: &str, name: &str, words: &str) {
    let report = read(text.replacen('^', "", 1));
    let error = only(&report);
    assert_eq!(error.code.name(), name, "{report}");
    assert_eq!(Some(error.span().start()), text.find('^'), "wrong place:\n{report}");
    let said = format!("{} {}", error.message, error.help);
    assert!(said.contains(words), "no `{words}` in:\n{report}");
}
