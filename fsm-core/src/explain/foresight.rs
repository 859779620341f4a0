//! How much is known of the message that a transition waits for.

use fsm_model::Input;

use crate::agent::{Fields, NO_FIELDS};

#[derive(Clone, Copy)]
pub(super) enum Foresight<'a> {
    /// Its fields are unknown, and so are these parameters, which reactions would set from them.
    Without(&'a [Input]),
    /// It has this index and these fields.
    Of(usize, Fields<'a>),
}

impl<'a> Foresight<'a> {
    pub(super) const NONE: Self = Self::Without(&[]);

    pub(super) fn fields(self) -> Fields<'a> {
        if let Self::Of(_, fields) = self { fields } else { NO_FIELDS }
    }

    /// Whether the message may be the one with this index.
    pub(super) fn allows(self, message: usize) -> bool {
        !matches!(self, Self::Of(other, _) if other != message)
    }

    /// Whether any of `inputs` is unknown.
    pub(super) fn misses(self, inputs: impl FnOnce(&mut dyn FnMut(Input))) -> bool {
        let Self::Without(unknown) = self else { return false };
        let mut reads = false;
        inputs(&mut |input| reads |= matches!(input, Input::Field(..)) || unknown.contains(&input));
        reads
    }
}
