//! Which leaf was active when, in a lane for each region.

use std::collections::VecDeque;

use fsm_core::{LoadedMachine, StateMachine};
use fsm_model::StateId;

use super::Moment;

const MOST_STRETCHES: usize = 20_000;
/// A lane with more stretches than this is shown by as many samples.
const SAMPLES: usize = 600;

/// For each lane, the step at which each stretch begins, and its leaf. That is empty while the lane
/// has no region.
#[derive(Default)]
pub(in crate::view) struct Track(Vec<VecDeque<(usize, Box<str>)>>);

impl Track {
    pub(super) fn starting_at(moment: &Moment) -> Self {
        let mut track = Self::default();
        track.note(moment);
        track
    }

    pub(super) fn note(&mut self, moment: &Moment) {
        let machine = moment.started();
        let leaves = by_lane(&machine);
        while self.0.len() < leaves.len() {
            self.0.push([(0, "".into())].into());
        }
        for (index, lane) in self.0.iter_mut().enumerate() {
            let leaf = leaves.get(index).copied().unwrap_or_default();
            if lane.back().is_some_and(|(_, last)| **last == *leaf) {
                continue;
            }
            lane.pop_back_if(|(step, _)| *step == moment.step);
            lane.push_back((moment.step, leaf.into()));
            if lane.len() > MOST_STRETCHES {
                lane.pop_front();
            }
        }
    }

    pub(super) fn forget_after(&mut self, moment: &Moment) {
        for lane in &mut self.0 {
            lane.truncate(lane.partition_point(|(step, _)| *step <= moment.step));
        }
        if self.0.iter().any(VecDeque::is_empty) {
            self.note(moment);
        }
    }

    /// The stretches of each lane. The leaf is `None` where the oldest have been dropped.
    pub(in crate::view) fn lanes(
        &self,
        steps: usize,
    ) -> impl Iterator<Item = Vec<(usize, Option<&str>)>> {
        self.0.iter().map(move |lane| {
            let starts: Vec<_> = if lane.len() <= SAMPLES {
                [0].into_iter().chain(lane.iter().map(|(step, _)| *step)).collect()
            } else {
                (0..=SAMPLES).map(|sample| sample * steps / SAMPLES).collect()
            };
            let leaf_at = |step: usize| {
                let begun = lane.partition_point(|(start, _)| *start <= step);
                begun.checked_sub(1).map(|last| &*lane[last].1)
            };
            let mut stretches: Vec<_> = starts.into_iter().map(|it| (it, leaf_at(it))).collect();
            stretches.dedup_by_key(|(_, leaf)| *leaf);
            stretches
        })
    }
}

fn by_lane(machine: &LoadedMachine) -> Vec<&str> {
    let (outline, model) = (machine.outline(), machine.outline().__model());
    let mut lanes = vec![""; model.layout.lanes.count as usize];
    for leaf in machine.active().filter_map(|it| outline.state(it)).filter(|it| it.is_leaf()) {
        lanes[model.state(StateId::at(leaf.index())).lanes.0 as usize] = leaf.name();
    }
    lanes
}
