//! Has dugong give each block a column and a height, and each wire a height in every column.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, LayoutError, NodeLabel, RankDir};

use super::part::{Block, Part};
use super::same;

type Request = Graph<NodeLabel, EdgeLabel, GraphLabel>;
pub(in crate::graph) type Engine = fn(&mut Request) -> Result<(), LayoutError>;

const BLOCK_GAP: f64 = 24.0;
const WIRE_GAP: f64 = 12.0;
/// How many orders of the input are tried at most. The engine knows nothing of ports, and its
/// result depends on that order.
const TRIES: usize = 16;
const UNPLACED: &str = "the layout engine placed nothing";

/// Blocks are in even columns, and labels mostly in those between.
pub(super) struct Grid {
    /// The column of each block, and the height of its centre.
    pub blocks: Vec<(usize, f64)>,
    pub lanes: Vec<Lane>,
}

/// The way of a wire through the columns between its ends.
pub(super) struct Lane {
    pub first_column: usize,
    pub heights: Vec<f64>,
    pub label_column: Option<usize>,
}

impl Grid {
    pub fn new(part: &Part, engine: Engine) -> Result<Self, String> {
        if part.wires.is_empty() {
            return Ok(Self { blocks: vec![(0, 0.0)], lanes: Vec::new() });
        }
        let ranks = ranks(part, engine)?;
        let mut order: Vec<_> = (0..part.wires.len()).collect();
        let mut best = Self::attempt(part, &ranks, &order, engine)?;
        let mut rng = fastrand::Rng::with_seed(0);
        for _ in 1..TRIES {
            let crossings = best.crossings(part);
            if crossings == 0 {
                break;
            }
            rng.shuffle(&mut order);
            // Wires between the same two blocks are best side by side.
            let ends: Vec<_> = order.iter().map(|&wire| part.wires[wire].blocks).collect();
            order.sort_by_key(|&wire| ends.iter().position(|&it| it == part.wires[wire].blocks));
            let other = Self::attempt(part, &ranks, &order, engine)?;
            if other.crossings(part) < crossings {
                best = other;
            }
        }
        best.straighten(part);
        Ok(best)
    }

    /// `ranks` has the blocks and then the two borders. Every wire's length is given, which leaves
    /// the engine no other ranks to choose.
    fn attempt(
        part: &Part,
        ranks: &[usize],
        order: &[usize],
        engine: Engine,
    ) -> Result<Self, String> {
        let ends = |wire: usize| {
            [0, 1].map(|side| part.wires[wire].blocks[side].unwrap_or(part.blocks.len() + side))
        };
        let mut request = request();
        for &wire in order {
            let [left, right] = ends(wire);
            for end in [left, right] {
                add_node(&mut request, end, part.blocks.get(end).map_or(1.0, Block::room));
            }
            let [width, height] = part.wires[wire].label.unwrap_or_default();
            let minlen = ranks[right] - ranks[left];
            let edge = EdgeLabel { width, height, minlen, ..plain_edge() };
            request.set_edge_named(name(left), name(right), Some(name(wire)), Some(edge));
        }
        run(engine, &mut request)?;

        let blocks = (0..part.blocks.len())
            .map(|block| Some((2 * ranks[block], request.node(&name(block))?.y?)));
        let lanes = (0..part.wires.len()).map(|wire| {
            let [left, right] = ends(wire);
            let edge = request.edge(&name(left), &name(right), Some(&name(wire)))?;
            // The first and last points are on the ends.
            let points = edge.points.get(1..2 * (ranks[right] - ranks[left]))?;
            let first_column = 2 * ranks[left] + 1;
            let label_column = match part.wires[wire].label {
                Some(_) => {
                    let x = edge.x?;
                    Some(first_column + points.iter().position(|point| same(point.x, x))?)
                }
                None => None,
            };
            let heights = points.iter().map(|point| point.y).collect();
            Some(Lane { first_column, heights, label_column })
        });
        Ok(Self {
            blocks: blocks.collect::<Option<_>>().ok_or(UNPLACED)?,
            lanes: lanes.collect::<Option<_>>().ok_or(UNPLACED)?,
        })
    }

    /// The height of a wire at an end that is a block: at its port, or else at its centre.
    fn end_height(&self, part: &Part, wire: usize, side: usize) -> Option<f64> {
        let wire = &part.wires[wire];
        Some(self.blocks[wire.blocks[side]?].1 + wire.ports[side].unwrap_or_default())
    }

