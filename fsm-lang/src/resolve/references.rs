//! The states, messages and actions that a rule names.

use fsm_model::{Effect, StateId};

use super::Resolver;
use crate::data::Quoted;
use crate::{Code, Diagnostic, Span, document, limits};

impl<'a> Resolver<'a> {
    pub(super) fn message_list(&mut self, key: &str, names: &[Quoted]) -> Vec<u16> {
        let mut messages = Vec::new();
        for name in names {
            let Some(index) = self.message(name) else {
                continue;
            };
            if messages.contains(&(index as u16)) {
                let message = format!("`{key}` names `{}` twice", name.text());
                self.sink.error(Code::Duplicate, name.span(), message, "remove one");
            } else {
                messages.push(index as u16);
            }
        }
        messages
    }

    pub(super) fn target(&mut self, written: &document::Outcome, name: &Quoted) -> Option<StateId> {
        let target = self.state(name)?;
        let state = &self.tree[target.index()];
        if written.effect == Effect::Push && state.parent != StateId::MACHINE {
            let message = format!("cannot push `{}`, which is not a top-level state", state.name);
            let help = "push its top-level ancestor, or move it to the top level";
            self.sink.error(Code::WrongValue, name.span(), message, help);
        }
        if let Some((_, span)) = written.history.filter(|_| state.last == target) {
            let message = "`history` needs a target with children";
            let error =
                Diagnostic::new(Code::MisplacedKey, span, message, "remove it, or name the parent");
            self.sink.push(error.also(name.span(), "this state has none"));
        }
        Some(target)
    }

    /// The message of a `send`.
    pub(super) fn sent(&mut self, name: &Quoted) -> Option<u16> {
        let index = self.message(name)?;
        if !self.document.messages[index].fields.is_empty() {
            let message = format!("cannot send `{}`, which has fields", name.text());
            let help = "send a message without fields, and pass values in parameters with `set`";
            self.sink.error(Code::WrongValue, name.span(), message, help);
        }
        Some(index as u16)
    }

    /// The child that a `whenDone` of `owner` names, or none.
    pub(super) fn ending(
        &mut self,
        owner: StateId,
        key: Span,
        child: Option<&Quoted>,
    ) -> Option<StateId> {
        let state = self.written[owner.index()];
        let mut subject = owner;
        if let Some(name) = child {
            let outside = self.inside;
            self.enter(owner);
            let found = self.state(name);
            self.enter(outside);
            subject = found?;
            let (child, parent) = (name.text(), state.name.text());
            let problem = if state.parallel || state.duration.is_some() {
                Some((format!("`{parent}` does not end in one child"), "write `whenDone = true`"))
            } else if self.tree[subject.index()].parent != owner
                || !self.tree[subject.index()].is_final
            {
                let help = "name a child of this state that has `final = true`";
                Some((format!("`{child}` is not a `final` child of `{parent}`"), help))
            } else {
                None
            };
            if let Some((message, help)) = problem {
                self.sink.error(Code::WrongValue, name.span(), message, help);
                return None;
            }
        }
        if !self.tree[subject.index()].can_be_done {
            let state = self.written[subject.index()];
            let help = match (state.children.is_empty(), state.parallel) {
                (true, _) => "give it a `duration`, or use `conditions` or `minimumTimeInState`",
                (_, true) => "give it a `duration`, or give every region a `final` child",
                _ => "give it a `duration`, or a child with `final = true`",
            };
            let message = format!("`{}` can never be done", state.name.text());
            self.sink.error(Code::MisplacedKey, key, message, help);
        }
        Some(if subject == owner { StateId::NONE } else { subject })
    }

    pub(super) fn action(&mut self, name: &'a Quoted) -> u16 {
        let index = self.actions.find_or_declare(name, self.sink);
        self.sink.within(limits::ACTIONS, index + 1, name.span());
        index as u16
    }
}
