//! The names of a machine that a script's lines use, so that an editor can rename them.

use fsm_model::Model;

use super::{Act, Callback, Command, Line, Word};
use crate::{NameKind, Source, Span};

/// One use of a name in a script.
#[derive(Debug)]
pub struct NameUse {
    /// What it names.
    pub kind: NameKind,
    /// The message of a field, or the parameter of a value.
    pub owner: Option<String>,
    /// The full name, with its scopes.
    pub name: String,
    /// Its text, including any quotes.
    pub span: Span,
    /// Whether it is in an expression, which has different quoting rules from a command.
    pub is_in_expression: bool,
}

impl NameUse {
    fn new(kind: NameKind, owner: Option<&Word>, word: &Word) -> Self {
        let owner = owner.map(|owner| owner.text.clone());
        Self { kind, owner, name: word.text.clone(), span: word.span, is_in_expression: false }
    }
}

impl Line {
    /// The names that the line looks up in `model`, whether or not they exist there.
    pub fn list_names(&self, model: &Model, source: &Source) -> Vec<NameUse> {
        match &self.command {
            Command::Act(act) => act.list_names(),
            Command::UpdateUntil(.., claim)
            | Command::UpdateWhile(.., claim)
            | Command::Assert(claim) => claim.list_names(model, source),
            Command::Expect(states) => {
                states.iter().map(|state| NameUse::new(NameKind::State, None, state)).collect()
            }
            Command::On(callback, subject, act) | Command::Once(_, callback, subject, act) => {
                let is_action = *callback == Callback::Action;
                let kind = if is_action { NameKind::Action } else { NameKind::State };
                [NameUse::new(kind, None, subject)].into_iter().chain(act.list_names()).collect()
            }
            _ => Vec::new(),
        }
    }
}

impl Act {
    fn list_names(&self) -> Vec<NameUse> {
        match self {
            Self::Set(parameter, value) => vec![
                NameUse::new(NameKind::Parameter, None, parameter),
                NameUse::new(NameKind::Value, Some(parameter), value),
            ],
            Self::Trigger(trigger) => vec![NameUse::new(NameKind::Parameter, None, trigger)],
            Self::Send(message, fields) => {
                let fields = fields
                    .iter()
                    .map(|field| NameUse::new(NameKind::Field, Some(message), &field.0));
                [NameUse::new(NameKind::Message, None, message)].into_iter().chain(fields).collect()
            }
            Self::Push(state) | Self::GoTo(state) | Self::Clear(Some(state)) => {
                vec![NameUse::new(NameKind::State, None, state)]
            }
            Self::Variant(Some(variant)) => vec![NameUse::new(NameKind::Variant, None, variant)],
            Self::Pop | Self::Clear(None) | Self::Variant(None) => Vec::new(),
        }
    }
}
