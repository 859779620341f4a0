//! The latest things that happened in the run.

use std::collections::VecDeque;
use std::ops::Range;
use std::time::Duration;

use super::Moment;
use super::happening::Happening;

const MOST_ENTRIES: usize = 20_000;
/// How many things can go on repeating side by side, each in one entry.
const MOST_REPEATING: usize = 32;

pub(in crate::view) struct Entry {
    /// The first step at which it has happened.
    pub(in crate::view) step: usize,
    pub(in crate::view) clock: Duration,
    pub(in crate::view) happening: Happening,
    /// The step and the count of updates, for each time that it has happened.
    times: Vec<(u32, u32)>,
}

impl Entry {
    pub(in crate::view) fn count(&self) -> usize {
        self.times.len()
    }
}

/// Entries are numbered from the start of the run, so a number outlasts the trimming.
#[derive(Default)]
pub(in crate::view) struct Log {
    entries: VecDeque<Entry>,
    dropped: usize,
}

impl Log {
    pub(super) fn add(&mut self, happening: Happening, moment: &Moment) {
        let time = (moment.step as u32, moment.updates as u32);
        let recent = self.entries.iter_mut().rev().take(MOST_REPEATING);
        let mut unbroken = recent.take_while(|earlier| !earlier.happening.sets_apart(&happening));
        if let Some(same) = unbroken.find(|earlier| earlier.happening == happening)
            && same.times.last().is_some_and(|&(_, updates)| updates + 1 >= time.1)
        {
            return same.times.push(time);
        }
        let Moment { step, clock, .. } = *moment;
        self.entries.push_back(Entry { step, clock, happening, times: vec![time] });
        if self.entries.len() > MOST_ENTRIES {
            self.entries.pop_front();
            self.dropped += 1;
        }
    }

    pub(super) fn forget_after(&mut self, step: usize) {
        self.entries.truncate(self.count_until(step));
        for Entry { times, .. } in self.entries.iter_mut().rev().take(MOST_REPEATING) {
            times.truncate(times.partition_point(|&(at, _)| at as usize <= step));
        }
        if step == 0 {
            self.dropped = 0;
        }
    }

    fn count_until(&self, step: usize) -> usize {
        self.entries.partition_point(|entry| entry.step <= step)
    }

    /// The numbers of the entries that are kept.
    pub(in crate::view) fn numbers(&self) -> Range<usize> {
        self.dropped..self.dropped + self.entries.len()
    }

    /// The number of the first entry that has not happened by `step`.
    pub(in crate::view) fn number_after(&self, step: usize) -> usize {
        self.dropped + self.count_until(step)
    }

    /// Up to `reach` entries before the one with the number `middle`, and as many from there on.
    pub(in crate::view) fn around(
        &self,
        middle: usize,
        reach: usize,
    ) -> impl Iterator<Item = (usize, &Entry)> {
        let middle = middle.saturating_sub(self.dropped).min(self.entries.len());
        let places = middle.saturating_sub(reach)..self.entries.len().min(middle + reach);
        places.map(|place| (self.dropped + place, &self.entries[place]))
    }

    /// The nearest steps before and after `step` at which something happened.
    pub(in crate::view) fn neighbours(&self, step: usize) -> (Option<usize>, Option<usize>) {
        let step_of = |index: usize| self.entries.get(index).map(|entry| entry.step);
        let earlier = self.entries.partition_point(|entry| entry.step < step);
        (earlier.checked_sub(1).and_then(step_of), step_of(self.count_until(step)))
    }
}
