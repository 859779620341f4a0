//! Transitions, options and reactions, and which of their keys go together.

use fsm_model::Effect;

use super::amount::Amount;
use super::conditions::Clause;
use super::outcome::{Outcome, does_something};
use super::reader::{Given, Reader};
use crate::data::{Data, Kind, Quoted};
use crate::keys::{OptionKeys, ReactionKeys, TransitionKeys};
use crate::{Code, Span, limits};

/// A transition, an option or a reaction. Each leaves blank what it has no key for.
#[derive(Clone, Debug)]
pub(crate) struct Transition {
    pub(crate) span: Span,
    pub(crate) outcome: Outcome,
    pub(crate) options: Vec<Transition>,
    pub(crate) on: Vec<Quoted>,
    pub(crate) conditions: Vec<Clause>,
    pub(crate) minimum_time: Option<Amount>,
    pub(crate) held_for: Option<Amount>,
    /// The key, and the child that it names.
    pub(crate) when_done: Option<(Span, Option<Quoted>)>,
    pub(crate) cooldown: Option<Amount>,
    pub(crate) weight: Option<Amount>,
    pub(crate) max_repeats: Option<usize>,
    pub(crate) reenter: bool,
    pub(crate) force: bool,
    pub(crate) allow: Vec<Code>,
}

impl Transition {
    fn new(span: Span, outcome: Outcome) -> Self {
        Self {
            span,
            outcome,
            options: Vec::new(),
            on: Vec::new(),
            conditions: Vec::new(),
            minimum_time: None,
            held_for: None,
            when_done: None,
            cooldown: None,
            weight: None,
            max_repeats: None,
            reenter: false,
            force: false,
            allow: Vec::new(),
        }
    }

    /// Its options, or else itself: one for each rule that it becomes.
    pub(crate) fn ways(&self) -> &[Self] {
        if self.options.is_empty() { std::slice::from_ref(self) } else { &self.options }
    }
}

