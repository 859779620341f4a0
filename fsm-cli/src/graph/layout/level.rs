//! The inside of one state, or of the machine: its connected parts, packed in rows.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::Point;
use super::grid::{Engine, Grid};
use super::legs::{Leg, Legs};
use super::part::{Block, Drawing, Part, Wire};
use super::wiring::{self, PORT};
use crate::graph::chart::{Chart, Kind};
use crate::graph::measure::{label_size, text_size};

const PADDING: f64 = 16.0;
const PART_GAP: f64 = 28.0;
/// The ratio of width to height that packing aims for.
const ASPECT: f64 = 1.6;

pub(super) struct Level {
    pub holder: Option<usize>,
    pub size: Point,
    /// Relative to the holder's corner.
    pub drawing: Drawing,
    /// The children that have children.
    pub inner: BTreeMap<usize, Level>,
}

impl Level {
    pub fn new(
        chart: &Chart,
        legs: &Legs,
        holder: Option<usize>,
        engine: Engine,
    ) -> Result<Self, String> {
        let heading = holder.map_or([0.0; 2], |node| text_size(&chart.nodes[node]));
        let mut level =
            Self { holder, size: heading, drawing: Drawing::default(), inner: BTreeMap::new() };
        for &node in chart.members(holder) {
            if !chart.nodes[node].children.is_empty() {
                level.inner.insert(node, Self::new(chart, legs, Some(node), engine)?);
            }
        }
        let mut drawings = Vec::new();
        for (nodes, legs) in connected(chart, chart.members(holder), legs.inside(holder)) {
            let part = level.part(chart, &nodes, &legs);
            drawings.push(wiring::draw(&part, &Grid::new(&part, engine)?));
        }
        level.pack(drawings);
        if let Some(node) = holder {
            level.size = with_room(chart, node, level.size, legs.inside(chart.nodes[node].parent));
        }
        level.reach_borders();
        Ok(level)
    }

    fn part(&self, chart: &Chart, nodes: &[usize], legs: &[Leg]) -> Part {
        let blocks = nodes.iter().map(|&node| Block {
            node,
            size: match self.inner.get(&node) {
                Some(inner) => inner.size,
                None => with_room(chart, node, text_size(&chart.nodes[node]), legs),
            },
            loops: loops(chart, node, legs).collect(),
        });
        let wires = legs.iter().filter(|leg| !leg.is_loop()).map(|&leg| Wire {
            leg,
            blocks: leg.ends.map(|end| nodes.iter().position(|&node| Some(node) == end)),
            ports: leg.ends.map(|end| self.inner.get(&end?)?.port(leg.arrow)),
            label: label(chart, leg),
        });
        Part { blocks: blocks.collect(), wires: wires.collect() }
    }

    /// How far below the centre `arrow` passes through the border, if it does.
    fn port(&self, arrow: usize) -> Option<f64> {
        let (leg, points) = self.drawing.lines.iter().find(|(leg, _)| leg.arrow == arrow)?;
        let [_, y] = if leg.ends[0].is_none() { points.first() } else { points.last() }?;
        Some(y - self.size[1] / 2.0)
    }

    /// Places the parts under the heading. One with a wire to a border has a row to itself.
    fn pack(&mut self, drawings: Vec<Drawing>) {
        let bounds: Vec<_> = drawings.iter().map(Drawing::bounds).collect();
        let area: f64 =
            bounds.iter().map(|it| (it.width + PART_GAP) * (it.height + PART_GAP)).sum();
        let row_width = bounds.iter().map(|it| it.width).fold((area * ASPECT).sqrt(), f64::max);
        let mut top = self.size[1] + PADDING;
        let (mut used, mut row_height) = (0.0, 0.0_f64);
        for (drawing, bounds) in drawings.into_iter().zip(bounds) {
            let is_alone = drawing.lines.iter().any(|(leg, _)| leg.ends.contains(&None));
            if used > 0.0 && (is_alone || used + bounds.width > row_width) {
                top += row_height + PART_GAP;
                (used, row_height) = (0.0, 0.0);
            }
            // An arrowhead at the border needs a stretch of line before it.
            let margin = if is_alone { PADDING + PORT } else { PADDING };
            self.drawing.add(drawing.moved([margin + used - bounds.x, top - bounds.y]));
            self.size[0] = self.size[0].max(used + bounds.width + 2.0 * margin);
            used = if is_alone { f64::INFINITY } else { used + bounds.width + PART_GAP };
            row_height = row_height.max(bounds.height);
        }
        self.size[1] = top + row_height + PADDING;
    }

    fn reach_borders(&mut self) {
        for (leg, points) in &mut self.drawing.lines {
            match leg.ends {
                [None, _] => points.insert(0, [0.0, points[0][1]]),
                [_, None] => points.push([self.size[0], points[points.len() - 1][1]]),
                _ => {}
            }
        }
    }
}

/// Each set of `members` that legs join, with those legs. The one with the start comes first.
fn connected(chart: &Chart, members: &[usize], legs: &[Leg]) -> Vec<(Vec<usize>, Vec<Leg>)> {
    let mut touching: HashMap<_, Vec<_>> = HashMap::new();
    for &leg in legs {
        for node in leg.ends.into_iter().flatten() {
            touching.entry(node).or_default().push(leg);
        }
    }
    let mut roots = members.to_vec();
    roots.sort_by_key(|&node| chart.nodes[node].kind != Kind::Start);
    let (mut seen, mut parts) = (HashSet::new(), Vec::new());
    for root in roots {
        let (mut nodes, mut found, mut waiting) = (Vec::new(), BTreeMap::new(), vec![root]);
        while let Some(node) = waiting.pop() {
            if seen.insert(node) {
                nodes.push(node);
                for leg in touching.remove(&node).unwrap_or_default() {
                    waiting.extend(leg.ends.into_iter().flatten());
                    found.insert(leg.arrow, leg);
                }
            }
        }
        if !nodes.is_empty() {
            parts.push((nodes, found.into_values().collect()));
        }
    }
    parts
}

/// `size`, grown to hold the loops of `node`, and so that the arrowheads on a side do not touch.
fn with_room(chart: &Chart, node: usize, [width, height]: Point, legs: &[Leg]) -> Point {
    let on_side = |side: usize| {
        legs.iter().filter(|leg| !leg.is_loop() && leg.ends[side] == Some(node)).count()
    };
    let ports = on_side(0).max(on_side(1));
    let for_ports = if ports > 1 { f64::from(ports as u32 + 1) * PORT } else { 0.0 };
    let for_loops: f64 = loops(chart, node, legs).map(|(_, [width, _])| width + 2.0).sum();
    [width.max(for_loops), height.max(for_ports)]
}

fn loops(chart: &Chart, node: usize, legs: &[Leg]) -> impl Iterator<Item = (Leg, Point)> {
    let loops = legs.iter().filter(move |leg| leg.ends == [Some(node); 2]);
    loops.filter_map(|&leg| Some((leg, label(chart, leg)?)))
}

fn label(chart: &Chart, leg: Leg) -> Option<Point> {
    let [width, height] = label_size(chart.arrows[leg.arrow].label.as_ref()?);
    leg.is_outermost.then_some([width + 8.0, height + 4.0])
}