    fn crossings(&self, part: &Part) -> usize {
        let mut steps = Vec::new();
        for (wire, lane) in self.lanes.iter().enumerate() {
            let [left, right] = [0, 1].map(|side| self.end_height(part, wire, side));
            let heights = [left].into_iter().chain(lane.heights.iter().copied().map(Some));
            let heights: Vec<_> = heights.chain([right]).collect();
            let pairs = (lane.first_column..).zip(heights.array_windows());
            steps.extend(pairs.filter_map(|(column, &[from, to])| Some((column, from?, to?))));
        }
        let crossed = |&(column, from, to): &(usize, f64, f64)| {
            steps.iter().filter(|other| other.0 == column && other.1 < from && other.2 > to).count()
        };
        steps.iter().map(crossed).sum()
    }

    /// Brings each lane level with its port, or with the rest of itself, where nothing is in the way.
    fn straighten(&mut self, part: &Part) {
        // Twice, because a lane that moves may free another.
        for wire in (0..self.lanes.len()).chain((0..self.lanes.len()).rev()) {
            let ports = (0..2).filter(|&side| part.wires[wire].ports[side].is_some());
            let mut wishes = ports
                .filter_map(|side| self.end_height(part, wire, side))
                .chain(self.lanes[wire].heights.iter().copied());
            if let Some(height) = wishes.find(|&height| self.is_free(part, wire, height)) {
                self.lanes[wire].heights.fill(height);
            }
        }
    }

    /// Whether the whole lane of `wire` can slide to `height` without meeting anything.
    fn is_free(&self, part: &Part, wire: usize, height: f64) -> bool {
        // The column, the centre and the thickness of each stretch of a lane.
        let cells = |wire: usize| {
            let (lane, label) = (&self.lanes[wire], part.wires[wire].label.unwrap_or_default());
            (lane.first_column..).zip(&lane.heights).map(move |(column, &centre)| {
                (column, centre, if lane.label_column == Some(column) { label[1] } else { 0.0 })
            })
        };
        let blocks = self.blocks.iter().zip(&part.blocks);
        let blocks = blocks.map(|(&(column, centre), block)| (column, centre, block.room()));
        let others = (0..self.lanes.len()).filter(|&other| other != wire).flat_map(cells);
        let obstacles: Vec<_> = blocks.chain(others).collect();
        cells(wire).all(|(column, centre, thickness)| {
            obstacles.iter().filter(|it| it.0 == column).all(|&(_, other, other_thickness)| {
                let reach = f64::midpoint(thickness, other_thickness) + WIRE_GAP / 2.0;
                other + reach <= centre.min(height) || other - reach >= centre.max(height)
            })
        })
    }
}

/// The rank of each block, then of the left border and the right, which lie beyond all blocks.
fn ranks(part: &Part, engine: Engine) -> Result<Vec<usize>, String> {
    let mut request = request();
    for block in 0..part.blocks.len() {
        add_node(&mut request, block, 1.0);
    }
    for (index, wire) in part.wires.iter().enumerate() {
        if let [Some(left), Some(right)] = wire.blocks {
            let edge = Some(plain_edge());
            request.set_edge_named(name(left), name(right), Some(name(index)), edge);
        }
    }
    run(engine, &mut request)?;
    let places = (0..part.blocks.len()).map(|block| request.node(&name(block))?.x);
    let places: Vec<_> = places.collect::<Option<_>>().ok_or(UNPLACED)?;
    let mut columns = places.clone();
    columns.sort_by(f64::total_cmp);
    columns.dedup_by(|one, other| same(*one, *other));
    let rank = |&x: &f64| columns.partition_point(|&column| column < x || same(column, x));
    Ok(places.iter().map(rank).chain([0, columns.len() + 1]).collect())
}

fn request() -> Request {
    let mut request =
        Request::new(GraphOptions { multigraph: true, compound: true, ..GraphOptions::default() });
    request.set_graph(GraphLabel {
        rankdir: RankDir::LR,
        nodesep: BLOCK_GAP,
        edgesep: WIRE_GAP,
        ..GraphLabel::default()
    });
    request
}

/// By default an edge has no weight, and the engine would not mind how long or crossed it is.
fn plain_edge() -> EdgeLabel {
    EdgeLabel { weight: 1.0, minlen: 1, ..EdgeLabel::default() }
}

/// Widths do not matter, since `wiring` spaces the columns.
fn add_node(request: &mut Request, index: usize, height: f64) {
    request.set_node(name(index), NodeLabel { width: 1.0, height, ..NodeLabel::default() });
}

/// With a letter, because the engine sorts names that are numbers, as JavaScript does.
fn name(index: usize) -> String {
    format!("n{index}")
}

fn run(engine: Engine, request: &mut Request) -> Result<(), String> {
    engine(request).map_err(|error| format!("the layout engine failed: {error}"))
}
