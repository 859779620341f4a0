//! Where boxes, arrows and labels go.
//!
//! The inside of each state is laid out alone, innermost first, and is then one box among its
//! siblings. `legs` cuts arrows at the borders, `grid` has dugong place each connected part,
//! `wiring` draws its lines, and `level` packs the parts. Everything runs left to right, so that
//! labels stack compactly and no arrow crosses a heading.

mod grid;
mod legs;
mod level;
mod part;
mod wiring;

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use self::grid::Engine;
use self::legs::Legs;
use self::level::Level;
use super::chart::Chart;

pub(super) type Point = [f64; 2];

#[derive(Clone, Copy, Default)]
pub(super) struct Rectangle {
    pub x: f64,
    pub y: f64,
    pub width: f64,
    pub height: f64,
}

impl Rectangle {
    fn around([x, y]: Point, [width, height]: Point) -> Self {
        Self { x: x - width / 2.0, y: y - height / 2.0, width, height }
    }

    fn moved(self, [right, down]: Point) -> Self {
        Self { x: self.x + right, y: self.y + down, ..self }
    }
}

#[derive(Clone, Default)]
pub(super) struct Route {
    pub points: Vec<Point>,
    pub label: Rectangle,
}

/// Absolute positions, in the order of a chart's nodes and arrows.
pub(super) struct Arrangement {
    pub bounds: Rectangle,
    pub boxes: Vec<Rectangle>,
    pub routes: Vec<Route>,
}

impl Arrangement {
    pub fn new(chart: &Chart, engine: Engine) -> Result<Self, String> {
        let legs = Legs::new(chart);
        // The viewer must outlive a panic in the engine.
        let top = catch_unwind(AssertUnwindSafe(|| Level::new(chart, &legs, None, engine)))
            .map_err(|_| "the layout engine failed".to_owned())??;
        let [width, height] = top.size;
        let mut layout = Self {
            bounds: Rectangle { x: 0.0, y: 0.0, width, height },
            boxes: vec![Rectangle::default(); chart.nodes.len()],
            routes: vec![Route::default(); chart.arrows.len()],
        };
        let mut lines = HashMap::new();
        layout.place(&top, [0.0; 2], &mut lines);
        for (arrow, (route, path)) in layout.routes.iter_mut().zip(&legs.paths).enumerate() {
            let pieces = path.holders.iter().flat_map(|&holder| &lines[&(arrow, holder)]);
            route.points = corners(pieces.copied());
            if path.is_backward {
                route.points.reverse();
            }
        }
        Ok(layout)
    }

    /// Takes the boxes and labels of `level`, and leaves its lines under their arrow and holder.
    fn place(
        &mut self,
        level: &Level,
        origin: Point,
        lines: &mut HashMap<(usize, Option<usize>), Vec<Point>>,
    ) {
        let drawing = level.drawing.clone().moved(origin);
        for (node, place) in drawing.boxes {
            self.boxes[node] = place;
        }
        for (arrow, place) in drawing.labels {
            self.routes[arrow].label = place;
        }
        for (leg, points) in drawing.lines {
            lines.insert((leg.arrow, level.holder), points);
        }
        for (&node, inner) in &level.inner {
            self.place(inner, [self.boxes[node].x, self.boxes[node].y], lines);
        }
    }
}

/// `points`, without those in the middle of a straight stretch.
fn corners(points: impl Iterator<Item = Point>) -> Vec<Point> {
    let mut corners: Vec<Point> = Vec::new();
    for point in points {
        if let [.., before, last] = corners[..] {
            let in_line = |axis: usize| [before, last].iter().all(|it| same(it[axis], point[axis]));
            if in_line(0) || in_line(1) {
                corners.pop();
            }
        }
        corners.push(point);
    }
    corners
}

/// Whether two coordinates differ by no more than rounding.
fn same(one: f64, other: f64) -> bool {
    (one - other).abs() < 0.01
}

#[cfg(test)]
mod tests {
    use fsm_core::Definition;

    use super::*;
    use crate::graph::Folds;

    #[test]
    fn an_engine_that_fails_or_panics_gives_an_error() {
        let text = "return { states = { A = { transitions = { { to = 'B' } } }, B = {} } }";
        let definition = Definition::from_bytes("test.fsm", text).unwrap();
        let chart = Chart::new(&definition, &Folds::new(&definition, |_| false));
        let error = |engine: Engine| Arrangement::new(&chart, engine).err();
        assert_eq!(error(dugong::layout), None);
        assert_eq!(error(|_| panic!("no layout")).unwrap(), "the layout engine failed");
        assert_eq!(error(|_| Ok(())).unwrap(), "the layout engine placed nothing");
        let refusal = error(|_| Err(dugong::LayoutError::InvalidNetworkSimplexTree));
        assert!(refusal.unwrap().starts_with("the layout engine failed: "));
    }
}
