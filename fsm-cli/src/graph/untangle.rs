//! Keeps a crowded chart readable, by writing most transitions inside their states.
//!
//! No layout can draw hundreds of arrows so that the eye can follow one, and the time to try grows
//! steeply. What stays are small trees of siblings, which have no crossings and pack into a page.

use std::collections::{HashSet, VecDeque};
use std::mem;

use super::chart::{Arrow, Chart, Kind};

/// A chart with up to this many arrows and nodes keeps every arrow.
const MOST_ARROWS: usize = 32;
const MOST_NODES: usize = 64;
/// In a crowded chart, siblings with up to this many arrows among them keep those.
const MOST_AMONG_SIBLINGS: usize = 12;
/// The most steps from the root of a tree, which bounds its width.
const TREE_DEPTH: usize = 4;
/// The most nodes in a tree, which bounds its height.
const TREE_NODES: usize = 16;

impl Chart {
    pub(super) fn is_crowded(&self) -> bool {
        self.arrows.len() > MOST_ARROWS || self.nodes.len() > MOST_NODES
    }

    fn joins_siblings(&self, arrow: &Arrow) -> bool {
        self.nodes[arrow.from].parent == self.nodes[arrow.to].parent
    }

    /// Turns each arrow outside the trees into a row of its source: `health < 20 → Flee`.
    pub(super) fn untangle(&mut self) {
        let mut targets = vec![Vec::new(); self.nodes.len()];
        for arrow in self.arrows.iter().filter(|arrow| self.joins_siblings(arrow)) {
            targets[arrow.from].push(arrow.to);
        }
        let mut kept = HashSet::new();
        for siblings in self.nodes.iter().map(|node| &node.children).chain([&self.top]) {
            let pairs = || siblings.iter().flat_map(|&a| targets[a].iter().map(move |&b| (a, b)));
            if pairs().count() <= MOST_AMONG_SIBLINGS {
                kept.extend(pairs());
            } else {
                kept.extend(self.branches(siblings, &targets).flat_map(|(a, b)| [(a, b), (b, a)]));
            }
        }
        for arrow in mem::take(&mut self.arrows) {
            match arrow {
                Arrow { from, to, label: Some(mut label) } if !kept.contains(&(from, to)) => {
                    for entry in &mut label.entries {
                        *entry = format!("{entry} → {}", self.nodes[to].full_name);
                    }
                    self.nodes[from].rows.push(label);
                }
                arrow => self.arrows.push(arrow),
            }
        }
        for node in &mut self.nodes {
            node.rows.sort_by_key(|row| row.indices.first().copied());
        }
    }

    /// The parent and child of each branch of a breadth-first forest, grown from the start first.
    fn branches(
        &self,
        siblings: &[usize],
        targets: &[Vec<usize>],
    ) -> impl Iterator<Item = (usize, usize)> {
        let mut roots = siblings.to_vec();
        roots.sort_by_key(|&node| self.nodes[node].kind != Kind::Start);
        let (mut seen, mut branches) = (HashSet::new(), Vec::new());
        for root in roots {
            if !seen.insert(root) {
                continue;
            }
            let (mut queue, mut size) = (VecDeque::from([(root, 0)]), 1);
            while let Some((node, depth)) = queue.pop_front() {
                for &target in &targets[node] {
                    if depth < TREE_DEPTH && size < TREE_NODES && seen.insert(target) {
                        size += 1;
                        branches.push((node, target));
                        queue.push_back((target, depth + 1));
                    }
                }
            }
        }
        branches.into_iter()
    }
}
