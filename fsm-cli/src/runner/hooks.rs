//! The `on` and `once` commands that wait for their callbacks.

use std::collections::{BTreeMap, HashMap};

use fsm_core::{Context, StateMachine};
use fsm_lang::script::Callback;

use super::deed::{Deed, Subject};

pub(super) type Occasion<M> =
    (Callback, Subject<<M as StateMachine>::State, <M as StateMachine>::Action>);

/// A callback costs only as much as the commands that it gives, however many others wait.
#[derive(Clone)]
pub(super) struct Hooks<M: StateMachine> {
    queues: HashMap<Occasion<M>, Queue<M>>,
    /// Numbers the commands, since several on one callback run in the order given.
    given: usize,
}

#[derive(Clone)]
struct Queue<M: StateMachine> {
    calls: u64,
    always: Vec<(usize, Deed<M>)>,
    /// By the call that they wait for.
    once: BTreeMap<u64, Vec<(usize, Deed<M>)>>,
}

impl<M: StateMachine> Hooks<M> {
    pub(super) fn new() -> Self {
        Self { queues: HashMap::new(), given: 0 }
    }

    /// Adds a command for the `nth` call from now, or else for every call.
    pub(super) fn add(&mut self, occasion: Occasion<M>, nth: Option<u64>, deed: Deed<M>) {
        let empty = || Queue { calls: 0, always: Vec::new(), once: BTreeMap::new() };
        let queue = self.queues.entry(occasion).or_insert_with(empty);
        let list = match nth {
            Some(nth) => queue.once.entry(queue.calls.saturating_add(nth)).or_default(),
            None => &mut queue.always,
        };
        list.push((self.given, deed));
        self.given += 1;
    }

    pub(super) fn obey(&mut self, occasion: &Occasion<M>, cx: &mut Context<'_, M>) {
        let Some(queue) = self.queues.get_mut(occasion) else { return };
        queue.calls += 1;
        let once = queue.once.remove(&queue.calls).unwrap_or_default();
        let mut due: Vec<_> = queue.always.iter().chain(&once).collect();
        due.sort_by_key(|&(order, _)| order);
        for (_, deed) in due {
            deed.request(cx);
        }
    }
}
