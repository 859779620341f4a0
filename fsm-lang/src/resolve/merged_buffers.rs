//! A trigger that a reaction names cannot take a `buffer` from another declaration of it.
//!
//! Each file is valid by itself, so this is a conflict between declarations and not an error.

use std::collections::BTreeSet;

use crate::diagnostic::Sink;
use crate::document::Document;
use crate::{Code, Diagnostic};

/// Warns of each such trigger, and returns their indices.
pub(super) fn find_conflicts(document: &Document, sink: &mut Sink) -> BTreeSet<usize> {
    let mut indices = BTreeSet::new();
    // Only resolving finds what a reaction names, and buffers must be laid out before that.
    if document.parameters.iter().any(|parameter| parameter.buffer_origin.is_some()) {
        super::build_model(document, &mut indices, &mut Sink::default());
    }
    let code = Code::ConflictingDeclarations;
    for parameter in indices.iter().map(|&index| &document.parameters[index]) {
        let is_allowed = document.root.allow.contains(&code) || parameter.allow.contains(&code);
        let Some(origin) = parameter.buffer_origin.filter(|_| !is_allowed) else { continue };
        let name = parameter.name.text();
        let message =
            format!("this `buffer` of `{name}` is ignored, since a reaction names `{name}`");
        let help =
            "bind the part's trigger to another one in `with`, or have the reaction name another";
        let warning = Diagnostic::new(code, origin, message, help);
        sink.push(warning.also(parameter.name.span(), "merged into this declaration"));
    }
    indices
}
