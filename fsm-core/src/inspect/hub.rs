//! A game's watched agents, and the answers about them.

use core::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};
use core::time::Duration;
use std::collections::{BTreeMap, VecDeque};
use std::string::String;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Instant;
use std::vec::Vec;

use serde::Serialize;

use super::protocol::{Listing, News, Question};
use super::record::Record;
use super::server::Server;

/// What the pasts of all agents may take together, and of one.
const MOST_BYTES: usize = 1 << 30;
const MOST_BYTES_EACH: usize = 16 << 20;
const MOST_DEPARTED: usize = 8;

#[derive(Default)]
pub(super) struct Hub {
    agents: Mutex<BTreeMap<u64, Weak<Agent>>>,
    /// Their number, which takes no lock.
    count: AtomicUsize,
    /// The latest to go of those that a viewer has followed.
    departed: Mutex<VecDeque<(u64, Record)>>,
    last_id: AtomicU64,
    /// Each agent that is held has a clone.
    holds: Arc<()>,
    has_warned: AtomicBool,
    _server: Option<Server>,
}

/// A connection. What it has set up ends with it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Viewer(pub(super) u64);

/// What the game's threads and the server's share of one agent.
pub(super) struct Agent {
    pub(super) hub: Arc<Hub>,
    id: u64,
    pub(super) kept: Duration,
    /// Whether a probe writes to it. Otherwise only copies are left, such as those kept for rollback.
    pub(super) is_claimed: AtomicBool,
    /// Whether it has controls, which spares most calls a look at them.
    pub(super) is_steered: AtomicBool,
    record: Mutex<Record>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Answer {
    Done,
    Agents(Vec<Listing>),
    /// None once the agent is forgotten.
    News(Option<std::boxed::Box<News>>),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Hub {
    pub(super) fn new(server: Server) -> Self {
        Self { _server: Some(server), ..Self::default() }
    }

    pub(super) fn add(self: &Arc<Self>, record: Record, kept: Duration) -> Arc<Agent> {
        let agent = Arc::new(Agent {
            hub: self.clone(),
            id: self.last_id.fetch_add(1, Relaxed) + 1,
            kept,
            is_claimed: true.into(),
            is_steered: false.into(),
            record: record.into(),
        });
        self.count.fetch_add(1, Relaxed);
        lock(&self.agents).insert(agent.id, Arc::downgrade(&agent));
        agent
    }

    pub(super) fn is_holding(&self) -> bool {
        Arc::strong_count(&self.holds) > 1
    }

    pub(super) fn hold(&self) -> Arc<()> {
        self.holds.clone()
    }

    #[inline]
    pub(super) fn most_bytes_each(&self) -> usize {
        (MOST_BYTES / self.count.load(Relaxed).max(1)).min(MOST_BYTES_EACH)
    }

    fn warn_of_short_past(&self) {
        if !self.has_warned.swap(true, Relaxed) {
            log::warn!(
                target: "fsm",
                "the inspector keeps a shorter past than it should, to stay within {} KiB for each agent",
                self.most_bytes_each() >> 10
            );
        }
    }

    pub(super) fn answer(&self, question: Question, viewer: Viewer) -> Result<Answer, String> {
        let find = |id| lock(&self.agents).get(&id).and_then(Weak::upgrade);
        Ok(match question {
            Question::Agents => {
                let present = self.all().filter(|agent| agent.is_present());
                Answer::Agents(present.map(|agent| agent.record().listing(agent.id)).collect())
            }
            Question::Follow { agent: id, seen } => {
                let living = find(id).map(|agent| {
                    let (has_left, mut record) = (!agent.is_present(), agent.record());
                    record.is_followed = true;
                    (record.copy_since(seen), has_left)
                });
                let copy = living.or_else(|| {
                    let departed = lock(&self.departed);
                    Some((departed.iter().find(|it| it.0 == id)?.1.copy_since(seen), true))
                });
                Answer::News(copy.map(|(copy, has_left)| copy.into_news(id, seen, has_left).into()))
            }
            Question::Steer { agent, steering } => {
                let agent = find(agent).ok_or("that agent has left the game")?;
                let mut record = agent.record();
                record.steer(steering, viewer, self)?;
                agent.is_steered.store(true, Relaxed);
                Answer::Done
            }
        })
    }

    pub(super) fn release(&self, viewer: Viewer) {
        for agent in self.all().filter(|agent| agent.is_steered.load(Relaxed)) {
            agent.record().release(viewer);
        }
    }

    fn all(&self) -> impl Iterator<Item = Arc<Agent>> {
        let agents: Vec<_> = lock(&self.agents).values().cloned().collect();
        agents.into_iter().filter_map(|agent| agent.upgrade())
    }
}

impl Agent {
    /// One that is not loses its controls, or a copy that the game has kept would go on holding it.
    fn is_present(&self) -> bool {
        let mut record = self.record();
        let is_present =
            self.is_claimed.load(Relaxed) || record.lingers_until > Some(Instant::now());
        record.controls.take_if(|_| !is_present);
        is_present
    }

    #[inline]
    pub(super) fn record(&self) -> MutexGuard<'_, Record> {
        lock(&self.record)
    }

    /// Unlocks the record before it logs, since a logger may be slow.
    pub(super) fn trim(&self, mut record: MutexGuard<'_, Record>) {
        record.past.forget_beyond(self.kept, self.hub.most_bytes_each());
        if record.past.is_cut_short {
            drop(record);
            self.hub.warn_of_short_past();
        }
    }
}

impl Drop for Agent {
    fn drop(&mut self) {
        self.hub.count.fetch_sub(1, Relaxed);
        lock(&self.hub.agents).remove(&self.id);
        let mut record = self.record();
        if record.is_followed {
            record.controls = None;
            let mut departed = lock(&self.hub.departed);
            departed.push_front((self.id, record.copy_since(None)));
            departed.truncate(MOST_DEPARTED);
        }
    }
}
