//! What the history lists.

use fsm_core::Effect;
use fsm_lang::script::{Act, Command};

use super::input::Input;
use crate::runner::Event;

#[derive(PartialEq)]
pub(in crate::view) enum Happening {
    Change {
        from: String,
        to: String,
        effect: Effect,
        reason: String,
    },
    Action(String),
    Fault(String),
    /// One that the game has sent, with its fields.
    Message {
        text: String,
        has_fired: bool,
    },
    /// `stop` or `reset`, which leave states with no change to report.
    Command(&'static str),
}

impl Happening {
    /// What one step of `input` has done, given what the machine reported.
    pub(super) fn all(input: &Input, events: Vec<Event>) -> impl Iterator<Item = Self> {
        let cause = match &input.line().command {
            Command::Act(Act::Send(name, fields)) => {
                let fields =
                    fields.iter().map(|(name, value)| format!("{}={}", name.text, value.text));
                let words: Vec<_> = [name.text.clone()].into_iter().chain(fields).collect();
                Some(Self::Message { text: words.join(" "), has_fired: !events.is_empty() })
            }
            Command::Stop => Some(Self::Command("stop")),
            Command::Reset => Some(Self::Command("reset")),
            _ => None,
        };
        cause.into_iter().chain(events.into_iter().map(|event| match event {
            Event::Change { from, to, effect, reason, .. } => {
                Self::Change { from, to, effect, reason }
            }
            Event::Action(name) => Self::Action(name),
            Event::Fault(fault) => Self::Fault(fault.to_string()),
        }))
    }

    /// Whether counting `later` into an entry before this one would muddle their order.
    pub(super) fn sets_apart(&self, later: &Self) -> bool {
        match self {
            Self::Change { from, to, effect, .. } => {
                *effect != Effect::Stay && (from != to || *effect != Effect::To)
            }
            Self::Message { .. } => self != later && matches!(later, Self::Message { .. }),
            Self::Command(_) => true,
            Self::Action(_) | Self::Fault(_) => false,
        }
    }
}
