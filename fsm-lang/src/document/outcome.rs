//! What happens when a transition, an option or a reaction fires.

use fsm_model::{Effect, History};

use super::assignments::Assignment;
use super::reader::{Given, Reader};
use crate::data::{Kind, Quoted};
use crate::keys::HISTORIES;
use crate::{Code, Diagnostic, Span};

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub(crate) effect: Effect,
    pub(crate) target: Option<Quoted>,
    pub(crate) history: Option<(History, Span)>,
    pub(crate) set: Vec<Assignment>,
    pub(crate) send: Option<Quoted>,
    pub(crate) action: Option<Quoted>,
}

impl Outcome {
    pub(super) const NOTHING: Self = Self {
        effect: Effect::Stay,
        target: None,
        history: None,
        set: Vec::new(),
        send: None,
        action: None,
    };
}

/// Whether any of `set`, `send` and `action` is there. An empty `set` is as good as absent.
pub(super) fn does_something(steps: [Option<Given<'_>>; 3]) -> bool {
    let is_empty = |key: &Given<'_>| matches!(&key.value.kind, Kind::Table(all) if all.is_empty());
    !steps.iter().flatten().all(is_empty)
}

impl Reader<'_> {
    /// `pop` and `clear` are there only if they are raised.
    pub(super) fn outcome(
        &mut self,
        [to, push, pop, clear, history]: [Option<Given<'_>>; 5],
        [set, send, action]: [Option<Given<'_>>; 3],
    ) -> Outcome {
        let (effect, target) = (self.effect([to, push, pop], clear), to.or(push));
        if let Some(key) = history.filter(|_| target.is_none()) {
            self.misplaced(key, "needs a `to` or a `push`", "remove it");
        }
        Outcome {
            effect,
            target: target.and_then(|key| self.string(key)),
            history: history.and_then(|key| self.history(key)),
            set: self.assignments(set),
            send: send.and_then(|key| self.string(key)),
            action: action.and_then(|key| self.declared_string(key)),
        }
    }

    fn effect(&mut self, keys: [Option<Given<'_>>; 3], clear: Option<Given<'_>>) -> Effect {
        let to = if clear.is_some() { Effect::Clear } else { Effect::To };
        let effects = keys.into_iter().zip([to, Effect::Push, Effect::Pop]);
        let mut given = effects.filter_map(|(key, effect)| Some((key?, effect)));
        let first = given.next();
        if let Some(((first, _), (second, _))) = first.zip(given.next()) {
            let message = format!("`{}` cannot go with `{}`", second.name, first.name);
            let help = "a transition has at most one of `to`, `push` and `pop`";
            let error = Diagnostic::new(Code::MisplacedKey, second.span, message, help);
            self.sink.push(error.also(first.span, "already given"));
        }
        if let Some(key) = clear.filter(|_| keys[0].is_none()) {
            self.misplaced(
                key,
                "needs a `to`",
                "name the state to enter once the stack is cleared",
            );
            return Effect::Clear;
        }
        first.map_or(Effect::Stay, |(_, effect)| effect)
    }

    fn history(&mut self, key: Given<'_>) -> Option<(History, Span)> {
        let Kind::String(word) = &key.value.kind else {
            return self.wrong(key.value, "a kind of history", "write `\"shallow\"` or `\"deep\"`");
        };
        Some((self.choice(word, "kind of history", &HISTORIES, History::name)?, key.span))
    }
}
