//! Merges a part's declaration of a parameter into the one that the host or an earlier part has.

use fsm_model::Value;

use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::document::Parameter;
use crate::{Code, Diagnostic};

/// Gives `merged` each key that it lacks. `host` is the host's own declaration, if it has one,
/// and `allow` is that of the two files.
pub(super) fn merge_keys(
    merged: &mut Parameter,
    part: &Parameter,
    host: Option<&Parameter>,
    allow: &[Code],
    sink: &mut Sink,
) {
    let mut conflicts = Vec::new();
    // An enum's default is an index, and the two lists of values may differ.
    let default = part.default.map(|default| convert_default(default, part, merged));
    if host.is_none_or(|host| host.default.is_none()) {
        if default == Some(None) || !merge_key(&mut merged.default, default.flatten()) {
            conflicts.push("default");
        }
        merged.default_span = merged.default_span.or(part.default_span);
    }
    if merged.buffer.is_none() && part.buffer.is_some() {
        merged.buffer_origin = Some(part.name.span());
    }
    if host.is_none_or(|host| host.buffer.is_none()) && !merge_key(&mut merged.buffer, part.buffer)
    {
        conflicts.push("buffer");
    }
    if host.is_none_or(|host| host.range.is_none()) && !merge_key(&mut merged.range, part.range) {
        conflicts.push("range");
    }
    // A host that declares a parameter decides whether the game may set it.
    if host.is_none() && !merge_key(&mut merged.is_internal, part.is_internal) {
        conflicts.push("internal");
    }
    if host.is_none() && !have_same_values(merged, part) {
        conflicts.push("values");
    }
    if merged.allow.is_empty() {
        merged.allow.clone_from(&part.allow);
    }

    let code = Code::ConflictingDeclarations;
    let is_allowed = [allow, &merged.allow, &part.allow].iter().any(|codes| codes.contains(&code));
    for key in conflicts.into_iter().filter(|_| !is_allowed) {
        let name = part.name.text();
        let message =
            format!("this `{key}` of `{name}` conflicts with another declaration, and is ignored");
        let help = format!(
            "give `{name}` that key in the file that includes this part; or if these are two \
             parameters, bind one in `with`"
        );
        let warning = Diagnostic::new(code, part.name.span(), message, help);
        sink.push(warning.also(merged.name.span(), "merged into this declaration"));
    }
}

/// False if both have a value and they differ.
fn merge_key<T: Copy + PartialEq>(merged: &mut Option<T>, part: Option<T>) -> bool {
    *merged = merged.or(part);
    part.is_none() || *merged == part
}

/// `None` for an enum's value that `merged` does not have.
fn convert_default(default: Value, part: &Parameter, merged: &Parameter) -> Option<Value> {
    let Value::Enum(index) = default else { return Some(default) };
    let name = part.values.get(index as usize)?.text();
    merged.values.iter().position(|it| it.text() == name).map(|index| Value::Enum(index as u32))
}

fn have_same_values(first: &Parameter, second: &Parameter) -> bool {
    first.values.iter().map(Quoted::text).eq(second.values.iter().map(Quoted::text))
}
