//! Why a snapshot was refused, and the ways out.

use core::fmt;
use std::string::String;
use std::vec::Vec;

use fsm_model::Type;

/// Why a snapshot was refused. The machine is unchanged, and `Display` names the ways out.
///
/// `migrate` accepts all but [`RestoreError::Damaged`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RestoreError {
    /// No state has this saved name, now or in its `formerly`.
    StateGone(String),
    /// No variant has this saved name.
    VariantGone(String),
    /// A deferred message with this name no longer fits the file.
    MessageGone(String),
    /// These two saved leaves can no longer be active together.
    StatesApart(String, String),
    /// The snapshot has more frames than `stackDepth` allows.
    #[non_exhaustive]
    TooDeep {
        /// How many it has.
        frames: usize,
        /// The definition's `stackDepth`.
        stack_depth: usize,
    },
    /// The snapshot has more deferred messages than `deferCapacity` allows.
    #[non_exhaustive]
    TooManyDeferred {
        /// How many it has.
        count: usize,
        /// The definition's `deferCapacity`.
        defer_capacity: usize,
    },
    /// A parameter's new type cannot hold its saved value.
    #[non_exhaustive]
    ValueDoesNotFit {
        /// Its name in the file.
        parameter: String,
        /// The saved value, as text.
        value: String,
        /// The type that it was saved with.
        saved_type: Type,
        /// Its type in the file.
        new_type: Type,
    },
    /// A saved parameter is gone and not `retired`, while the file has others that the snapshot
    /// lacks. That looks like a rename.
    #[non_exhaustive]
    ParameterGone {
        /// The saved name.
        parameter: String,
        /// The parameters that the snapshot lacks.
        added: Vec<String>,
    },
    /// The snapshot has values under two names of one parameter.
    #[non_exhaustive]
    TwoValues {
        /// Its name in the file.
        parameter: String,
        /// The name in its `formerly` whose value would be lost.
        earlier: String,
    },
    /// A state remembered a child that it no longer has, and some `history` would return there.
    #[non_exhaustive]
    HistoryLost {
        /// The state's saved name.
        state: String,
        /// The child's.
        child: String,
    },
    /// No machine could have saved this. The text says why.
    Damaged(String),
}

impl fmt::Display for RestoreError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let migrated = match self {
            Self::StateGone(name) => {
                write!(
                    f,
                    "the saved state `{name}` is gone from the definition; \
                     give the state that replaces it `formerly = {name:?}`"
                )?;
                "go on without it"
            }
            Self::VariantGone(name) => {
                write!(
                    f,
                    "the saved variant `{name}` is gone from the definition; \
                     put it back, as `{{ like = \"...\" }}` if it was renamed"
                )?;
                "go on with no variant"
            }
            Self::MessageGone(name) => {
                write!(
                    f,
                    "a deferred `{name}` was saved, which the definition cannot hold; \
                     keep that message with its fields' types, and in some state's `defer`"
                )?;
                "drop it"
            }
            Self::HistoryLost { state, child } => {
                write!(
                    f,
                    "the saved history of `{state}` leads to `{child}`, which is no longer inside it; \
                     if either was renamed, give it `formerly`"
                )?;
                "forget that history"
            }
            Self::StatesApart(first, second) => {
                write!(
                    f,
                    "the saved states `{first}` and `{second}` can no longer be active together; \
                     put them in different regions of a `parallel` state"
                )?;
                "keep the first"
            }
            Self::TooDeep { frames, stack_depth } => {
                write!(
                    f,
                    "the snapshot has {frames} frames, but `stackDepth` is {stack_depth}; raise it"
                )?;
                "drop the top frames"
            }
            Self::TooManyDeferred { count, defer_capacity } => {
                write!(
                    f,
                    "the snapshot has {count} deferred messages, but `deferCapacity` is \
                     {defer_capacity}; raise it"
                )?;
                "drop the newest"
            }
            Self::ValueDoesNotFit {
                parameter,
                value,
                saved_type: Type::Enum,
                new_type: Type::Enum,
            } => {
                write!(
                    f,
                    "the enum `{parameter}` no longer has the saved value `{value}`; put it back in `values`"
                )?;
                "take the default"
            }
            Self::ValueDoesNotFit { parameter, value, saved_type, new_type } => {
                write!(
                    f,
                    "the {new_type} parameter `{parameter}` cannot hold the saved {saved_type} \
                     {value}; change its type back, or give it a new name and list the saved one \
                     in `retired`"
                )?;
                "take its default"
            }
            Self::ParameterGone { parameter, added } => {
                write!(
                    f,
                    "the saved parameter `{parameter}` is gone, and the snapshot lacks `{}`; \
                     if it was renamed, give the new one `formerly = {parameter:?}`; \
                     if not, list it in `retired`",
                    added.join("`, `")
                )?;
                "drop its value"
            }
            Self::TwoValues { parameter, earlier } => {
                write!(
                    f,
                    "the snapshot has two values for the parameter `{parameter}`, one of them as \
                     `{earlier}`; move that name from `formerly` to `retired`"
                )?;
                "drop that value"
            }
            Self::Damaged(cause) => return write!(f, "the snapshot is damaged: {cause}"),
        };
        write!(f, ", or pass the `Snapshot` to `migrate` to {migrated}")
    }
}

impl core::error::Error for RestoreError {}
