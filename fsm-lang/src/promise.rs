//! What a file promises about every run. No machine carries it: only `fsm prove` reads it.

use fsm_model::Expression;

use crate::Span;

/// One entry of `promises`.
#[derive(Clone, Debug)]
pub struct Promise {
    /// As in the file. For a part's promise, `NAME (in STATE)`, with the including state.
    pub name: String,
    /// Where that is written.
    pub span: Span,
    /// What it says.
    pub pledge: Pledge<Assertion>,
    /// When its expressions are evaluated.
    pub checkpoints: Checkpoints,
}

/// The calls after which a promise's expressions are evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Checkpoints {
    /// Updates only, since the machine reacts to a parameter or a time no sooner than that.
    Updates,
    /// `start`, messages and updates, for a promise that reads only states and tags.
    AllCalls,
}

/// The kinds of promise, about expressions of type `T`.
#[derive(Clone, Debug)]
pub enum Pledge<T> {
    /// No run makes this true at a checkpoint.
    Never(T),
    /// Some run does.
    Reaches(T),
    /// From wherever an update can leave the agent, some run goes on to make `goal` true at a
    /// checkpoint.
    ReturnsTo {
        /// What can always still come true.
        goal: T,
        /// Where nothing is promised.
        unless: Option<T>,
    },
    /// A part's `never` that is invalid in its host, with the error message.
    Unresolved(String),
}

/// An expression in a promise.
#[derive(Clone, Debug)]
pub struct Assertion {
    /// What it means.
    pub tree: Expression,
    /// How a script's `assert` says it.
    pub text: String,
}

impl<T> Pledge<T> {
    /// None if any expression gives none. Each is visited all the same, for its errors.
    pub(crate) fn try_map<U>(&self, mut map: impl FnMut(&T) -> Option<U>) -> Option<Pledge<U>> {
        Some(match self {
            Self::Never(claim) => Pledge::Never(map(claim)?),
            Self::Reaches(claim) => Pledge::Reaches(map(claim)?),
            Self::ReturnsTo { goal, unless } => {
                let (goal, unless) = (map(goal), unless.as_ref().map(map));
                Pledge::ReturnsTo {
                    goal: goal?,
                    unless: unless.map_or(Some(None), |it| it.map(Some))?,
                }
            }
            Self::Unresolved(error) => Pledge::Unresolved(error.clone()),
        })
    }

    /// Its expressions.
    pub fn claims(&self) -> impl Iterator<Item = &T> {
        let (first, second) = match self {
            Self::Never(claim) | Self::Reaches(claim) => (Some(claim), None),
            Self::ReturnsTo { goal, unless } => (Some(goal), unless.as_ref()),
            Self::Unresolved(_) => (None, None),
        };
        first.into_iter().chain(second)
    }
}