impl Reader<'_> {
    pub(super) fn transitions(
        &mut self,
        key: Option<Given<'_>>,
        any_state: bool,
    ) -> Vec<Transition> {
        self.rules(key, "{ to = \"Idle\" }", &|reader, data| reader.transition(data, any_state))
    }

    pub(super) fn reactions(&mut self, key: Option<Given<'_>>) -> Vec<Transition> {
        self.rules(key, "{ on = \"hit\", set = { alert = true } }", &|reader, data| {
            reader.reaction(data)
        })
    }

    /// The transition that `next` is short for.
    pub(super) fn next(&mut self, key: Given<'_>) -> Option<Transition> {
        self.transitions += 1;
        let outcome =
            Outcome { effect: Effect::To, target: Some(self.string(key)?), ..Outcome::NOTHING };
        let span = key.value.span;
        Some(Transition { when_done: Some((key.span, None)), ..Transition::new(span, outcome) })
    }

    fn rules(
        &mut self,
        key: Option<Given<'_>>,
        example: &str,
        read: &dyn Fn(&mut Self, &Data) -> Option<Transition>,
    ) -> Vec<Transition> {
        let Some(key) = key else { return Vec::new() };
        let entries = self.list(key, example);
        self.transitions += entries.len();
        self.sink.within(limits::TRANSITIONS, self.transitions, key.span);
        let rules = entries.into_iter();
        rules
            .filter_map(|data| if self.sink.is_closed() { None } else { read(self, data) })
            .collect()
    }

    fn transition(&mut self, data: &Data, any_state: bool) -> Option<Transition> {
        let errors_before = self.sink.errors();
        let TransitionKeys {
            to,
            push,
            pop,
            clear,
            history,
            on,
            conditions,
            minimum_time,
            held_for,
            when_done,
            cooldown,
            choose,
            set,
            send,
            action,
            force,
            reenter,
            allow,
        } = TransitionKeys::read(|place| self.keys(data, place))?;
        let keys_are_sound = self.sink.errors() == errors_before;
        let [pop, clear, reenter] = [pop, clear, reenter].map(|key| self.raised(key));
        let (moves, steps) = ([to, push, pop, clear, history], [set, send, action]);

        let outcome = self.outcome(moves, steps);
        let reacts = on.is_some() && does_something(steps);
        if choose.is_some() {
            for key in moves.into_iter().chain(steps).flatten() {
                self.misplaced(key, "cannot go with `choose`", "move it into the options");
            }
        } else if outcome.effect == Effect::Stay && !reacts && keys_are_sound {
            let wait = when_done.or(minimum_time).or(held_for);
            let help = match wait {
                // A reaction takes none of these keys.
                Some(Given { name, .. }) => format!(
                    "add `to`, `push` or `pop`: a rule with `{name}` needs a target, such as a new \
                     state for what follows"
                ),
                None if does_something(steps) => {
                    let keys = if force.or(reenter).is_some() {
                        " without `force` or `reenter`"
                    } else {
                        ""
                    };
                    format!(
                        "add `to`, `push`, `pop` or `on`; or move it to `reactions`{keys}, to run on each update"
                    )
                }
                None => "add `to`, `push` or `pop`; or `on` and `action`, to react without leaving"
                    .into(),
            };
            self.sink.error(Code::MissingKey, data.span, "this transition leads nowhere", help);
        }
        if let Some(key) = held_for.filter(|_| on.is_some()) {
            let help = "a message has no duration; use `minimumTimeInState`, or remove `on`";
            self.misplaced(key, "cannot go with `on`", help);
        }
        if let Some(key) = reenter.filter(|_| !any_state || on.is_some()) {
            let help = "remove it: this transition already fires when its target is active";
            self.misplaced(key, "is only for `anyState` transitions without `on`", help);
        }
        Some(Transition {
            options: self.options(choose),
            on: on.map_or_default(|key| self.on(key)),
            conditions: conditions.map_or_default(|key| self.conditions(key)),
            minimum_time: self.amount(minimum_time),
            held_for: self.amount(held_for),
            when_done: when_done.and_then(|key| self.when_done(key, any_state)),
            cooldown: self.amount(cooldown),
            reenter: reenter.is_some(),
            force: self.flag(force).unwrap_or(false),
            allow: self.allow(allow),
            ..Transition::new(data.span, outcome)
        })
    }

    fn options(&mut self, key: Option<Given<'_>>) -> Vec<Transition> {
        let Some(Given { value, span, .. }) = key else { return Vec::new() };
        if matches!(&value.kind, Kind::Table(entries) if entries.is_empty()) {
            let help = "write `choose = { { to = \"Swipe\", weight = 3 }, { to = \"Leap\" } }`";
            self.sink.error(Code::WrongValue, value.span, "`choose` has no options", help);
        }
        let key = key.filter(|_| self.sink.within(limits::OPTIONS, value.entries().len(), span));
        self.rules(key, "{ to = \"Swipe\", weight = 3 }", &|reader, data| reader.option(data))
    }

    fn option(&mut self, data: &Data) -> Option<Transition> {
        let OptionKeys {
            to,
            push,
            pop,
            clear,
            history,
            conditions,
            weight,
            max_repeats,
            cooldown,
            set,
            send,
            action,
            allow,
        } = OptionKeys::read(|place| self.keys(data, place))?;
        let [pop, clear] = [pop, clear].map(|key| self.raised(key));
        let outcome = self.outcome([to, push, pop, clear, history], [set, send, action]);
        Some(Transition {
            conditions: conditions.map_or_default(|key| self.conditions(key)),
            weight: self.amount(weight),
            max_repeats: max_repeats.and_then(|key| self.counting_number(key)),
            cooldown: self.amount(cooldown),
            allow: self.allow(allow),
            ..Transition::new(data.span, outcome)
        })
    }

    fn reaction(&mut self, data: &Data) -> Option<Transition> {
        let errors_before = self.sink.errors();
        let ReactionKeys { on, conditions, cooldown, set, send, action, allow } =
            ReactionKeys::read(|place| self.keys(data, place))?;
        if !does_something([set, send, action]) && self.sink.errors() == errors_before {
            let help = "add `set`, `send` or `action`";
            self.sink.error(Code::MissingKey, data.span, "this reaction does nothing", help);
        }
        let outcome = self.outcome([None; 5], [set, send, action]);
        Some(Transition {
            on: on.map_or_default(|key| self.on(key)),
            conditions: conditions.map_or_default(|key| self.conditions(key)),
            cooldown: self.amount(cooldown),
            allow: self.allow(allow),
            ..Transition::new(data.span, outcome)
        })
    }

    fn when_done(&mut self, key: Given<'_>, any_state: bool) -> Option<(Span, Option<Quoted>)> {
        let child = match &key.value.kind {
            Kind::Bool(false) => return None,
            Kind::Bool(true) => None,
            Kind::String(child) => Some(child.clone()),
            _ => {
                return self.wrong(
                    key.value,
                    "`true` or a state's name",
                    "write `whenDone = true`",
                );
            }
        };
        if any_state {
            self.misplaced(key, "cannot be in `anyState`", "move the transition to `transitions`");
            return None;
        }
        Some((key.span, child))
    }

    fn on(&mut self, key: Given<'_>) -> Vec<Quoted> {
        if matches!(&key.value.kind, Kind::Table(entries) if entries.is_empty()) {
            let help = "name a message, or remove `on` to check the transition on each update";
            self.sink.error(Code::WrongValue, key.value.span, "`on` names no message", help);
        }
        self.strings(key, "\"jump\", \"fall\"")
    }
}
