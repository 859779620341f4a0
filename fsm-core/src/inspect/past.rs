//! An agent's recent past: stretches of script, each of which starts from a snapshot.

use core::fmt::Write;
use core::time::Duration;
use std::collections::VecDeque;
use std::string::String;
use std::sync::Arc;

use fsm_model::Model;

use crate::record::Journal;
use crate::{Dt, Snapshot};

/// The past is forgotten a stretch at a time.
const UPDATES_IN_A_STRETCH: u64 = 300;
/// A slow game keeps as many updates as one at this rate would.
const UPDATES_A_SECOND: u128 = 60;
/// About what a snapshot takes for each slot of its machine.
const SNAPSHOT_BYTES_A_SLOT: usize = 64;

pub(super) struct Past {
    closed: VecDeque<Arc<Stretch>>,
    /// The sum of theirs.
    closed_size: Size,
    open: Stretch,
    pub(super) is_cut_short: bool,
}

#[derive(Clone)]
struct Stretch {
    /// How many entries came before it. Its snapshot counts as one.
    first: u64,
    snapshot: Arc<Snapshot>,
    /// Whether a replay of the stretch before leads somewhere else.
    is_jump: bool,
    journal: Journal,
    size: Size,
}

#[derive(Clone, Copy, Default)]
struct Size {
    updates: u64,
    nanoseconds: u128,
    bytes: usize,
}

impl Size {
    fn with(self, other: Self) -> Self {
        Self {
            updates: self.updates + other.updates,
            nanoseconds: self.nanoseconds + other.nanoseconds,
            bytes: self.bytes + other.bytes,
        }
    }

    fn without(self, other: Self) -> Self {
        Self {
            updates: self.updates - other.updates,
            nanoseconds: self.nanoseconds - other.nanoseconds,
            bytes: self.bytes - other.bytes,
        }
    }

    fn covers(self, kept: Duration) -> bool {
        self.nanoseconds >= kept.as_nanos()
            && u128::from(self.updates) * 1000 >= kept.as_millis() * UPDATES_A_SECOND
    }
}

impl Stretch {
    fn new(first: u64, snapshot: Snapshot, is_jump: bool, model: &Model) -> Self {
        let size =
            Size { bytes: SNAPSHOT_BYTES_A_SLOT * model.layout.slots.len(), ..Size::default() };
        Self { first, snapshot: snapshot.into(), is_jump, journal: Journal::default(), size }
    }

    fn end(&self) -> u64 {
        self.first + 1 + self.journal.len() as u64
    }
}

impl Past {
    pub(super) fn new(snapshot: Snapshot, model: &Model) -> Self {
        let open = Stretch::new(0, snapshot, true, model);
        Self { closed: VecDeque::new(), closed_size: Size::default(), open, is_cut_short: false }
    }

    pub(super) fn entries(&self) -> u64 {
        self.open.end()
    }

    /// Takes the lines of one call, and says whether the stretch should now end.
    #[inline]
    pub(super) fn add(&mut self, lines: &mut Journal, dt: Option<Dt>, most_bytes: usize) -> bool {
        let Stretch { journal, size, .. } = &mut self.open;
        let nanoseconds = dt.map_or(0, |dt| dt.nanoseconds).into();
        *size = size.with(Size { updates: dt.is_some().into(), nanoseconds, bytes: lines.bytes() });
        journal.append(lines);
        size.updates >= UPDATES_IN_A_STRETCH || journal.bytes() > most_bytes / 4
    }

    /// Starts the next stretch.
    pub(super) fn cut(&mut self, snapshot: Snapshot, is_jump: bool, model: &Model) {
        let next = Stretch::new(self.open.end(), snapshot, is_jump, model);
        let mut ended = core::mem::replace(&mut self.open, next);
        ended.journal.shrink_to_fit();
        self.closed_size = self.closed_size.with(ended.size);
        self.closed.push_back(ended.into());
    }

    pub(super) fn forget_beyond(&mut self, kept: Duration, most_bytes: usize) {
        while let Some(oldest) = self.closed.front() {
            let rest = self.closed_size.without(oldest.size);
            if !rest.covers(kept) && self.closed_size.bytes <= most_bytes {
                return;
            }
            self.is_cut_short = !rest.covers(kept);
            self.closed_size = rest;
            self.closed.pop_front();
        }
    }

    /// Enough to write what came after so many entries, which shares all but the open stretch.
    pub(super) fn copy_after(&self, entries: u64) -> Self {
        let known = self.closed.partition_point(|stretch| stretch.end() < entries);
        Self {
            closed: self.closed.range(known..).cloned().collect(),
            open: self.open.clone(),
            ..*self
        }
    }

    /// What came after so many entries, or the whole if some of that is forgotten. The flag says which.
    pub(super) fn script(&self, entries: u64, model: &Model) -> (String, bool) {
        let oldest = self.closed.front().map_or(self.open.first, |stretch| stretch.first);
        let (mut script, is_whole) = (String::new(), entries <= oldest);
        for stretch in self.closed.iter().map(Arc::as_ref).chain([&self.open]) {
            if stretch.first >= entries && (stretch.is_jump || stretch.first == oldest) {
                let json = serde_json::to_string(&*stretch.snapshot).unwrap_or_default();
                let _ = writeln!(script, "snapshot {json}");
            }
            let skipped = entries.saturating_sub(stretch.first + 1).try_into();
            stretch.journal.write(skipped.unwrap_or(usize::MAX), model, &mut script);
        }
        (script, is_whole)
    }
}
