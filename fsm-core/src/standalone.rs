//! Machines that can be made from their rules alone.

use crate::StateMachine;
use crate::generated::TypeVisitor;

/// A machine that owns its data: a generated, loaded or live one, and not a member of a crowd.
///
/// Name it as a bound where generic code needs a `Crowd` or a `Reloader`. Games do not implement it.
pub trait Standalone: Spawn {}

impl<M: Spawn> Standalone for M {}

/// How agents of a type are made, and what rules they take. Only `fsm-core` and generated code
/// implement this.
pub trait Spawn: StateMachine {
    /// Whether it has generated types but follows its file.
    const IS_LIVE: bool = false;

    /// Whether it keeps a script, which a crowd has no column for.
    const IS_RECORDED: bool = false;

    /// A new agent.
    fn with_rules(rules: &Self::Rules) -> Self;

    /// The rules that were compiled in, if any were.
    fn compiled_rules() -> Option<Self::Rules> {
        None
    }

    /// Goes through the types that were generated for the states and tags, if any were.
    fn visit_types(_: &mut impl TypeVisitor) {}

    /// Becomes `migrated`, which is this agent on other rules.
    fn replace_with(&mut self, migrated: Self) {
        *self = migrated;
    }

    /// The rules of `definition` as this type would run them, if it takes on other rules at all.
    #[cfg(feature = "load")]
    fn adopt(_: &crate::Definition) -> Option<Result<Self::Rules, crate::LoadError>> {
        None
    }
}
