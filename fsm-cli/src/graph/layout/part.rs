//! Siblings that arrows connect: what there is to place, and the result.

use super::legs::Leg;
use super::{Point, Rectangle};

/// The gap between a box and the loops over it.
pub(super) const LOOP_RISE: f64 = 16.0;

pub(super) struct Part {
    pub blocks: Vec<Block>,
    pub wires: Vec<Wire>,
}

/// A node, with whatever is inside it already placed.
pub(super) struct Block {
    pub node: usize,
    pub size: Point,
    /// Its loops, which stand side by side on top of it, with the sizes of their labels.
    pub loops: Vec<(Leg, Point)>,
}

impl Block {
    /// The height that keeps its neighbours clear. Loops count twice, to keep the box centred.
    pub fn room(&self) -> f64 {
        let loops = self.loops.iter().map(|(_, [_, height])| LOOP_RISE + height);
        self.size[1] + 2.0 * loops.fold(0.0, f64::max)
    }
}

/// A leg that is no loop.
pub(super) struct Wire {
    pub leg: Leg,
    /// The block at the left end and at the right, or `None` for the holder's border.
    pub blocks: [Option<usize>; 2],
    /// At each end where the arrow goes on inside the block, how far below its centre it does.
    pub ports: [Option<f64>; 2],
    pub label: Option<Point>,
}

#[derive(Clone, Default)]
pub(super) struct Drawing {
    /// By node.
    pub boxes: Vec<(usize, Rectangle)>,
    /// By arrow.
    pub labels: Vec<(usize, Rectangle)>,
    /// Each from left to right.
    pub lines: Vec<(Leg, Vec<Point>)>,
}

impl Drawing {
    pub fn moved(mut self, by: Point) -> Self {
        for (_, place) in self.boxes.iter_mut().chain(&mut self.labels) {
            *place = place.moved(by);
        }
        for point in self.lines.iter_mut().flat_map(|(_, points)| points) {
            *point = [point[0] + by[0], point[1] + by[1]];
        }
        self
    }

    pub fn bounds(&self) -> Rectangle {
        let places = self.boxes.iter().chain(&self.labels);
        let corners =
            places.flat_map(|(_, it)| [[it.x, it.y], [it.x + it.width, it.y + it.height]]);
        let points = corners.chain(self.lines.iter().flat_map(|(_, points)| points).copied());
        let [x, y, right, bottom] = points.fold(
            [f64::MAX, f64::MAX, f64::MIN, f64::MIN],
            |[left, top, right, bottom], [x, y]| {
                [left.min(x), top.min(y), right.max(x), bottom.max(y)]
            },
        );
        Rectangle { x, y, width: right - x, height: bottom - y }
    }

    pub fn add(&mut self, other: Self) {
        self.boxes.extend(other.boxes);
        self.labels.extend(other.labels);
        self.lines.extend(other.lines);
    }
}
