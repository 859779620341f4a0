//! Puts parts into the document that includes them.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use fsm_model::Effect;

use super::load::Unit;
use super::names::Names;
use crate::data::Quoted;
use crate::diagnostic::Sink;
use crate::document::{Document, Include, Part, State, Transition, Written};
use crate::{Code, Span};

/// `parts` goes by the text of an `include`, and lacks those that are at fault.
pub(super) fn fill(host: &mut Document, parts: &HashMap<String, Rc<Unit>>, sink: &mut Sink) {
    if parts.is_empty() {
        return;
    }
    let Document { root, parameters, settings, messages, retired, .. } = host;
    let mut names = Names::of(parameters, settings, messages, &root.allow);
    let mut parts_retired = Vec::new();
    // All declarations come first, since `with` may name a parameter of a later part.
    for_each_include(root, parts, &mut |_, include, part| {
        names.join(include, &part.document, sink);
        parts_retired.extend_from_slice(&part.document.retired);
    });
    for_each_include(root, parts, &mut |state, include, part| {
        let Document { root: inside, constants, promises, .. } = &part.document;
        let bindings = names.bind(include, &part.document, sink);
        let (key, value_spans) = (part.key.clone(), value_spans(include, &part.document));
        let (constants, promises) = (constants.clone(), promises.clone());
        include.part = Some(Part { key, constants, bindings, value_spans, promises }.into());
        let State { initial, children, any_state, reactions, allow, .. } = inside.clone();
        (state.initial, state.children) = (initial, children);
        (state.any_state, state.reactions) = (any_state, reactions);
        let rules = state.any_state.iter_mut().chain(&mut state.reactions).map(|it| &mut it.allow);
        for allowed in state.children.iter_mut().map(|child| &mut child.allow).chain(rules) {
            allowed.extend_from_slice(&allow);
        }
    });
    // What one file has retired, another may still use.
    let earlier = parameters.iter().flat_map(|each| each.formerly.iter().chain([&each.name]));
    let mut taken: HashSet<_> =
        earlier.chain(&*retired).map(|name| name.text().to_owned()).collect();
    retired.extend(parts_retired.into_iter().filter(|name| taken.insert(name.text().into())));
}

fn value_spans(include: &Include, part: &Document) -> HashMap<String, Span> {
    let declared = part.settings.iter().filter_map(|it| Some((&it.name, it.default_span?)));
    let given = include.with.iter().filter_map(|it| match it.value {
        Written::Literal(_, span) => Some((&it.name, span)),
        Written::Text(_) => None,
    });
    declared.chain(given).map(|(name, span)| (name.text().into(), span)).collect()
}

fn for_each_include(
    state: &mut State,
    parts: &HashMap<String, Rc<Unit>>,
    visit: &mut dyn FnMut(&mut State, &mut Include, &Unit),
) {
    let Some(mut include) = state.include.take() else {
        return state.children.iter_mut().for_each(|child| for_each_include(child, parts, visit));
    };
    if let Some(part) = parts.get(include.path.text()) {
        visit(state, &mut include, part);
    }
    state.include = Some(include);
}

pub(super) fn refuse_pushes(part: &Document, sink: &mut Sink) {
    part.root.walk(0, &mut |state, _| {
        let ways = state.any_state.iter().chain(&state.transitions).flat_map(Transition::ways);
        for way in ways.filter(|way| way.outcome.effect == Effect::Push) {
            let span = way.outcome.target.as_ref().map_or(way.span, Quoted::span);
            let message = "a part cannot `push`, since its states are not top-level in its host";
            let help = "`send` a message, and have the host `push` on it";
            sink.error(Code::BadInclude, span, message, help);
        }
    });
}
