//! Cuts each arrow at the borders that it crosses, into legs that run left to right.

use std::collections::{HashMap, HashSet};

use crate::graph::chart::{Chart, Kind};

/// The stretch of an arrow among the children of one holder: a state, or the machine.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    pub arrow: usize,
    /// The child at the left end and at the right, or `None` for the holder's border.
    pub ends: [Option<usize>; 2],
    /// The outermost leg of an arrow has its label.
    pub is_outermost: bool,
}

impl Leg {
    pub fn is_loop(self) -> bool {
        self.ends[0] == self.ends[1]
    }
}

/// How to join the legs of an arrow again.
pub(super) struct Path {
    /// The holder of each leg, from left to right.
    pub holders: Vec<Option<usize>>,
    /// Whether the arrow points left.
    pub is_backward: bool,
}

pub(super) struct Legs {
    by_holder: HashMap<Option<usize>, Vec<Leg>>,
    /// In the order of the chart's arrows.
    pub paths: Vec<Path>,
}

impl Legs {
    pub fn new(chart: &Chart) -> Self {
        // For each arrow: the innermost holder of it all, and the nodes from each end up to there.
        let spans = chart.arrows.iter().map(|arrow| {
            let is_loop = arrow.from == arrow.to;
            let holder =
                if is_loop { chart.nodes[arrow.from].parent } else { chart.common_node(arrow) };
            let below = |end| chart.lineage(end).take_while(|&it| Some(it) != holder).collect();
            (holder, [arrow.from, arrow.to].map(below))
        });
        let spans: Vec<(_, [Vec<usize>; 2])> = spans.collect();
        let mut targets = vec![Vec::new(); chart.nodes.len()];
        for (_, [from, to]) in &spans {
            if let (Some(&from), Some(&to)) = (from.last(), to.last()) {
                targets[from].push(to);
            }
        }
        let backward = closing_cycles(chart, &targets);

        let mut legs = Self { by_holder: HashMap::new(), paths: Vec::new() };
        for (arrow, (holder, mut sides)) in spans.into_iter().enumerate() {
            let is_backward = backward.contains(&sides.each_ref().map(|it| it.last().copied()));
            if is_backward {
                sides.reverse();
            }
            let [left, right] = &sides;
            let leaving =
                left.array_windows().map(|&[it, around]| (Some(around), [Some(it), None]));
            let entering = right.array_windows().rev();
            let entering = entering.map(|&[it, around]| (Some(around), [None, Some(it)]));
            let outermost = (holder, [left.last().copied(), right.last().copied()]);
            let mut holders = Vec::new();
            for (around, ends) in leaving.chain([outermost]).chain(entering) {
                let leg = Leg { arrow, ends, is_outermost: around == holder };
                legs.by_holder.entry(around).or_default().push(leg);
                holders.push(around);
            }
            legs.paths.push(Path { holders, is_backward });
        }
        legs
    }

    pub fn inside(&self, holder: Option<usize>) -> &[Leg] {
        self.by_holder.get(&holder).map_or(&[], Vec::as_slice)
    }
}

/// The steps between siblings that lead back to a state on the way from the start.
fn closing_cycles(chart: &Chart, targets: &[Vec<usize>]) -> HashSet<[Option<usize>; 2]> {
    let mut roots: Vec<_> = (0..chart.nodes.len()).collect();
    roots.sort_by_key(|&node| chart.nodes[node].kind != Kind::Start);
    let (mut seen, mut backward) = (HashSet::new(), HashSet::new());
    for root in roots {
        if !seen.insert(root) {
            continue;
        }
        let mut way = vec![(root, targets[root].iter())];
        while let Some((node, untried)) = way.last_mut() {
            let node = *node;
            match untried.next() {
                None => drop(way.pop()),
                Some(&next) if seen.insert(next) => way.push((next, targets[next].iter())),
                Some(&next) if next != node && way.iter().any(|(it, _)| *it == next) => {
                    backward.insert([Some(node), Some(next)]);
                }
                Some(_) => {}
            }
        }
    }
    backward
}
