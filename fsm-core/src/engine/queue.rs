//! What callbacks have asked for.

use arrayvec::ArrayVec;
use fsm_model::{Effect, StateId};

use crate::StateMachine;

/// How many requests one call from the game accepts.
pub const MOST_REQUESTS: usize = 64;

pub(crate) enum Request<M: StateMachine> {
    Send(M::Message),
    /// The target is none for a pop, and for a clear to the initial state.
    Move(Effect, StateId, Option<M::Value>),
}

/// Lives on the stack for one call. Making one writes three numbers and nothing else.
pub(crate) struct Queue<M: StateMachine> {
    waiting: ArrayVec<Request<M>, MOST_REQUESTS>,
    asked: usize,
    /// The nanoseconds of the update, if the call is one.
    pub(super) dt: u64,
}

impl<M: StateMachine> Queue<M> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { waiting: ArrayVec::new(), asked: 0, dt: 0 }
    }

    pub(crate) fn push(&mut self, request: Request<M>) {
        self.asked += 1;
        if !self.has_overflowed() {
            self.waiting.push(request);
        }
    }

    pub(super) fn next(&mut self) -> Option<Request<M>> {
        self.waiting.pop_at(0)
    }

    /// What was asked for before the end must not undo it.
    pub(super) fn drop_moves(&mut self) {
        self.waiting.retain(|request| matches!(request, Request::Send(_)));
    }

    #[inline(always)]
    pub(crate) fn waiting(&self) -> &[Request<M>] {
        &self.waiting
    }

    #[inline(always)]
    pub(crate) fn has_overflowed(&self) -> bool {
        self.asked > MOST_REQUESTS
    }
}
