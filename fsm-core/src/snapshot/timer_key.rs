//! How a snapshot names a rule's timer. Players' saves hold these keys, so they
//! never change.

use std::collections::{BTreeSet, HashMap};
use std::format;
use std::string::{String, ToString};

use fsm_model::{Effect, Memory, Model, Run, StateId};

use super::TimerKey;
use super::timer_wording::Wording;

/// The memories of the rules of `owner`, with their indices in the layout.
fn memories_of(model: &Model, owner: StateId) -> impl Iterator<Item = (usize, &Memory)> {
    let (memories, state) = (&model.layout.memories, model.state(owner));
    [state.owned(), state.reactions].map(Run::indices).into_iter().flat_map(move |rules| {
        let first = memories.partition_point(|memory| memory.rule < rules.start);
        (first..).zip(&memories[first..]).take_while(move |(_, memory)| memory.rule < rules.end)
    })
}

/// Whether it belongs to a whole `choose`, and so must not go by the first option, which holds it.
fn is_shared(model: &Model, memory: &Memory) -> bool {
    model.rules[memory.rule].chance.is_some() && matches!(&*memory.key, "heldFor" | "cooldown")
}

fn target_of(model: &Model, memory: &Memory) -> StateId {
    if is_shared(model, memory) { StateId::NONE } else { model.rules[memory.rule].target }
}

fn wording_of<'a>(model: &'a Model, memory: &Memory) -> Wording<'a> {
    Wording::of(model, &model.rules[memory.rule], is_shared(model, memory))
}

/// The key of each memory of the rules of `owner`, with its index in the layout.
pub(super) fn keys_of(model: &Model, owner: StateId) -> impl Iterator<Item = (usize, TimerKey)> {
    let name_of = |state| (state != StateId::NONE).then(|| model.state(state).name.to_string());
    let mut repeats = HashMap::new();
    memories_of(model, owner).map(move |(index, memory)| {
        let rule = &model.rules[memory.rule];
        let mut key = TimerKey {
            owner: name_of(owner),
            any_state: rule.any_state,
            effect: purpose(model, memory),
            target: name_of(target_of(model, memory)),
            conditions: wording_of(model, memory).text(),
            repeat: 0,
        };
        key.repeat = *repeats.entry(key.clone()).and_modify(|count| *count += 1).or_insert(0);
        (index, key)
    })
}

/// The memory of `owner` whose key is `saved`, but for states or parameters that have been renamed.
pub(super) fn find_renamed(
    model: &Model,
    saved: &TimerKey,
    [owner, target]: [StateId; 2],
) -> Option<usize> {
    let mut renamed = memories_of(model, owner).filter(|(_, memory)| {
        let rule = &model.rules[memory.rule];
        (rule.any_state, &purpose(model, memory), target_of(model, memory))
            == (saved.any_state, &saved.effect, target)
            && wording_of(model, memory).could_have_been(&saved.conditions)
    });
    renamed.nth(saved.repeat as usize).map(|(index, _)| index)
}

/// What the keys of one owner's rules have in common if only their conditions, weights, assignments
/// or actions differ.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct KeyGroup<'a> {
    any_state: bool,
    /// The [`purpose`] without its action.
    effect: &'a str,
    messages: BTreeSet<&'a str>,
    pub(super) target: Option<&'a str>,
}

impl TimerKey {
    pub(super) fn get_group(&self) -> KeyGroup<'_> {
        let (mut messages, mut rest) = (BTreeSet::new(), self.conditions.as_str());
        while let Some((message, after)) =
            rest.strip_prefix("on ").and_then(|it| it.split_once(": "))
        {
            messages.insert(message);
            rest = after;
        }
        KeyGroup {
            any_state: self.any_state,
            effect: self.effect.split_once(" / ").map_or(&self.effect, |(effect, _)| effect),
            messages,
            target: self.target.as_deref(),
        }
    }

    /// The text of the rule's conditions, and that of its assignments.
    pub(super) fn split_assignments(&self) -> (&str, &str) {
        self.conditions.split_once(" set ").unwrap_or((&self.conditions, ""))
    }

    /// Whether it is for a `heldFor`, whose [`purpose`] alone is one word.
    pub(super) fn is_hold(&self) -> bool {
        !self.effect.contains(' ')
    }
}

/// The rule's effect, then unless it is for `heldFor` the memory's key and any action:
/// `push cooldown / shout`.
fn purpose(model: &Model, memory: &Memory) -> String {
    let rule = &model.rules[memory.rule];
    let (effect, action) = match rule.effect {
        _ if is_shared(model, memory) => ("choose", None),
        _ if rule.is_reaction => ("reaction", rule.action()),
        effect => (effect_word(effect), rule.action()),
    };
    match (effect, &*memory.key, action) {
        (effect, "heldFor", _) => effect.into(),
        (effect, key, None) => format!("{effect} {key}"),
        (effect, key, Some(action)) => {
            format!("{effect} {key} / {}", model.actions[usize::from(action)])
        }
    }
}

fn effect_word(effect: Effect) -> &'static str {
    match effect {
        Effect::To => "transition",
        Effect::Push => "push",
        Effect::Pop => "pop",
        Effect::Clear => "clear",
        _ => "action",
    }
}
