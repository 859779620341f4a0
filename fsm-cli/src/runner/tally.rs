//! What a run has done, counted by the model's numbers.

use std::collections::VecDeque;
use std::time::Duration;

use fsm_model::Model;

/// How many changes of state a failure shows.
const RECENT: usize = 5;

#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    /// By state, without the root: how often it was entered.
    pub(crate) entries: Vec<u64>,
    /// By state: the seconds that it was active for.
    pub(crate) seconds_in: Vec<f64>,
    /// By rule.
    pub(crate) firings: Vec<u64>,
    /// The sum of the updates.
    pub(crate) seconds: f64,
    /// Whether a `reload` has given the agent other rules, at which counting stops.
    pub(crate) is_cut_short: bool,
}

impl Tally {
    pub(crate) fn new(model: &Model) -> Self {
        let states = model.state_ids().len();
        Self {
            entries: vec![0; states],
            seconds_in: vec![0.0; states],
            firings: vec![0; model.rules.len()],
            ..Self::default()
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        let counts = self.entries.iter_mut().chain(&mut self.firings);
        counts.zip(other.entries.iter().chain(&other.firings)).for_each(|(own, more)| *own += more);
        self.seconds_in.iter_mut().zip(&other.seconds_in).for_each(|(own, more)| *own += more);
        self.seconds += other.seconds;
        self.is_cut_short |= other.is_cut_short;
    }
}

/// The last changes of state and faults, each with the time at which it happened.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recent {
    pub(crate) lines: VecDeque<(Duration, String)>,
}

impl Recent {
    pub(super) fn note(&mut self, time: Duration, line: String) {
        if self.lines.len() == RECENT {
            self.lines.pop_front();
        }
        self.lines.push_back((time, line));
    }
}
