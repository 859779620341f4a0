//! One agent of a crowd, as a machine.

use core::fmt;

use super::columns::{Columns, Owned};
use super::row::Row;
use crate::StateMachine;
use crate::access::format_machine;
use crate::machine::Parts;

/// One agent of a [`Crowd`](crate::Crowd), with every method of [`StateMachine`].
pub struct Member<'a, M: StateMachine<Value: 'static>> {
    pub(super) row: Row<&'a mut Columns<Owned, M::Value>>,
    pub(super) rules: &'a M::Rules,
    #[cfg(feature = "inspect")]
    pub(super) probes: super::Run<'a, M::Rules>,
}

#[cfg(feature = "inspect")]
impl<M: StateMachine<Value: 'static>> Member<'_, M> {
    #[inline(always)]
    fn call(
        &mut self,
        call: crate::call::Call<M::Base>,
        behavior: &mut (impl crate::Behavior<M::Base> + ?Sized),
    ) -> crate::call::Outcome {
        self.probes.call(call, &mut self.row, self.rules, behavior)
    }
}

impl<'a, M: StateMachine<Value: 'static>> Parts<M::Message, M::Value> for Member<'a, M> {
    type Store = Row<&'a mut Columns<Owned, M::Value>>;
    type Rules = M::Rules;

    #[inline(always)]
    fn parts(&self) -> (&Self::Store, &M::Rules) {
        (&self.row, self.rules)
    }

    #[inline(always)]
    fn parts_mut(&mut self) -> (&mut Self::Store, &M::Rules) {
        (&mut self.row, self.rules)
    }
}

impl<M: StateMachine<Value: 'static>> StateMachine for Member<'_, M> {
    type State = M::State;
    type Action = M::Action;
    type Message = M::Message;
    type Value = M::Value;
    type Marker = M::Marker;
    type Base = M::Base;

    #[cfg(feature = "inspect")]
    crate::call::methods_through_call!();
}

impl<M: StateMachine<Value: 'static>> fmt::Debug for Member<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_machine(self, f)
    }
}
