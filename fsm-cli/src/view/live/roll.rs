//! The game, which may end and be run again, and the list of its agents.

use std::time::{Duration, Instant};

use fsm_core::__private::protocol::Listing;
use serde_json::{Value as Json, json};

use crate::attach::{Link, labels, states_of};
use crate::output;

const INTERVAL: Duration = Duration::from_millis(400);
/// A game with very many agents is asked less often, so that this takes a small share of the time.
const IDLE_TIMES_BUSY: u32 = 20;
const MOST_LISTED: usize = 100;

pub(super) struct Roll {
    pub(super) link: Link,
    /// Each with its label.
    agents: Vec<(String, Listing)>,
    next_call: Instant,
    /// Whether the game is a later run, in which no agent has been chosen yet.
    pub(super) is_new: bool,
    /// In lower case.
    pub(super) filter: String,
    /// Why the game cannot be reached.
    pub(super) trouble: Option<String>,
}

impl Roll {
    pub(super) fn new(link: Link) -> Self {
        let (agents, is_new, filter, trouble) = Default::default();
        Self { link, agents, next_call: Instant::now(), is_new, filter, trouble }
    }

    /// What `open` makes of the first agent that lasts long enough.
    pub(super) fn wait_for<T>(
        &mut self,
        open: impl Fn(&mut Link, u64) -> Result<Option<T>, String>,
    ) -> Result<T, String> {
        let mut note = Some(format!("Waiting for {} to watch an agent.", self.link.game().name));
        loop {
            if let Some(first) = self.link.agents()?.first()
                && let Some(opened) = open(&mut self.link, first.id)?
            {
                return Ok(opened);
            }
            note.take().inspect(|note| output::note(note));
            std::thread::sleep(INTERVAL);
        }
    }

    pub(super) fn expire(&mut self) {
        self.next_call = Instant::now();
    }

    /// Says whether it has moved to a later run of the game.
    pub(super) fn refresh(&mut self) -> bool {
        let start = Instant::now();
        if start < self.next_call {
            return false;
        }
        let mut agents = self.link.agents();
        let later_run = agents.is_err().then(|| self.link.later_run()).flatten();
        let has_moved = later_run.is_some();
        if let Some(link) = later_run {
            (self.link, self.is_new) = (link, true);
            agents = self.link.agents();
        }
        self.trouble = agents.as_ref().err().cloned();
        let agents = agents.unwrap_or_default();
        self.agents = labels(&agents).into_iter().zip(agents).collect();
        // A game that is stopped in a debugger takes seconds not to answer.
        let pause = INTERVAL
            .max(start.elapsed() * if self.trouble.is_some() { 1 } else { IDLE_TIMES_BUSY });
        self.next_call = Instant::now() + pause;
        has_moved
    }

    /// The first agent of this name in a new run of the game.
    pub(super) fn successor(&self, name: &str) -> Option<u64> {
        self.agents.iter().find(|(_, agent)| self.is_new && agent.name == name).map(|it| it.1.id)
    }

    pub(super) fn describe(&self) -> Json {
        let rows = self.agents.iter().map(|(label, agent)| (agent.id, label, states_of(agent)));
        let mut rows = rows.filter(|(_, label, states)| {
            self.filter.is_empty()
                || [*label, states].iter().any(|it| it.to_lowercase().contains(&self.filter))
        });
        let listed: Vec<_> = rows
            .by_ref()
            .take(MOST_LISTED)
            .map(|(id, label, states)| json!({ "id": id, "label": label, "states": states }))
            .collect();
        json!({ "agents": listed, "total": self.agents.len(), "has_more": rows.next().is_some() })
    }
}
