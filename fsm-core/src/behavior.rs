//! How a machine calls the game.

use crate::{Change, Context, Fault, StateMachine};

/// The game's code for the states of machine `M`. Every callback has a default.
///
/// A behavior is lent to the machine for one call, so it may be a short-lived struct of borrows.
/// `&mut ()` is the behavior with no callbacks.
#[expect(unused_variables, reason = "the names document the callbacks")]
pub trait Behavior<M: StateMachine> {
    /// `state` has just become active. Parents are entered before their children.
    #[inline]
    fn enter(&mut self, state: M::State, cx: &mut Context<'_, M>) {}

    /// `state` is about to stop being active. Children are exited before their parents.
    #[inline]
    fn exit(&mut self, state: M::State, cx: &mut Context<'_, M>) {}

    /// `state` is active in an update of `dt` seconds, after that update's transitions.
    #[inline]
    fn update(&mut self, state: M::State, cx: &mut Context<'_, M>, dt: f32) {}

    /// Another frame is about to be pushed over the one that holds `state`.
    #[inline]
    fn pause(&mut self, state: M::State, cx: &mut Context<'_, M>) {}

    /// The frame over the one that holds `state` has been popped.
    #[inline]
    fn resume(&mut self, state: M::State, cx: &mut Context<'_, M>) {}

    /// `message` has been sent while `state` is active. The transitions for it come afterwards.
    #[inline]
    fn message(&mut self, state: M::State, message: &M::Message, cx: &mut Context<'_, M>) {}

    /// A transition with this `action` is being taken: its exits are done and its enters to come.
    #[inline]
    fn action(&mut self, action: M::Action, cx: &mut Context<'_, M>) {}

    /// A transition or request has changed the state, and its enters are done. This is called
    /// once for each debug line, also in builds that write none.
    #[inline]
    fn changed(&mut self, change: Change<'_, M>, cx: &Context<'_, M>) {}

    /// Something went wrong. By default this writes to the debug sink, in release builds too.
    fn fault(&mut self, fault: Fault, cx: &Context<'_, M>) {
        cx.report(fault);
    }

    /// The rule with this id fires. Reactions that only do sums are heard of only in an update
    /// that follows `__private::see_every_rule`.
    #[doc(hidden)]
    #[inline(always)]
    fn __fired(&mut self, rule: usize) {}

    /// Whether `update` is likely to branch on the state, as most do that have data to work on.
    #[doc(hidden)]
    #[inline(always)]
    fn __branches_on_state(&self) -> bool {
        size_of_val(self) > 0
    }
}

impl<M: StateMachine> Behavior<M> for () {}
